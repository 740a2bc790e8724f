// What packaging/web/make_site.py's script defines, and the parts of Emscripten's runtime that the page uses.

interface Files {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, contents: string | Uint8Array): void;
  stat(path: string): { mode: number };
  isDir(mode: number): boolean;
}

interface Program {
  FS: Files;
  page: object;
  callMain(words: string[]): number;
}

/** app/platform/web/native_window.cpp reads these. */
interface WindowEvent {
  type: string;
  [key: string]: string | number | boolean;
}

declare var phasorRuntime: (() => (settings: object) => Promise<Program>) | undefined;
declare var phasorWasm: string;
/** Tests set the first, to be told of each frame, and call the second. */
declare var phasorWatch: ((boxes: (string | number)[], work: string, waiting: number) => void) | undefined;
declare var phasorCommand: (words: string[], file?: string) => Promise<object>;
