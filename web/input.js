// The pointer, fingers and the keyboard, as events for app/platform/web/native_window.cpp.

// Dear ImGui's names, where they are not the browser's.
/** @type {Record<string, string>} */
const KEY_NAMES = {
  " ": "Space",
  ".": "Period",
  ",": "Comma",
  ArrowLeft: "LeftArrow",
  ArrowRight: "RightArrow",
  ArrowUp: "UpArrow",
  ArrowDown: "DownArrow",
};
// With Ctrl, these stay the browser's: reloading, zooming the page, its tools, and V, which comes as a paste.
const BROWSERS_OWN = /^([RVIJ0=+-]|Tab)$/;
// The hidden box always holds this, so that a screen's keyboard has something to delete.
const SPARE = "_";

/** @param {KeyboardEvent} event */
function keyName({ key = "", code = "" }) {
  const isLatin = /^[ -~]+$/.test(key);
  const name = KEY_NAMES[key] ?? (isLatin ? key : code.replace(/^Key/, ""));
  return name.length === 1 ? name.toUpperCase() : name;
}

export class Input {
  /**
   * @param {HTMLElement} canvas
   * @param {HTMLTextAreaElement} box which has the focus, since only such a one gets pastes and composed text
   */
  constructor(canvas, box) {
    /** @type {WindowEvent[]} */
    this.events = [];
    this.box = box;
    this.listenToPointer(canvas);
    this.listenToKeys();
    addEventListener("resize", () => this.events.push({ type: "resize" }));
    if (window === top) box.focus();
  }

  /** @param {{ctrlKey?: boolean, metaKey?: boolean, shiftKey?: boolean, altKey?: boolean}} keys */
  modifiers({ ctrlKey, metaKey, shiftKey, altKey }) {
    this.events.push({
      type: "modifiers",
      ctrl: Boolean(ctrlKey || metaKey),
      shift: Boolean(shiftKey),
      alt: Boolean(altKey),
    });
  }

  /** @param {string} text */
  press(text) {
    for (const down of [true, false]) this.events.push({ type: "key", text, down });
  }

  /** @param {boolean} wanted */
  showKeyboard(wanted) {
    if (this.box.inputMode === (wanted ? "text" : "none")) return;
    this.box.inputMode = wanted ? "text" : "none";
    this.box.blur();
    this.box.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} canvas */
  listenToPointer(canvas) {
    const follow = (/** @type {PointerEvent} */ event) => {
      const place = { x: event.clientX * devicePixelRatio, y: event.clientY * devicePixelRatio };
      const ended = event.type === "pointerup" || event.type === "pointercancel";
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      if (ended) this.box.focus({ preventScroll: true });
      if (event.pointerType === "touch") {
        this.events.push({ type: "touch", finger: event.pointerId, down: !ended, ...place });
      } else {
        this.modifiers(event);
        this.events.push({ type: "mouse", buttons: event.buttons, ...place });
      }
    };
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = follow;
    canvas.onpointerleave = (event) => event.pointerType !== "touch" && this.events.push({ type: "leave" });
    canvas.oncontextmenu = canvas.onmousedown = (event) => event.preventDefault();
    const turn = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as small turns with Ctrl.
      const notch = event.deltaMode === 0 ? (event.ctrlKey ? 25 : 100) : 3;
      this.modifiers({ shiftKey: event.shiftKey });
      const [x, y] = event.shiftKey && !event.deltaY ? [0, event.deltaX] : [event.deltaX, event.deltaY];
      this.events.push({ type: "wheel", x: -x / notch, y: -y / notch });
    };
    canvas.addEventListener("wheel", turn, { passive: false });
  }

  listenToKeys() {
    const box = this.box;
    box.value = SPARE;
    box.onfocus = () => box.setSelectionRange(box.value.length, box.value.length);
    box.onkeydown = box.onkeyup = (event) => {
      if (event.isComposing) return;
      const name = keyName(event);
      const down = event.type === "keydown";
      const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
      if (down && isShortcut && BROWSERS_OWN.test(name)) return;
      if (isShortcut || /^(F\d+|Tab|Enter|Backspace|Delete|Home|End|Page.+|.+Arrow)$/.test(name))
        event.preventDefault();
      this.modifiers(event);
      // While Command is held, a Mac does not tell when a key is let go.
      down && event.metaKey ? this.press(name) : this.events.push({ type: "key", text: name, down });
    };
    const takeText = () => {
      const text = box.value.slice(SPARE.length);
      if (box.value === "") this.press("Backspace");
      if (text) this.events.push({ type: "text", text });
      box.value = SPARE;
    };
    box.oninput = (event) => /** @type {InputEvent} */ (event).isComposing || takeText();
    box.addEventListener("compositionend", takeText);
    box.onpaste = (event) => {
      event.preventDefault();
      this.events.push({ type: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
      this.modifiers({ ctrlKey: true });
      this.press("V");
      this.modifiers({});
    };
    addEventListener("blur", () => this.events.push({ type: "blur" }));
  }

  /**
   * The older way is for a frame, which may not use the newer.
   * @param {string} text
   */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      this.box.value = text;
      this.box.select();
      document.execCommand("copy");
      this.box.value = SPARE;
    }
  }
}
