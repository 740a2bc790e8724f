// The one box of text that the page itself shows.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} words
 * @param {boolean} mayClose
 */
export function say(words, mayClose = false) {
  element("words").textContent = words;
  element("message").hidden = false;
  element("close").hidden = !mayClose;
  element("close").onclick = () => {
    element("message").hidden = true;
  };
}

/** @param {unknown} cause */
export function fail(cause) {
  const reason = cause instanceof Error ? cause.message : String(cause).replace(/^phasor: /, "");
  say(`Phasor cannot go on: ${reason}. It needs Chrome 104, Firefox 113, Safari 16.4 or later. Reload to try again.`);
}
