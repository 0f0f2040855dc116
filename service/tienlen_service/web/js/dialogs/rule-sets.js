// Rules that the player has saved under a name.

import { button, fill, form, html, PRIMARY, roundButton } from "../dom.js";
import { tr } from "../language.js";
import { latest, save } from "../storage.js";
import { toast } from "../toast.js";
import { confirm, Dialog } from "./dialog.js";
import { textField } from "./text-fields.js";

/** @param {string[]} rules */
export function askToSaveRules(rules, onSaved = () => {}) {
  const dialog = new Dialog(tr("Save these rules"));
  const limits = { maxlength: 32, required: true, pattern: ".*\\S.*" };
  const { element, input, text } = textField(tr("A name for them"), limits);
  const store = (/** @type {string} */ name) => {
    save({ ruleSets: [...otherThan(name), { name, rules }] });
    dialog.close();
    onSaved();
  };
  const submit = () => {
    const name = text();
    if (!input.reportValidity()) return;
    if (latest().ruleSets.some((set) => set.name === name)) {
      confirm(tr("Replace"), tr("You already have rules called {name}.", { name }), () =>
        store(name),
      );
    } else {
      store(name);
      toast(tr("Saved. They are offered when you open a table."));
    }
  };
  const saveButton = button(tr("Save"), submit, PRIMARY);
  dialog.show(form(saveButton, {}, element)).offer(saveButton);
  input.focus();
}

/**
 * A button for each saved set, and one that saves.
 * @param {import("./rule-fields.js").RuleFields} fields
 */
export function ruleSetButtons(fields) {
  const element = html("div", { class: "rule-sets" });
  const reset = button(tr("Standard rules"), () => fields.set([]));
  const add = button(tr("Save these rules"), () => askToSaveRules(fields.rules, show), {
    icon: "plus",
  });
  fields.addEventListener("change", () => {
    reset.hidden = add.hidden = !fields.rules.length;
  });
  const show = () => {
    const sets = latest().ruleSets.map(({ name, rules }) => {
      const label = tr("Delete {name}", { name });
      const remove = () =>
        confirm(label, tr("Tables that use these rules keep them."), () => {
          save({ ruleSets: otherThan(name) });
          show();
        });
      const choose = button(name, () => fields.set(rules));
      return html("span", {}, choose, roundButton(label, "close", remove));
    });
    fill(element, ...sets, reset, add);
  };
  show();
  return element;
}

/** @param {string} name */
function otherThan(name) {
  return latest().ruleSets.filter((set) => set.name !== name);
}
