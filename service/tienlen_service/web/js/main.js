// Starts the page.

import { CallError, network } from "./api.js";
import { homeScreen } from "./home/screen.js";
import { identity } from "./identity.js";
import { capitalised, loadMessages, tr, wantedLanguage } from "./language.js";
import { loadProfile, loadStudy, screenOnDemand } from "./parts.js";
import { redraw, startRouter } from "./router.js";
import { holdsSeat } from "./seating.js";
import { tableScreen } from "./table/screen.js";
import { standingToast, toast } from "./toast.js";

/** The screens that open without a profile even on a members-only server. Only a ban hides them. */
const OPEN_TO_ALL = ["code", "invite", "share"];
/** The refusals that a barrier's screen explains. */
const BARRING = ["banned", "bad_profile", "signed_out", "profile_needed", "invitation_needed"];

/** The first field of the present screen's fragment. */
let screenName = "";
/** Whether a barrier has taken that screen's place. */
let isBarred = false;

function mustBar() {
  const { barrier } = identity;
  return OPEN_TO_ALL.includes(screenName) ? barrier === "banned" : Boolean(barrier);
}

identity.addEventListener("change", () => (isBarred || mustBar()) && redraw());

// Buttons do not catch their calls' failures. Those end here, and are shown as toasts.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof CallError)) return;
  event.preventDefault();
  const isExplained = isBarred && CallError.is(event.reason, ...BARRING);
  if (!isExplained) toast(capitalised(event.reason.message));
});

network.addEventListener("change", () =>
  standingToast(network.isStalled ? tr("The server is not answering. Still trying…") : ""),
);

const studyScreen = screenOnDemand(async () => (await loadStudy()).studyScreen);
const profileScreen = screenOnDemand(async () => (await loadProfile()).profileScreen);
const barrierScreen = screenOnDemand(async () => (await loadProfile()).barrierScreen);

/**
 * The screens that have a fragment for an address, by its first field.
 * @type {Map<string, import("./router.js").Screen>}
 */
const SCREENS = new Map([
  ..."study deals deal share played record open position drills drill progress"
    .split(" ")
    .map((name) => /** @type {const} */ ([name, studyScreen])),
  ..."profile code invite compete rated ranking daily"
    .split(" ")
    .map((name) => /** @type {const} */ ([name, profileScreen])),
]);

/** @type {import("./router.js").Screen} */
function screenFor(route, signal) {
  screenName = Object.keys(route.fragment ?? {})[0] ?? "";
  isBarred = mustBar();
  const named = isBarred ? barrierScreen : SCREENS.get(screenName);
  const isAtTable = route.table && (route.watch || holdsSeat(route.table));
  return (named ?? (isAtTable ? tableScreen : homeScreen))(route, signal);
}

async function start() {
  const isTranslated = await loadMessages();
  if (document.documentElement.dataset.trouble) return;
  startRouter(screenFor);
  const apology = document.querySelector(`#not-translated [lang="${wantedLanguage}"]`);
  if (!isTranslated) toast(apology?.textContent ?? "");
}

start();
