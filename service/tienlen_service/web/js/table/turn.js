// The player's own move: the buttons, the hints, and the line that says what to do or why not.

import { CallError } from "../api.js";
import { cardName, cardText } from "../cards.js";
import { assign, button, fill, html, icon } from "../dom.js";
import { capitalised, tr } from "../language.js";
import { sounds } from "../sound.js";
import { Hints } from "./hints.js";
import { shake } from "./motion.js";
import { moveOf } from "./view.js";

/** @import {Game} from "./game.js" */

export class Turn {
  #line = html("span");
  prompt = html("p", { class: "prompt" }, this.#line);
  #sort = button("", () => this.#game.hand.sort());
  #hint = button("", () => this.hint());
  #second = button("", () => this.secondAction());
  #first = button("", () => this.firstAction());
  actions = html(
    "div",
    // A click leaves the focus where it was, so that Enter still plays.
    { class: "actions", onmousedown: (event) => event.preventDefault() },
    html("div", { class: "tools" }, this.#sort, this.#hint),
    html("div", { class: "moves" }, this.#second, this.#first),
  );
  #game;
  #hints;
  /** The last turn at which the player was asked to move. */
  #askedAt = "";
  /** The turn that the player has answered, or is answering. */
  #answered = "";
  /** What the server has said of the raised cards, or a hint. It holds for one selection. */
  #remark = { about: "", text: "", tone: "" };

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#hints = new Hints(game);
  }

  get #mayMove() {
    const { allowed, turnId } = this.#game.table;
    return Boolean(allowed.play) && turnId !== this.#answered;
  }

  /** Names the present turn and selection, so that a late answer about another is dropped. */
  get #situation() {
    return `${this.#game.table.turnId} ${this.#game.hand.selection}`;
  }

  /** @param {string[]} cards */
  #isLegal(cards) {
    return this.#mayMove && this.#game.table.legalMoves.some((move) => `${move}` === `${cards}`);
  }

  show() {
    const { table, hand } = this.#game;
    if (this.#mayMove && this.#askedAt !== table.turnId) {
      this.#askedAt = table.turnId;
      sounds.turn();
      this.#hints.prepare();
      if (hand.selection.length) this.#check("turn");
    }
    document.title = this.#mayMove ? `● ${tr("Your turn")} · Tiến lên` : "Tiến lên";
    this.#showButtons();
    const [text, tone] = this.#words();
    if (tone && text !== this.#line.textContent) this.#game.announce(text);
    fill(assign(this.#line, { class: tone }), text);
  }

  onSelection() {
    if (this.#mayMove && this.#game.hand.selection.length) this.#check("turn");
    this.show();
  }

  clear() {
    this.#game.hand.select([]);
    this.#remark.about = "";
    this.show();
  }

  /** Plays the raised cards, or goes on to the next deal. */
  firstAction() {
    const { table, hand, playback } = this.#game;
    const cards = hand.selection;
    if (playback.isBusy && !this.#mayMove) playback.hurry();
    else if (table.isDealOver) this.#game.goOn();
    else if (cards.length && this.#isLegal(cards)) this.#send(cards);
    else if (cards.length) this.#check("refused");
    else if (this.#mayMove) this.#say(tr("Choose the cards to play."), "refused");
  }

  secondAction() {
    if (this.#game.table.isDealOver) this.#game.showResult();
    else this.pass();
  }

  pass() {
    if (this.#isLegal([])) this.#send([]);
    else if (this.#mayMove) this.#check("refused", []);
  }

  async hint() {
    const { table, hand } = this.#game;
    if (!this.#mayMove || !table.allowed.hints) return;
    this.#say(tr("Thinking…"), "");
    const cards = await this.#hints.next().finally(() => {
      this.#remark.about = "";
      this.show();
    });
    if (!this.#mayMove || table.turnId !== this.#game.table.turnId) return;
    hand.select(cards);
    sounds.select();
    if (cards.length) this.#game.announce(cards.map(cardName).join(", "));
    this.#say(cards.length ? tr("Hint: play these cards.") : tr("Hint: pass."), "turn");
  }

  /** @param {string[]} cards */
  async #send(cards) {
    const { table, hand, connection } = this.#game;
    this.#answered = table.turnId;
    if (!cards.length) hand.select([]);
    this.show();
    try {
      await connection.call("Play", { turnId: table.turnId, move: moveOf(cards) });
    } catch (error) {
      this.#answered = "";
      this.show();
      if (error instanceof CallError && error.reason === "stale_turn") connection.reconnect();
      throw error;
    }
  }

  /** Asks the server what a move is, or why it cannot be made. @param {string} tone */
  async #check(tone, cards = this.#game.hand.selection) {
    if (this.#game.isOffline) return;
    const situation = this.#situation;
    const request = { move: moveOf(cards) };
    const verdict = await this.#game.connection.call("CheckMove", request, { attempts: 1 });
    if (situation !== this.#situation) return;
    this.#say(capitalised((verdict.legal ? verdict.name : verdict.message) ?? ""), tone);
  }

  /** @param {string} text @param {string} tone */
  #say(text, tone) {
    this.#remark = { about: this.#situation, text, tone };
    this.show();
    if (tone === "refused") shake(this.#line);
  }

  /** @returns {[string, string]} The line's text, and its tone. */
  #words() {
    const { table, isOffline } = this.#game;
    if (isOffline) return [tr("Connection lost: reconnecting…"), "refused"];
    if (this.#remark.about === this.#situation && this.#answered !== table.turnId) {
      return [this.#remark.text, this.#remark.tone];
    }
    return this.#mayMove ? [this.#instruction(), "turn"] : [this.#status(), ""];
  }

  #instruction() {
    const { toBeat, legalMoves, opensWithLowest, hand } = this.#game.table;
    if (opensWithLowest)
      return tr("You open: your play must include {card}.", { card: cardText(hand[0] ?? "") });
    if (!toBeat) return tr("Your lead: play anything.");
    if (legalMoves.every((cards) => !cards.length)) return tr("You cannot beat that.");
    return tr("Your turn: beat it, or pass.");
  }

  #status() {
    const { seats, turn, me, playerId, hosting, isDealOver } = this.#game.table;
    if (!me && playerId) {
      return hosting.admitsLatecomers
        ? tr("You get the next seat that is free at a new deal.")
        : tr("You watch until the host lets you in.");
    }
    const awaited = seats.filter((seat) =>
      isDealOver ? me?.ready && !seat.ready && !seat.away : seat.number === turn,
    );
    if (this.#game.playback.isBusy) return tr("Tap the table to skip ahead");
    const names = awaited.filter(
      (seat) => !seat.isMine && !seat.vacant && !(isDealOver && seat.bot),
    );
    if (!names.length || hosting.paused) return "";
    return tr("Waiting for {name}…", { name: names.map((seat) => seat.name).join(", ") });
  }

  #showButtons() {
    const { table, hand } = this.#game;
    const { allowed, isDealOver, me } = table;
    const cards = hand.selection;
    const holdsCards = table.hand.length > 0 && !isDealOver;
    dress(this.#sort, tr("Sort"), "X", { icon: "sort", isShown: holdsCards, isOn: true });
    const mayHint = holdsCards && allowed.hints;
    dress(this.#hint, tr("Hint"), "G", { icon: "hint", isShown: mayHint, isOn: this.#mayMove });
    if (isDealOver) {
      const isOn = allowed.nextDeal || allowed.rematch;
      const label = table.hosting.matchOver ? tr("Rematch") : tr("Next deal");
      dress(this.#second, tr("Result"), "", { isShown: true, isOn: true });
      dress(this.#first, label, "Enter", { isShown: Boolean(me), isOn, isLit: isOn });
      return;
    }
    const mayPass = this.#isLegal([]);
    const mustPass = mayPass && table.legalMoves.length === 1;
    const mayPlay = cards.length > 0 && this.#isLegal(cards);
    dress(this.#second, tr("Pass"), "B", { isShown: holdsCards, isOn: mayPass, isLit: mustPass });
    dress(this.#first, tr("Play"), "Enter", { isShown: holdsCards, isOn: mayPlay, isLit: mayPlay });
  }
}

/**
 * A button that is off can still be pressed, and then says why not.
 * @param {HTMLElement} element @param {string} label @param {string} key
 * @param {{icon?: string, isShown?: boolean, isOn?: boolean, isLit?: boolean}} state
 */
function dress(element, label, key, state) {
  assign(element, {
    class: `button ${state.icon ? "" : "main"} ${state.isLit ? "primary" : ""}`,
    hidden: !state.isShown,
    "aria-disabled": !state.isOn,
    "aria-keyshortcuts": key || undefined,
  });
  // Children that are replaced under a finger would lose its tap.
  if (element.dataset.label === label) return;
  element.dataset.label = label;
  const shortcut = key && html("kbd", { "aria-hidden": true }, key === "Enter" ? "↵" : key);
  fill(element, state.icon && icon(state.icon), label, shortcut);
}
