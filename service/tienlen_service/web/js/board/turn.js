// The player's own move: the buttons, the hints, and the line that says what to do or why not.

import { cardName, cardText } from "../cards.js";
import { assign, button, fill, html, icon } from "../dom.js";
import { capitalised, tr } from "../language.js";
import { sounds } from "../sound.js";
import { save, saved } from "../storage.js";
import { KeyBurst } from "../stray-input.js";
import { sleep } from "../timing.js";
import { Hints } from "./hints.js";
import { shake } from "./motion.js";

/** @import {Board, Supplier} from "./board.js" */

const AUTOPASS_SECONDS = 0.9; // long enough to see what could not be beaten

export class Turn {
  #line = html("span");
  #why = button(tr("Why?"), () => this.why(), { icon: "why", class: "why" });
  prompt = html("p", { class: "prompt" }, this.#line, this.#why);
  #sort = button("", () => this.sort());
  #hint = button("", () => this.hint());
  #pass = button("", () => this.pass());
  #play = button("", () => this.play());
  actions = html(
    "div",
    { class: "actions" },
    html("div", { class: "tools" }, this.#sort, this.#hint),
    html("div", { class: "moves" }, this.#pass, this.#play),
  );
  #board;
  #supplier;
  #hints;
  #skipping = new KeyBurst();
  /** The last turn at which the player was asked to move. */
  #askedAt = "";
  /** The turn that the player has answered, or is answering. */
  #answered = "";
  #isAskingTutor = false;
  /** The last turn that autopass took. If its pass fails, the player has the turn again. */
  #autopassedAt = "";
  /** `#situation` just after the last hint. */
  #hintedAt = "";
  /** What the supplier has said of the raised cards, or a hint. It holds for one selection. */
  #remark = { about: "", text: "", tone: "" };

  /** @param {Board} board @param {Supplier} supplier */
  constructor(board, supplier) {
    this.#board = board;
    this.#supplier = supplier;
    this.#hints = new Hints(supplier.hints);
  }

  get mayMove() {
    const { allowed, turnId } = this.#board.table;
    return Boolean(allowed.play) && turnId !== this.#answered;
  }

  get #mustPass() {
    return this.#isLegal([]) && this.#board.table.legalMoves.length === 1;
  }

  /** Names the present turn and selection, so that a late answer about another is dropped. */
  get #situation() {
    return `${this.#board.table.turnId} ${this.#board.hand.selection}`;
  }

  /** The move that Why is about: the raised cards, or a pass that the hint has just advised. */
  get #questioned() {
    const cards = this.#board.hand.selection;
    return this.#isLegal(cards) && (cards.length || this.#hintedAt === this.#situation)
      ? cards
      : undefined;
  }

  /** @param {string[]} cards */
  #isLegal(cards) {
    return this.mayMove && this.#board.table.legalMoves.some((move) => `${move}` === `${cards}`);
  }

  show() {
    const { table, hand } = this.#board;
    // A pass would tell the table that someone who is away has come back.
    if (saved.autopass && this.#mustPass && !table.allowed.comeBack) this.#autopass();
    if (this.mayMove && this.#askedAt !== table.turnId) {
      this.#askedAt = table.turnId;
      sounds.turn();
      this.#hints.prepare(table);
      if (hand.selection.length) this.#check("turn");
    }
    this.#showButtons();
    const [text, tone] = this.#words();
    if (tone && text !== this.#line.textContent) this.#board.announce(text);
    fill(assign(this.#line, { class: tone }), text);
  }

  onSelection() {
    this.#hints.cancel(); // or it could change the cards just as Play is pressed
    if (this.mayMove && this.#board.hand.selection.length) this.#check("turn");
    this.#board.refresh();
  }

  clear() {
    this.#hints.cancel();
    this.#board.hand.select([]);
    this.#remark.about = "";
    this.#board.refresh();
  }

  /** Changes between the order of ranks and that of combinations. */
  sort() {
    save({ grouped: !saved.grouped });
    sounds.sweep();
    this.#board.hand.arrange();
    this.#board.refresh();
  }

  /** Enter skips ahead or plays. Pressed again and again to skip, it never goes on to play. */
  enter() {
    if (this.#board.playback.isBusy && !this.mayMove) this.#skipping.start();
    else if (this.#skipping.absorbs()) return;
    this.play();
  }

  play() {
    const { hand, playback } = this.#board;
    const cards = hand.selection;
    if (playback.isBusy && !this.mayMove) playback.hurry();
    else if (cards.length && this.#isLegal(cards)) this.#send(cards);
    else if (cards.length) this.#check("refused");
    else if (this.mayMove) this.#say(tr("Choose the cards to play."), "refused");
  }

  pass() {
    if (this.#isLegal([])) {
      this.#board.hand.select([]);
      this.#send([]);
    } else if (this.mayMove) this.#check("refused", []);
  }

  async hint() {
    const { table, hand } = this.#board;
    if (!this.mayMove || !table.allowed.hints) return;
    this.#say(tr("Thinking…"), "");
    const hint = await this.#hints.next().finally(() => {
      this.#remark.about = "";
      this.#board.refresh();
    });
    if (!hint || !this.mayMove) return;
    const { cards, number, total } = hint;
    hand.select(cards);
    this.#hintedAt = this.#situation;
    sounds.select();
    if (cards.length) this.#board.announce(cards.map(cardName).join(", "));
    const best = cards.length ? tr("Hint: play these cards.") : tr("Hint: passing is best.");
    this.#say(number > 1 ? tr("Choice {number} of {total}.", { number, total }) : best, "turn");
  }

  why() {
    if (!this.mayMove || !this.#board.table.allowed.hints) return;
    this.#supplier.why?.(this.#questioned, (cards) => {
      this.#board.hand.select(cards);
      this.onSelection();
    });
  }

  async #autopass() {
    const { turnId } = this.#board.table;
    if (this.#autopassedAt === turnId) return;
    this.#answered = this.#autopassedAt = turnId;
    await sleep(AUTOPASS_SECONDS);
    if (this.#board.table.turnId === turnId && !this.#board.signal.aborted) await this.#send([]);
  }

  /** @param {string[]} cards */
  async #send(cards) {
    const { table } = this.#board;
    this.#answered = table.turnId;
    let isMade = false;
    try {
      if (!(await this.#tutorAllows(cards))) return;
      this.#board.refresh();
      await this.#supplier.play(cards, table);
      isMade = true;
    } finally {
      if (!isMade) this.#answered = "";
      this.#board.refresh();
    }
  }

  /** @param {string[]} cards */
  async #tutorAllows(cards) {
    const answer = this.#supplier.askTutor?.(cards);
    if (!answer) return true;
    this.#isAskingTutor = true;
    this.#board.refresh();
    return answer.finally(() => {
      this.#isAskingTutor = false;
    });
  }

  /** @param {string} tone */
  async #check(tone, cards = this.#board.hand.selection) {
    this.#skipping = new KeyBurst(); // whoever chooses cards has stopped skipping
    const situation = this.#situation;
    const text = await this.#supplier.describe(cards);
    if (text && situation === this.#situation) this.#say(capitalised(text), tone);
  }

  /** @param {string} text @param {string} tone */
  #say(text, tone) {
    this.#remark = { about: this.#situation, text, tone };
    this.#board.refresh();
    if (tone === "refused") shake(this.#line);
  }

  /** @returns {[string, string]} The line's text, and its tone. */
  #words() {
    const { table, playback } = this.#board;
    const status = this.#supplier.status(table);
    if (status.isUrgent) return [status.text, "refused"];
    if (table.allowed.play && !this.mayMove) {
      if (this.#isAskingTutor) return [tr("The tutor is looking at your move…"), ""];
      const isAutopass = this.#autopassedAt === table.turnId;
      return [isAutopass ? tr("You cannot beat that, so you pass.") : tr("Sending your move…"), ""];
    }
    if (this.#remark.about === this.#situation) return [this.#remark.text, this.#remark.tone];
    if (this.mayMove) return [this.#instruction(), "turn"];
    return [playback.isBusy ? tr("Tap the table to skip ahead") : status.text, ""];
  }

  #instruction() {
    const { toBeat, opensWithLowest, hand } = this.#board.table;
    if (opensWithLowest)
      return tr("You open: your play must include {card}.", { card: cardText(hand[0] ?? "") });
    if (!toBeat) return tr("Your lead: play anything.");
    return this.#mustPass ? tr("You cannot beat that.") : tr("Your turn: beat it, or pass.");
  }

  #showButtons() {
    const { table, hand } = this.#board;
    const cards = hand.selection;
    const isShown = table.hand.length > 0 && !table.isDealOver;
    const order = saved.grouped ? tr("By groups") : tr("By rank");
    updateButton(this.#sort, order, "X", {
      icon: saved.grouped ? "groups" : "sort",
      isShown,
      isOn: true,
    });
    assign(this.#sort, { "aria-label": `${tr("Sort")}: ${order}` });
    const mayHint = isShown && table.allowed.hints;
    updateButton(this.#hint, tr("Hint"), "G", {
      icon: "hint",
      isShown: mayHint,
      isOn: this.mayMove,
    });
    updateButton(this.#pass, tr("Pass"), "B", {
      isShown,
      isOn: this.#isLegal([]),
      isLit: this.#mustPass,
    });
    assign(this.#why, { hidden: !mayHint || !this.#questioned, "aria-keyshortcuts": "Y" });
    const mayPlay = cards.length > 0 && this.#isLegal(cards);
    updateButton(this.#play, tr("Play"), "Enter", { isShown, isOn: mayPlay, isLit: mayPlay });
  }
}

/**
 * A button that is off can still be pressed, and then says why not.
 * @param {HTMLElement} element @param {string} label @param {string} key
 * @param {{icon?: string, isShown?: boolean, isOn?: boolean, isLit?: boolean}} state
 */
function updateButton(element, label, key, state) {
  assign(element, {
    class: `button ${state.icon ? "" : "main"} ${state.isLit ? "primary" : ""}`,
    hidden: !state.isShown,
    "aria-disabled": !state.isOn,
    "aria-keyshortcuts": key,
  });
  // Children that are replaced under a finger would lose its tap.
  if (element.dataset.label === label) return;
  element.dataset.label = label;
  const shortcut = html("kbd", { "aria-hidden": true }, key === "Enter" ? "↵" : key);
  fill(element, state.icon && icon(state.icon), label, shortcut);
}
