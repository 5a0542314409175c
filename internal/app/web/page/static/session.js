// What outlasts a reload. It stays in this tab of this browser, until the tab is closed.

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    sessionStorage.removeItem(keyOf(name)); // if the new value does not fit, the old must not return
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // Storage is full or forbidden, and the page works without it.
  }
}

/**
 * @param {string} name
 * @returns {unknown} undefined if nothing is remembered
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * A static site shares its storage with the other pages of its server.
 * @param {string} name
 */
function keyOf(name) {
  return `ratecheck ${location.pathname} ${name}`;
}
