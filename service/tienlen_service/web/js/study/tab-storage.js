// What a study screen needs again after a reload, and that is too long for its address.

/** @type {Map<string, string>} For a browser that allows no storage, or has no room. */
const inMemory = new Map();

/** @param {string} key @param {string} text */
export function keep(key, text) {
  inMemory.set(key, text);
  try {
    sessionStorage.setItem(`tienlen-${key}`, text);
  } catch {
    // It then lasts for as long as the page is open.
  }
}

/** @param {string} key */
export function kept(key) {
  try {
    return inMemory.get(key) ?? sessionStorage.getItem(`tienlen-${key}`) ?? "";
  } catch {
    return "";
  }
}
