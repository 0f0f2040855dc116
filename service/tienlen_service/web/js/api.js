// Calls the service, by the Connect protocol in JSON.

import { language, tr } from "./language.js";
import { sleep, timeout } from "./timing.js";

const END_OF_STREAM = 2; // a flag of a stream's frame
const ATTEMPTS = 12;
const STALL_SECONDS = 1.5; // after which the player is told that a call has no answer yet
const POLL_SECONDS = 2;
/** These calls check or replace the cookie, so they send even a revoked one. */
const ABOUT_THE_COOKIE = ["GetProfile", "CreateProfile", "CheckCode", "AdoptProfile"];

/** The options of a call that is made once, and that the player does not wait for. */
export const QUIETLY = { attempts: 1, inBackground: true };
/** The options of a call that the player waits for, and can make again. */
export const BRIEFLY = { attempts: 4 };

/** Signing a device out revokes its cookie. No script can delete that, so calls go without it. */
let hasRevokedCookie = false;
addEventListener("storage", () => {
  hasRevokedCookie = false; // another tab may have replaced it
});

/** It sends "change" whenever a call that the player waits for has stalled, or has ended. */
class Network extends EventTarget {
  /** @type {Set<unknown>} */
  #stalled = new Set();
  /** Called for every failed call. @type {(error: CallError, method: Api.Method) => void} */
  onRefusal = () => {};

  get isStalled() {
    return this.#stalled.size > 0;
  }

  /** @param {unknown} request @param {boolean} isStalled */
  report(request, isStalled) {
    if (isStalled) this.#stalled.add(request);
    else if (!this.#stalled.delete(request)) return;
    this.dispatchEvent(new Event("change"));
  }
}

export const network = new Network();

/** A call that failed. Its message is for the player, in their language. */
export class CallError extends Error {
  /** @param {Api.Error} error The server's account of it, if one arrived. */
  constructor({ code, message, details = [] } = {}) {
    const {
      reason = "",
      metadata,
      retryDelay,
    } = Object.assign({}, ...details.map(({ debug }) => debug));
    super(reason ? message : tr("the server cannot be reached"));
    /** The refusal's stable code. It is empty if the server did not answer. @type {string} */
    this.reason = reason;
    /** Its parameters, such as `cause`. @type {Record<string, string>} */
    this.details = metadata ?? {};
    /** Whether the same request may succeed later. */
    this.isTemporary = !reason || code === "unavailable" || retryDelay !== undefined;
  }

  /** @param {unknown} error @param {string[]} reasons @returns {error is CallError} */
  static is(error, ...reasons) {
    return error instanceof CallError && reasons.includes(error.reason);
  }
}

/** A refusal that the page makes itself, which is shown like the server's. @param {string} reason */
export function refusal(reason, message = "") {
  return new CallError({ message, details: [{ debug: { reason } }] });
}

/** A random idempotency key: the server acts once on the requests that share one. */
export function newRequestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** How long to wait after this many failures in a row. @param {number} failures */
export function backOff(failures) {
  return sleep(Math.min(0.2 * 2 ** failures, 3) * (0.75 + Math.random() / 2));
}

/**
 * @typedef {object} CallOptions
 * @property {string} [token]
 * @property {number} [seconds] How long to wait for each attempt.
 * @property {number} [attempts] 1 for a call that is not safe to repeat.
 * @property {boolean} [inBackground] The player is not told if it stalls.
 */

/**
 * Makes a call, and retries after a temporary failure. The server recognises a repeated request, so
 * nothing happens twice.
 * @template {Api.Method} M
 * @param {M} method @param {Api.Request<M>} request @param {CallOptions} options
 * @returns {Promise<Api.Response<M>>}
 */
export async function call(method, request, options = {}) {
  const { token, seconds = 10, attempts = ATTEMPTS, inBackground = false } = options;
  const stall = () => network.report(request, !inBackground);
  const stallTimer = setTimeout(stall, STALL_SECONDS * 1000);
  const body = JSON.stringify(request);
  try {
    for (let failures = 0; ; failures++) {
      try {
        const response = await post(method, "application/json", body, token, timeout(seconds));
        if (method === "GetProfile") hasRevokedCookie = false;
        return await response.json();
      } catch (cause) {
        const error = reportFailure(cause, method);
        if (error.reason === "bad_profile" && !failures && method !== "GetProfile") continue;
        if (!error.isTemporary || failures + 1 >= attempts) throw error;
        stall();
        await backOff(failures);
      }
    }
  } finally {
    clearTimeout(stallTimer);
    network.report(request, false);
  }
}

/** The text of each page of a long reply. @param {(pageToken: string) => Promise<{text?: string, nextPageToken?: string}>} fetchPage */
export async function allPages(fetchPage) {
  const pages = [];
  let pageToken = "";
  do {
    const page = await fetchPage(pageToken);
    pages.push(page.text ?? "");
    pageToken = page.nextPageToken ?? "";
  } while (pageToken);
  return pages;
}

/**
 * As `watchEvents`, but with no talk, and with no connection held between its calls.
 * @param {string} tableId @param {string} token @param {AbortSignal} signal
 * @returns {AsyncGenerator<Api.Response<"WatchEvents">>}
 */
export async function* pollEvents(tableId, token, signal) {
  /** @type {Api.Request<"GetView">} */
  const request = { tableId };
  const options = { ...QUIETLY, token };
  while (!signal.aborted) {
    const { events = [], view = {} } = await call("GetView", request, options);
    const last = events.at(-1)?.sequence ?? view.sequence ?? "0";
    const isBehind = Number(last) < Number(view.sequence);
    if (last !== request.afterSequence) yield isBehind ? { events } : { events, view };
    request.afterSequence = last;
    if (!isBehind) await sleep(POLL_SECONDS);
  }
}

/**
 * Yields a table's news until the stream breaks, which always throws.
 * @param {string} tableId @param {string} token @param {AbortSignal} signal
 * @returns {AsyncGenerator<Api.Response<"WatchEvents">>}
 */
export async function* watchEvents(tableId, token, signal) {
  try {
    const request = { tableId, viewEachMove: true, talk: true, knowsSeatlessTalk: true };
    const body = frame(JSON.stringify(request));
    const response = await post("WatchEvents", "application/connect+json", body, token, signal);
    for await (const { flags, text } of frames(response)) {
      const message = JSON.parse(text);
      if (flags & END_OF_STREAM) throw new CallError(message.error);
      yield message;
    }
    throw new CallError();
  } catch (cause) {
    throw reportFailure(cause, "WatchEvents");
  }
}

/** @param {unknown} cause @param {Api.Method} method */
function reportFailure(cause, method) {
  const error = cause instanceof CallError ? cause : new CallError();
  hasRevokedCookie ||= error.reason === "bad_profile";
  network.onRefusal(error, method);
  return error;
}

/**
 * @param {Api.Method} method @param {string} type @param {BodyInit} body
 * @param {string | undefined} token @param {AbortSignal} signal
 */
async function post(method, type, body, token, signal) {
  const headers = {
    "accept-language": language,
    "connect-protocol-version": "1",
    "content-type": type,
    ...((!hasRevokedCookie || ABOUT_THE_COOKIE.includes(method)) && {
      "tienlen-profile": "cookie",
    }),
    ...(token && { "tienlen-token": token }), // `authorization` is left to a proxy
  };
  const address = `tienlen.v1.GameService/${method}`;
  const response = await fetch(address, { method: "POST", headers, body, signal });
  if (!response.ok) throw new CallError(await response.json());
  return response;
}

/** A frame is a byte of flags, four bytes of length, and the message. @param {string} text */
function frame(text) {
  const message = new TextEncoder().encode(text);
  const bytes = new Uint8Array(5 + message.length);
  new DataView(bytes.buffer).setUint32(1, message.length);
  bytes.set(message, 5);
  return bytes;
}

/** @param {Response} response */
async function* frames(response) {
  const reader = response.body?.getReader();
  let bytes = new Uint8Array();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    bytes = new Uint8Array([...bytes, ...chunk.value]);
    while (bytes.length >= 5) {
      const header = new DataView(bytes.buffer, bytes.byteOffset);
      const end = 5 + header.getUint32(1);
      if (bytes.length < end) break;
      yield { flags: header.getUint8(0), text: new TextDecoder().decode(bytes.subarray(5, end)) };
      bytes = bytes.subarray(end);
    }
  }
}
