// The Study screen, which lists the kinds of study.

import { html } from "../dom.js";
import { dueBadge } from "../home/reminders.js";
import { tr } from "../language.js";
import { entry, Page } from "../page.js";
import { opening } from "../router.js";

/** @param {import("./index.js").Fields} _ @param {AbortSignal} signal */
export function hubScreen(_, signal) {
  /** @param {string} screen @param {string} iconName @param {string} name @param {string} note */
  const way = (screen, iconName, name, note) =>
    entry(iconName, name, note, opening(screen), screen === "drills" && dueBadge());
  const ways = [
    way("drills", "target", tr("Drills"), tr("Your own mistakes, then fresh positions")),
    way("deals", "history", tr("Past deals"), tr("Step through them, and try a move again")),
    way("progress", "chart", tr("Progress"), tr("What your mistakes cost, over time")),
    way("position", "cards", tr("Set up a position"), tr("Ask the coach about any hand")),
    way("open", "file", tr("Open a record"), tr("From the terminal, or from a friend")),
  ];
  return new Page(tr("Study"), signal).show(html("nav", { class: "stack narrow" }, ...ways))
    .element;
}
