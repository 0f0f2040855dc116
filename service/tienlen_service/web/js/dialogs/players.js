// Who is at the table, and the host's controls.

import { button, fill, html, refill, roundButton } from "../dom.js";
import { tr } from "../language.js";
import { avatar } from "../table/seats.js";
import { confirm, Dialog, section } from "./dialog.js";
import { hostToggles, labelled, lengthChoice, levelName } from "./fields.js";

/** @import {Game} from "../table/game.js" */
/** @import {Seat} from "../table/view.js" */

/** @param {Game} game */
export function openPlayers(game) {
  const dialog = new Dialog(tr("Players"), game.table.allowed.manage ? "wide" : "");
  const list = html("ul", { class: "stack" });
  const controls = html("div", { class: "stack" });
  const update = (/** @type {Api.Request<"UpdateTable">} */ changes) =>
    game.connection.call("UpdateTable", changes).catch((error) => {
      showControls(); // as they really are
      throw error;
    });
  const showControls = () => {
    const { allowed, hosting } = game.table;
    const lengths = lengthChoice(hosting.deals ?? 0, (deals) => update({ deals }));
    fill(
      controls,
      allowed.manage && section(tr("Host's controls"), lengths, ...hostToggles(hosting, update)),
    );
    const paused = !hosting.paused;
    const pause = dialog.closing(() => update({ paused }));
    const mayPause = allowed.manage && !game.table.isWaiting;
    dialog.offer(mayPause && button(paused ? tr("Pause") : tr("Resume"), pause, { icon: "pause" }));
  };

  let wasHost = game.table.allowed.manage;
  showControls();
  dialog.show(html("div", { class: "columns" }, list, controls)).follow(game, () => {
    const { seats, hosting, allowed } = game.table;
    const latecomers = (hosting.latecomers ?? []).map((player) => latecomerRow(game, player));
    refill(list, ...seats.map((seat) => seatRow(game, seat)), ...latecomers);
    if (allowed.manage !== wasHost) showControls();
    wasHost = allowed.manage;
  });
}

/** @param {Game} game @param {Seat} seat */
function seatRow(game, seat) {
  const { number, name, bot, vacant, id, isMine } = seat;
  const presence = seat.isOffline ? tr("offline") : tr("connected");
  const facts = [
    isMine && tr("You"),
    seat.isHost && tr("host"),
    bot ? `${tr("bot")} · ${levelName(bot)}` : !vacant && presence,
    seat.away && tr("away"),
  ];
  const isManaged = Boolean(game.table.allowed.manage && id && !isMine);
  const makeHost = () => game.connection.call("UpdateTable", { host: number });
  return html(
    "li",
    { class: "box row" },
    avatar(seat),
    labelled(vacant ? tr("Free seat") : name, facts.filter(Boolean).join(" · ")),
    isManaged && roundButton(tr("Make {name} the host", { name }), "crown", makeHost),
    isManaged && removeButton(game, seat),
  );
}

/** @param {Game} game @param {Api.Player} player */
function latecomerRow(game, player) {
  const label = labelled(player.displayName ?? "", tr("waiting for a seat"));
  return html(
    "li",
    { class: "box row" },
    label,
    game.table.allowed.manage && removeButton(game, player),
  );
}

/** @param {Game} game @param {Api.Player} player */
function removeButton({ connection }, { id = 0, displayName: name = "" }) {
  const label = tr("Remove {name}", { name });
  const remove = () => connection.call("RemovePlayer", { playerId: id });
  return roundButton(label, "close", () =>
    confirm(label, tr("They lose their place at this table."), remove),
  );
}
