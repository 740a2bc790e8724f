// Getting the program, and starting it with threads where the page may have them.

const MOST_CORES = 6;
// Before anything is changed, for the page that Share writes.
const pristine = `<!DOCTYPE html>\n${document.documentElement.outerHTML}`;
// Otherwise this is the site, and the program is a file beside it.
export const isOneFile = typeof phasorRuntime === "function";

/** @param {string} name */
export const meta = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute("content") ?? "";

/**
 * The service worker keeps the site for offline use, and adds the headers that threads need. Those take a reload.
 * @returns {Promise<boolean>} whether one has begun
 */
export async function reloadForThreads() {
  if (isOneFile || !location.protocol.startsWith("http")) return false;
  try {
    const workers = navigator.serviceWorker;
    const controlled = new Promise((resolve) => {
      workers.oncontrollerchange = resolve;
      setTimeout(resolve, 2000);
    });
    if (workers.controller) return false;
    const registration = await workers.register("service-worker.js");
    if (!registration.active) await controlled;
    if (crossOriginIsolated || window !== top || sessionStorage.getItem("reloaded")) return false;
    sessionStorage.setItem("reloaded", "yes");
    location.reload();
    return true;
  } catch {
    return false; // as over plain HTTP, or in a sandboxed frame
  }
}

const NOT_DOWNLOADED = "its program could not be downloaded";
let packed = new Uint8Array();

/** @param {string} src */
const loadScript = (src) =>
  new Promise((onload, reject) => {
    const onerror = () => reject(new Error(NOT_DOWNLOADED));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });

/** As bytes it is a quarter smaller, but a page from a file or in a sandboxed frame may load only scripts. */
async function loadPacked() {
  if (!isOneFile && location.protocol.startsWith("http") && origin !== "null") {
    const response = await fetch(`${meta("program")}.bin`).catch(() => null);
    if (!response?.ok) throw new Error(NOT_DOWNLOADED);
    return new Uint8Array(await response.arrayBuffer());
  }
  if (!isOneFile) await loadScript(`${meta("program")}.bin.js`);
  const letters = atob(phasorWasm);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** @returns {Promise<ArrayBuffer>} */
export async function loadProgram() {
  [packed] = await Promise.all([loadPacked(), isOneFile || loadScript(`${meta("program")}.js`)]);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {ArrayBuffer} wasmBinary
 * @param {object} settings for Emscripten
 * @returns {Promise<Program>}
 */
export async function startProgram(wasmBinary, settings) {
  if (!phasorRuntime) throw new Error("its program is damaged");
  const threaded = typeof SharedArrayBuffer === "function" && crossOriginIsolated;
  const cores = threaded ? Math.min(MOST_CORES, navigator.hardwareConcurrency || 2) : 1;
  const program = await phasorRuntime()({
    wasmBinary,
    cores,
    threaded,
    workers: threaded ? 2 * cores + 2 : 0, // for the waves, a long job, and two short ones
    mainScriptUrlOrBlob: new Blob([`(${phasorRuntime})()`], { type: "text/javascript" }),
    stdin: () => null, // or a scene that names /dev/stdin would prompt for it
    ...settings,
  });
  program.FS.mkdirTree("/files");
  program.FS.chdir("/files");
  return program;
}

export function blankPage() {
  const page = pristine.replace(/(<meta name="link" content=")[^"]*/, "$1");
  let letters = "";
  for (let i = 0; i < packed.length; i += 8192) letters += String.fromCharCode(...packed.subarray(i, i + 8192));
  const program = `var phasorRuntime = ${phasorRuntime};\nvar phasorWasm = "${btoa(letters)}";`;
  // These are put together here, since this script is itself in the page.
  const [open, close] = ["", "/"].map((slash) => `<${slash}script>`);
  return isOneFile ? page : page.replace(/<[!]--program-->/, () => open + program + close);
}
