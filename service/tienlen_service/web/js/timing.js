/** @param {number} seconds @returns {Promise<undefined>} */
export function sleep(seconds) {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}

/** As `AbortSignal.timeout`, which Safari 15 lacks. @param {number} seconds */
export function timeout(seconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), seconds * 1000);
  return controller.signal;
}

/** @param {AbortSignal} signal @param {() => unknown} action */
export function onAbort(signal, action) {
  signal.addEventListener("abort", action);
}
