// Who is at the table, and the host's controls.

import { button, fill, html, refill, roundButton } from "../dom.js";
import { joinFacts, tr } from "../language.js";
import { avatar } from "../people.js";
import { confirm, Dialog, section } from "./dialog.js";
import { labelled, levelName, toggle } from "./fields.js";
import { hostToggles, lengthChoice } from "./table-fields.js";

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
    const { allowed, hosting, isRated } = session.table;
    const lengths = lengthChoice(hosting.deals ?? 0, (deals) => update({ deals }));
    const note = tr("Nobody new can join, even with the link.");
    const closure = toggle(
      tr("Close the table"),
      Boolean(hosting.closed),
      (closed) => update({ closed }),
      note,
    );
    const fields = [lengths, ...hostToggles(hosting, update, isRated), closure];
    fill(controls, allowed.manage && section(tr("Host's controls"), ...fields));
    const paused = !hosting.paused;
    const pause = dialog.closing(() => update({ paused }));
    const mayPause = allowed.interrupt && !session.table.isWaiting;
    dialog.offer(mayPause && button(paused ? tr("Pause") : tr("Resume"), pause, { icon: "pause" }));
  };

  let before = session.table.allowed;
  showControls();
  dialog.show(html("div", { class: "columns" }, list, controls)).follow(session, () => {
    const { seats, hosting, allowed } = session.table;
    const latecomers = (hosting.latecomers ?? []).map((player) => latecomerRow(session, player));
    const removed = (hosting.removed ?? []).map((player) => removedRow(session, player));
    if (allowed.interrupt !== before.interrupt) fill(list); // its buttons change, but not its text
    refill(list, ...seats.map((seat) => seatRow(session, seat)), ...latecomers, ...removed);
    if (allowed.manage !== before.manage || allowed.interrupt !== before.interrupt) showControls();
    before = allowed;
  });
}

/** @param {Session} session @param {Seat} seat */
function seatRow(session, seat) {
  const { number, name, bot, vacant, id, isMine } = seat;
  const presence = seat.isOffline ? tr("offline") : tr("connected");
  const facts = [
    isMine && tr("You"),
    seat.isHost && tr("host"),
    seat.isBot && tr("bot"),
    bot ? `${tr("bot")} · ${levelName(bot)}` : !vacant && presence,
    seat.away && tr("away"),
    recognitionNote(session, seat),
  ];
  const isManaged = Boolean(session.table.allowed.manage && id && !isMine && !vacant);
  const handOver = tr("Make {name} the host", { name });
  const makeHost = () =>
    confirm(handOver, tr("You lose the host's controls. Only they can give them back."), () =>
      session.connection.call("UpdateTable", { host: number }),
    );
  const row = html(
    "div",
    { class: "row" },
    avatar(seat),
    labelled(vacant ? tr("Free seat") : name, joinFacts(facts)),
    isManaged && !seat.isOffline && roundButton(handOver, "crown", makeHost),
    isManaged && session.table.allowed.interrupt && removeButton(session, seat),
  );
  return html("li", { class: "box stack" }, row, ...recognitionButtons(session, seat));
}

/** @param {Session} session @param {Api.Player} player */
function latecomerRow(session, player) {
  const note = recognitionNote(session, player) ?? tr("waiting for a seat");
  const label = labelled(player.displayName ?? "", player.isBot ? `${tr("bot")} · ${note}` : note);
  if (!session.table.allowed.manage) return html("li", { class: "box row" }, label);
  const row = html("div", { class: "row" }, label, removeButton(session, player));
  return html("li", { class: "box stack" }, row, ...recognitionButtons(session, player));
}

/** @param {Session} session @param {Api.Player} newcomer */
function recognitionNote({ table }, { recognisedAs }) {
  const owner = table.seats.find(({ id }) => id && id === recognisedAs);
  return owner && tr("is {name}, and has that seat from the next deal", { name: owner.name });
}

/** For someone who has come back on another device. @param {Session} session @param {Api.Player} newcomer */
function recognitionButtons({ table, connection }, { id: newcomerId = 0, recognisedAs, couldBe }) {
  if (!table.allowed.manage) return [];
  const recognise = (playerId = 0) => connection.call("RecognisePlayer", { newcomerId, playerId });
  if (recognisedAs) return [button(tr("No, it is someone else"), () => recognise())];
  const effect = [
    tr("From the next deal they have that seat and its results. Everyone is told."),
    table.seats.some(({ id }) => id === newcomerId) && tr("The seat that they have now is freed."),
  ];
  return table.seats
    .filter(({ id = 0 }) => couldBe?.includes(id))
    .map(({ id, name }) => {
      const label = tr("This is {name}", { name });
      const ask = () => confirm(label, effect.filter(Boolean).join(" "), () => recognise(id));
      return button(label, ask);
    });
}

/** @param {Session} session @param {Api.Player} player */
function removedRow({ connection }, { id = 0, displayName = "" }) {
  const pardon = button(tr("Allow back"), () => connection.call("UpdateTable", { pardon: id }));
  return html("li", { class: "box row" }, labelled(displayName, tr("removed")), pardon);
}

/** @param {Session} session @param {Api.Player} player */
function removeButton({ connection }, { id = 0, displayName: name = "" }) {
  const label = tr("Remove {name}", { name });
  const remove = () => connection.call("RemovePlayer", { playerId: id });
  return roundButton(label, "close", () =>
    confirm(label, tr("They lose their place, and cannot join again unless you allow it."), remove),
  );
}
