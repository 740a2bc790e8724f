// Files between the user's computer and the program's /files.

const LARGEST = 200 << 20;

/**
 * @param {Files} files
 * @param {File} file
 * @returns {Promise<string>} its path in the program
 */
export async function takeFile(files, file) {
  if (file.size > LARGEST) throw new Error(`${file.name} is larger than a browser's limit of ${LARGEST >> 20} MB.`);
  const path = `/files/${file.name}`;
  files.writeFile(path, new Uint8Array(await file.arrayBuffer()));
  return path;
}

/**
 * @param {string} types such as ".toml,.png"
 * @returns {Promise<File[]>} none if the user cancels
 */
export function chooseFiles(types) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: types, multiple: true });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/**
 * @param {Files} files
 * @param {string} path
 */
export function download(files, path) {
  const href = URL.createObjectURL(new Blob([files.readFile(path)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: path.slice(path.lastIndexOf("/") + 1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
