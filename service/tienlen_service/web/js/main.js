// Starts the page.

import { CallError, network } from "./api.js";
import { homeScreen } from "./home/screen.js";
import { capitalised, loadMessages, tr, wantedLanguage } from "./language.js";
import { loadStudy, screenOnDemand } from "./parts.js";
import { startRouter } from "./router.js";
import { holdsSeat } from "./seating.js";
import { tableScreen } from "./table/screen.js";
import { standingToast, toast } from "./toast.js";

// A call that a control makes and that fails ends here, so every refusal is shown.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof CallError)) return;
  event.preventDefault();
  toast(capitalised(event.reason.message));
});

network.addEventListener("change", () =>
  standingToast(network.isStalled ? tr("The server is not answering. Still trying…") : ""),
);

const studyScreen = screenOnDemand(async () => (await loadStudy()).studyScreen);

/**
 * The screens that have a fragment for an address, by its first field.
 * @type {Map<string, import("./router.js").Screen>}
 */
const SCREENS = new Map([
  ..."study deals deal share played record open position drills drill progress"
    .split(" ")
    .map((name) => /** @type {const} */ ([name, studyScreen])),
]);

/** @type {import("./router.js").Screen} */
function screenFor(route, signal) {
  const named = SCREENS.get(Object.keys(route.fragment ?? {})[0] ?? "");
  const isAtTable = route.table && (route.watch || holdsSeat(route.table));
  return (named ?? (isAtTable ? tableScreen : homeScreen))(route, signal);
}

async function start() {
  const isTranslated = await loadMessages();
  if (document.documentElement.dataset.trouble) return;
  startRouter(screenFor);
  const excuse = document.querySelector(`#not-translated [lang="${wantedLanguage}"]`);
  if (!isTranslated) toast(excuse?.textContent ?? "");
}

start();
