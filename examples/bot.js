// A bot in JavaScript. Try it with: tienlen arena "exec:node examples/bot.js" greedy
const RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"];
const rank = (card) => RANKS.indexOf(card.slice(0, -1));

// Sheds many low cards at a time, and keeps its 2s until the hand is short.
function merit(cards, turn) {
  if (cards.length === 0) return -20;
  const spendsATwo = cards.at(-1).startsWith("2") && turn.hand.length > 4;
  return 4 * cards.length - rank(cards[0]) - (spendsATwo ? 30 : 0);
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const turn = JSON.parse(line);
    if (turn.type !== "turn") return;
    const best = turn.legal.reduce((a, b) => (merit(b, turn) > merit(a, turn) ? b : a));
    console.log(JSON.stringify(best)); // [] is the pass; use console.error to log
  });
