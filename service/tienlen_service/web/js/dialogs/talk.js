import { button, fill, html } from "../dom.js";
import { tr } from "../language.js";
import { Dialog } from "./dialog.js";

const LINES_SHOWN = 30;
const EMOJI = new Map([
  ["hello", "👋"],
  ["nice", "👍"],
  ["wow", "😮"],
  ["oops", "😅"],
  ["hurry", "⏳"],
  ["thanks", "🙏"],
  ["good_game", "🤝"],
]);

/** @param {Api.Talk} talk */
export function talkText({ text = "", reaction = "", reactionText = "" }) {
  return text || `${EMOJI.get(reaction) ?? ""} ${reactionText}`.trim();
}

/** What was half typed when the dialog last closed. */
let draft = "";

/** @param {import("../table/game.js").Game} game */
export function openTalk(game) {
  const dialog = new Dialog(tr("Talk"), "talk");
  /** The server would not know talk again, so it is sent once. @param {Api.Request<"Say">} content */
  const say = async (content) => {
    await game.connection.call("Say", content, { attempts: 1 });
    if (content.text) draft = "";
    dialog.close();
  };
  const attributes = { type: "text", maxlength: 200, "aria-label": tr("Message"), value: draft };
  const input = html("input", {
    ...attributes,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: tr("Message"),
  });
  input.addEventListener("input", () => {
    draft = input.value;
  });
  const send = button(tr("Send"), () => draft.trim() && say({ text: draft.trim() }), {
    class: "primary",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send.click();
  };
  const reactions = Object.entries(reactionTexts()).map(([reaction, reactionText]) =>
    button(talkText({ reaction, reactionText }), () => say({ reaction })),
  );
  const lines = html("ol", { class: "stack said" });
  dialog.follow(game, () => {
    const latest = game.talk.slice(-LINES_SHOWN).reverse();
    fill(lines, ...latest.map(line));
  });
  const { talk } = game.table.allowed;
  dialog.show(
    talk
      ? html("form", { class: "row", onsubmit }, input, send)
      : html("p", {}, tr("Only seated players can talk.")),
    talk && html("div", { class: "tiles reactions" }, ...reactions),
    lines,
  );
  if (matchMedia("(hover: hover)").matches) input.focus(); // on a phone it would raise the keyboard
}

/** @param {Api.Talk} talk */
function line(talk) {
  const speaker = html("b", { "data-seat": talk.seat }, html("bdi", {}, talk.name));
  return html("li", {}, speaker, " ", html("bdi", {}, talkText(talk)));
}

function reactionTexts() {
  return {
    hello: tr("Hello!"),
    nice: tr("Well played!"),
    wow: tr("Wow!"),
    oops: tr("Oops!"),
    hurry: tr("Your turn!"),
    thanks: tr("Thanks!"),
    good_game: tr("Good game!"),
  };
}
