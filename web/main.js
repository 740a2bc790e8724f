import { element, fail } from "./message.js";
import { makePage } from "./page.js";
import { loadProgram, meta, reloadForThreads, startProgram } from "./program.js";
import { Store } from "./storage.js";

async function openWindow() {
  if (await reloadForThreads()) return;
  const store = new Store(location.hash.slice(1) || meta("link"));
  let said = "";
  const printErr = (/** @type {string} */ line) => {
    said = line;
    console.warn(line);
  };
  const program = await startProgram(await loadProgram(), { printErr, onAbort: fail });
  await store.restore(program.FS);
  program.page = makePage(program.FS, store);
  element("message").hidden = true;
  if (program.callMain([]) !== 0) fail(said);
}

/**
 * Runs one of Phasor's commands in a program of its own.
 * @param {string[]} words such as ["bench"]
 * @param {string} [file] whose text is to come back too
 */
globalThis.phasorCommand = async (words, file) => {
  let [out, err] = ["", ""];
  const program = await startProgram(await loadProgram(), {
    print: (/** @type {string} */ line) => (out += `${line}\n`),
    printErr: (/** @type {string} */ line) => (err += `${line}\n`),
  });
  const status = program.callMain(words);
  return { status, out, err, text: file && status === 0 ? new TextDecoder().decode(program.FS.readFile(file)) : "" };
};

addEventListener("hashchange", () => location.reload());
openWindow().catch(fail);
