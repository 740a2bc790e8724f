// What outlives the page. The program's files under /stored go to localStorage, where any later page finds them. What
// is shown goes to sessionStorage, for a reload of this tab.

const FILE = "phasor:";
const SETTINGS = "/stored/settings/";

/**
 * @param {Files} files
 * @param {string} folder
 * @returns {string[]}
 */
function filesUnder(files, folder) {
  const paths = files.readdir(folder).flatMap((name) => (name.startsWith(".") ? [] : `${folder}/${name}`));
  return paths.flatMap((path) => (files.isDir(files.stat(path).mode) ? filesUnder(files, path) : path));
}

export class Store {
  /** @param {string} link the one that the page was opened with */
  constructor(link) {
    this.link = link;
    this.isResumed = false;
    this.isSafe = true;
    this.id = `phasor-${Math.random()}`;
    this.key = `phasor:${location.pathname}#${link.slice(-200)}`;
    /** @type {Map<string, string>} each file as it was last stored */
    this.stored = new Map();
    /** @type {Set<string>} */
    this.inherited = new Set();
    addEventListener("beforeunload", (event) => this.isSafe || event.preventDefault());
  }

  /**
   * A reload gets this tab's unsaved work back. A visit with no link is offered what closed pages have left.
   * @param {Files} files
   */
  async restore(files) {
    files.mkdirTree("/stored");
    try {
      const before = JSON.parse(sessionStorage.getItem(this.key) ?? "{}");
      // Each page holds a lock of its own name for as long as it is open.
      const open = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
      navigator.locks?.request(this.id, () => new Promise(() => {}));
      for (const key of Object.keys(localStorage).filter((each) => each.startsWith(`${FILE}/stored/`))) {
        const path = key.slice(FILE.length);
        const { page, text } = JSON.parse(localStorage[key]);
        const isOffered = before.page ? page === before.page : !this.link;
        if (!path.startsWith(SETTINGS) && (open.includes(page) || !isOffered)) continue;
        files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        files.writeFile(path, text);
        this.stored.set(path, text);
        this.inherited.add(path);
      }
      this.isResumed = Boolean(before.page);
      this.link = before.link || this.link;
    } catch {
      // The browser lends this page no storage, and keep() will find that out too.
    }
  }

  /**
   * @param {Files} files
   * @param {string} link to what is shown
   * @param {boolean} hasWork more than the link holds, or than a few clicks would make again
   */
  keep(files, link, hasWork) {
    const isWanted = (/** @type {string} */ path) => hasWork || path.startsWith(SETTINGS) || this.inherited.has(path);
    const paths = filesUnder(files, "/stored").filter(isWanted);
    try {
      sessionStorage.setItem(this.key, JSON.stringify({ page: this.id, link }));
      for (const path of paths) {
        const text = new TextDecoder().decode(files.readFile(path));
        if (this.stored.get(path) !== text) localStorage.setItem(FILE + path, JSON.stringify({ page: this.id, text }));
        this.stored.set(path, text);
      }
      for (const path of [...this.stored.keys()].filter((each) => !paths.includes(each))) {
        localStorage.removeItem(FILE + path);
        this.stored.delete(path);
      }
      this.isSafe = true;
    } catch {
      this.isSafe = !hasWork; // the storage is full or shut, so the browser is to ask before the page is left
    }
  }
}
