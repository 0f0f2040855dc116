import { BRIEFLY } from "../api.js";
import { tr } from "../language.js";
import { Dialog } from "./dialog.js";
import { pageUrl, showLink } from "./link.js";

/** The table's link and its QR code. @param {import("../table/session.js").Session} session */
export function openInvitation(session) {
  const dialog = new Dialog(tr("Invite friends"));
  if (session.table.isWaiting)
    dialog.follow(session, () => session.table.isWaiting || dialog.close());
  dialog.load(async () => {
    const invitation = await session.connection.call("GetInvitation", { pageUrl }, BRIEFLY);
    const { url = "", qrRows = [], localOnly } = invitation;
    const advice = localOnly
      ? tr("Only this computer can open the link. To play with friends, run: tienlen host")
      : tr("Friends scan the code, or open the link.");
    return [showLink(dialog, url, qrRows, advice)];
  });
}
