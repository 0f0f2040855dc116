// A profile has one rated deal running at most.

import { CallError } from "../api.js";
import { capitalised, tr } from "../language.js";
import { syncSeats } from "../profile-seats.js";
import { go } from "../router.js";
import { confirm } from "./dialog.js";

/** Offers the way back to that deal, if it is why a seat was refused. @param {unknown} error */
export function offerRunningDeal(error) {
  if (!CallError.is(error, "rated_deal_running")) throw error;
  confirm(tr("Back to my seat"), capitalised(error.message), () =>
    returnTo(error.details.table_id),
  );
}

/** The seat may have been taken on another device. @param {string | undefined} table */
export async function returnTo(table) {
  await syncSeats();
  go({ table });
}
