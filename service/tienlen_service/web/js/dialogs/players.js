// Who is at the table, and the host's controls.

import { button, fill, html, refill, roundButton } from "../dom.js";
import { tr } from "../language.js";
import { avatar } from "../people.js";
import { confirm, Dialog, section } from "./dialog.js";
import { hostToggles, labelled, lengthChoice, levelName } from "./fields.js";

/** @import {Session} from "../table/session.js" */
/** @import {Seat} from "../view.js" */

/** @param {Session} session */
export function openPlayers(session) {
  const dialog = new Dialog(tr("Players"), session.table.allowed.manage ? "wide" : "");
  const list = html("ul", { class: "stack" });
  const controls = html("div", { class: "stack" });
  const update = (/** @type {Api.Request<"UpdateTable">} */ changes) =>
    session.connection.call("UpdateTable", changes).catch((error) => {
      showControls(); // as they really are
      throw error;
    });
  const showControls = () => {
    const { allowed, hosting } = session.table;
    const lengths = lengthChoice(hosting.deals ?? 0, (deals) => update({ deals }));
    fill(
      controls,
      allowed.manage && section(tr("Host's controls"), lengths, ...hostToggles(hosting, update)),
    );
    const paused = !hosting.paused;
    const pause = dialog.closing(() => update({ paused }));
    const mayPause = allowed.manage && !session.table.isWaiting;
    dialog.offer(mayPause && button(paused ? tr("Pause") : tr("Resume"), pause, { icon: "pause" }));
  };

  let wasHost = session.table.allowed.manage;
  showControls();
  dialog.show(html("div", { class: "columns" }, list, controls)).follow(session, () => {
    const { seats, hosting, allowed } = session.table;
    const latecomers = (hosting.latecomers ?? []).map((player) => latecomerRow(session, player));
    refill(list, ...seats.map((seat) => seatRow(session, seat)), ...latecomers);
    if (allowed.manage !== wasHost) showControls();
    wasHost = allowed.manage;
  });
}

/** @param {Session} session @param {Seat} seat */
function seatRow(session, seat) {
  const { number, name, bot, vacant, id, isMine } = seat;
  const presence = seat.isOffline ? tr("offline") : tr("connected");
  const facts = [
    isMine && tr("You"),
    seat.isHost && tr("host"),
    bot ? `${tr("bot")} · ${levelName(bot)}` : !vacant && presence,
    seat.away && tr("away"),
  ];
  const isManaged = Boolean(session.table.allowed.manage && id && !isMine);
  const handOver = tr("Make {name} the host", { name });
  const makeHost = () =>
    confirm(handOver, tr("You lose the host's controls. Only they can give them back."), () =>
      session.connection.call("UpdateTable", { host: number }),
    );
  return html(
    "li",
    { class: "box row" },
    avatar(seat),
    labelled(vacant ? tr("Free seat") : name, facts.filter(Boolean).join(" · ")),
    isManaged && roundButton(handOver, "crown", makeHost),
    isManaged && removeButton(session, seat),
  );
}

/** @param {Session} session @param {Api.Player} player */
function latecomerRow(session, player) {
  const label = labelled(player.displayName ?? "", tr("waiting for a seat"));
  return html(
    "li",
    { class: "box row" },
    label,
    session.table.allowed.manage && removeButton(session, player),
  );
}

/** @param {Session} session @param {Api.Player} player */
function removeButton({ connection }, { id = 0, displayName: name = "" }) {
  const label = tr("Remove {name}", { name });
  const remove = () => connection.call("RemovePlayer", { playerId: id });
  return roundButton(label, "close", () =>
    confirm(label, tr("They lose their place at this table."), remove),
  );
}
