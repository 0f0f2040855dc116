// What the page's tabs tell each other. They share the seats, and six connections to the server.

import { sleep } from "./timing.js";

const ANSWER_SECONDS = 0.4;

/** @typedef {{type: "streaming" | "who-plays" | "i-play", tableId?: string}} Message */

const channel = new BroadcastChannel("tienlen");

/** @param {Message} message */
function tell(message) {
  channel.postMessage(message);
}

/** @param {Message} wanted @param {() => void} action @param {AbortSignal} signal */
function hear({ type, tableId }, action, signal) {
  const onMessage = (/** @type {MessageEvent<Message>} */ { data }) => {
    if (data.type === type && data.tableId === tableId) action();
  };
  channel.addEventListener("message", onMessage, { signal });
}

export function announceStream() {
  tell({ type: "streaming" });
}

/** @param {() => void} action @param {AbortSignal} signal */
export function onAnotherStream(action, signal) {
  hear({ type: "streaming" }, action, signal);
}

/** Until the signal, tells any tab that asks that the player is here. @param {string} tableId @param {AbortSignal} signal */
export function playHere(tableId, signal) {
  hear({ type: "who-plays", tableId }, () => tell({ type: "i-play", tableId }), signal);
}

/** @param {string} tableId */
export async function playsInAnotherTab(tableId) {
  const answer = new AbortController();
  hear({ type: "i-play", tableId }, () => answer.abort(), answer.signal);
  tell({ type: "who-plays", tableId });
  await sleep(ANSWER_SECONDS);
  const isAnswered = answer.signal.aborted;
  answer.abort();
  return isAnswered;
}
