// Opens a record, from a file or pasted in.

import { BRIEFLY, CallError, call, newRequestId } from "../api.js";
import { button, fill, html, icon, PRIMARY } from "../dom.js";
import { capitalised, tr } from "../language.js";
import { Page } from "../page.js";
import { enter } from "../router.js";
import { keep, kept } from "./tab-storage.js";

const MOST_BYTES = 1 << 20; // above any server's usual limit; it keeps a huge file from being read

/** @param {import("./index.js").Fields} _ @param {AbortSignal} signal */
export function recordScreen(_, signal) {
  const text = html(
    "textarea",
    { rows: 9, spellcheck: "false", autocapitalize: "off" },
    kept("draft"),
  );
  text.addEventListener("change", () => keep("draft", text.value));
  const problem = html("p", { class: "loss problem", role: "alert" });
  const open = async () => {
    const record = text.value;
    keep("draft", record);
    if (!record.trim()) return fill(problem, tr("Choose a file, or paste a record."));
    fill(problem);
    try {
      await call("GetDeal", { deal: { record } }, BRIEFLY);
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      return fill(problem, capitalised(error.message)).scrollIntoView();
    }
    const id = newRequestId().slice(0, 8);
    keep(`record-${id}`, record);
    return signal.aborted || enter({ fragment: { record: id } });
  };
  const picker = html("input", { type: "file", accept: ".txt,text/plain", class: "spoken" });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > MOST_BYTES) fill(problem, tr("This file is too large to be a record."));
    else {
      text.value = decoded(new Uint8Array(await file.arrayBuffer()));
      await open();
    }
    picker.value = ""; // so that the same file can be chosen again
  });
  const page = new Page(tr("Open a record"), signal).show(
    html(
      "div",
      { class: "stack narrow" },
      html(
        "p",
        {},
        tr("The terminal saves each game as a text file, and a table's menu downloads one."),
      ),
      html("label", { class: "button picker" }, icon("file"), tr("Choose a file"), picker),
      html("label", { class: "field" }, html("span", {}, tr("Or paste it here")), text),
      problem,
    ),
  );
  page.footer.append(button(tr("Open"), open, PRIMARY));
  return page.element;
}

/** Windows may have saved it as UTF-16, which starts with a byte order mark. @param {Uint8Array} bytes */
function decoded(bytes) {
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0];
  return new TextDecoder(encoding).decode(bytes);
}
