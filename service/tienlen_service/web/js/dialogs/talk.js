import { button, fill, form, html, PRIMARY } from "../dom.js";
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

/** @param {import("../table/session.js").Session} session */
export function openTalk(session) {
  const dialog = new Dialog(tr("Talk"), "talk");
  /** It is never retried, since the server would say it twice. @param {Api.Request<"Say">} content */
  const say = (content) => session.connection.call("Say", content, { attempts: 1 });
  const write = (/** @type {string} */ text) => {
    draft = input.value = text;
  };
  // The box stays open, or the letters of the next line would be taken for the table's keys.
  const sendLine = () => {
    const text = draft.trim();
    write("");
    input.focus();
    if (!text) return;
    say({ text }).catch((error) => {
      write(`${text} ${draft}`.trim());
      throw error;
    });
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
  const send = button(tr("Send"), sendLine, PRIMARY);
  const reactions = Object.entries(reactionTexts()).map(([reaction, reactionText]) =>
    button(talkText({ reaction, reactionText }), () =>
      say({ reaction }).then(() => dialog.close()),
    ),
  );
  const lines = html("ol", { class: "stack said", tabindex: 0 });
  dialog.follow(session, () => {
    const latest = session.talk.slice(-LINES_SHOWN).reverse();
    fill(lines, ...latest.map(line));
  });
  const { talk } = session.table.allowed;
  dialog.show(
    talk
      ? form(send, { class: "row" }, input, send)
      : html("p", {}, tr("Those who only watch cannot talk.")),
    lines,
    talk && html("div", { class: "tiles reactions" }, ...reactions),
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
