// All that the program asks of the page, through sim/core/platform/web/page.h.
import { chooseFiles, download, takeFile } from "./files.js";
import { Input } from "./input.js";
import { element, fail, say } from "./message.js";
import { blankPage } from "./program.js";

/**
 * @param {number} letter
 * @param {number} height of a line, in pixels
 * @param {number} ascent
 */
function drawLetter(letter, height, ascent) {
  const canvas = new OffscreenCanvas(Math.ceil(2 * height), Math.ceil(1.2 * height));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.font = `${0.88 * height}px sans-serif`;
  pen.fillStyle = "white";
  pen.fillText(String.fromCodePoint(letter), 0, Math.round(ascent));
  const advance = pen.measureText(String.fromCodePoint(letter)).width;
  return { advance, image: pen.getImageData(0, 0, Math.ceil(advance) + 1, canvas.height) };
}

/**
 * @param {Files} files
 * @param {import("./storage.js").Store} store
 */
export function makePage(files, store) {
  const canvas = /** @type {HTMLCanvasElement} */ (element("window"));
  const input = new Input(canvas, /** @type {HTMLTextAreaElement} */ (element("keys")));
  const isForFingers = matchMedia("(pointer: coarse)").matches;

  /**
   * A scene may come with the drawings that it names, and then it is the one to open.
   * @param {File[]} given
   */
  async function takeFiles(given) {
    try {
      const paths = await Promise.all(given.map((file) => takeFile(files, file)));
      return paths.find((path) => /[.]toml$/i.test(path)) ?? paths[0] ?? "";
    } catch (error) {
      say(/** @type {Error} */ (error).message, true);
      return "";
    }
  }
  canvas.ondragover = (event) => event.preventDefault();
  canvas.ondrop = async (event) => {
    event.preventDefault();
    const text = await takeFiles([...(event.dataTransfer?.files ?? [])]);
    if (text) input.events.push({ type: "drop", text });
  };
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    say("The browser has taken the graphics away from this page. Reload it to go on.");
  });
  canvas.addEventListener("webglcontextrestored", () => location.reload());

  return {
    link: store.link,
    isResumed: store.isResumed,
    isForFingers,
    site: location.protocol.startsWith("http") ? location.origin + location.pathname : "",
    watch: globalThis.phasorWatch,
    blankPage,
    drawLetter,
    fail,
    complain: (/** @type {string} */ words) => say(words, true),
    keep: (/** @type {string} */ link, /** @type {boolean} */ hasWork) => store.keep(files, link, hasWork),
    download: (/** @type {string} */ path) => download(files, path),
    copy: (/** @type {string} */ text) => input.copy(text),
    takeEvents: () => input.events.splice(0),
    isFullScreen: () => Boolean(document.fullscreenElement),

    /** @param {string} types */
    chooseFile(types) {
      /** @type {{path: string | null}} */
      const choice = { path: null };
      // A tablet would grey out the types that it does not know.
      chooseFiles(isForFingers ? "" : types).then(async (given) => {
        choice.path = await takeFiles(given);
      });
      return choice;
    },

    /** @param {boolean} on */
    setFullScreen(on) {
      // Where it is refused, the page is still filled.
      (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
    },

    /** @param {string} title */
    setTitle(title) {
      if (document.title !== title) document.title = title;
    },

    fitCanvas() {
      const box = canvas.getBoundingClientRect();
      const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      return { width, height, scale: devicePixelRatio };
    },

    /**
     * @param {string} cursor
     * @param {boolean} wantsText
     */
    showFrame(cursor, wantsText) {
      canvas.style.cursor = cursor;
      input.showKeyboard(wantsText);
    },
  };
}
