import { button, html, PRIMARY } from "../dom.js";
import { joinFacts, tr, trn } from "../language.js";
import { placeName } from "../people.js";
import { chart } from "./chart.js";
import { Dialog, section } from "./dialog.js";
import { ranking } from "./ranking.js";

/** How the match stands, or how it ended. @param {import("../table/session.js").Session} session */
export function openStandings(session) {
  const { hosting, allowed, me, dealNumber, seats } = session.table;
  const dialog = new Dialog(hosting.matchOver ? tr("Final standings") : tr("Standings"), "wide");
  if (hosting.matchOver) {
    dialog.ignoreEarlierInput(); // Rematch takes the place of the button that opened this
    const rematch = dialog.closing(() => session.goOn());
    dialog.offer(allowed.rematch && button(tr("Rematch"), rematch, PRIMARY));
  }
  dialog.follow(session, () => session.table.dealNumber === dealNumber || dialog.close());
  dialog.load(async () => {
    const { standings = [], deals = 0, text } = await session.connection.call("GetStandings", {});
    const rows = standings.map((standing) => {
      const { seat: number = 0, name = "", bot = "", seated = false } = standing;
      return {
        player: {
          number,
          name,
          bot,
          isBot: seated && seats[number]?.isBot,
          isMine: seated && number === me?.number,
        },
        place: standing.rank ?? 0,
        net: Number(standing.net ?? 0),
        coins: Number(standing.coins ?? 0),
        detail: html("p", { class: "muted" }, details(standing)),
      };
    });
    const lines = standings.map(({ seat = 0, name = "", runningNet = [] }) => ({
      seat,
      name,
      values: [0, ...runningNet.map(Number)],
    }));
    const title = tr("Coins won, deal by deal");
    const ticks = Array.from({ length: deals + 1 }, (_, deal) => deal);
    return [
      html("p", { class: "headline" }, text || tr("No deal has finished yet.")),
      rows.length > 0 &&
        html(
          "div",
          { class: "columns" },
          ranking(rows),
          deals > 0 && section(title, ...chart(title, lines, ticks)),
        ),
    ];
  });
}

/** @param {Api.Standing} standing */
function details({ places = [], chops = 0, balanceText }) {
  const counts = places.map((count, at) => count && `${placeName(at + 1)}\u00a0×${count}`);
  const chopped = chops && trn("{count} chop", "{count} chops", chops);
  return joinFacts([...counts, chopped, balanceText]);
}
