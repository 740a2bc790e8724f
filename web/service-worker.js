// Keeps the site for offline use, and adds the two headers without which a page may have no threads.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const INDEX = new URL("index.html", worker.registration.scope).href;
const CACHE = `phasor ${INDEX}`;
const isProgram = (/** @type {string} */ address) =>
  /^phasor-\w+[.](js|bin)$/.test(address.slice(worker.registration.scope.length));

/** The newest page if it comes soon, or else the one that was kept. */
async function page() {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(INDEX);
  const fresh = await fetch(INDEX, { cache: "no-cache", signal: kept && AbortSignal.timeout(3000) }).catch(() => null);
  if (fresh?.ok) await cache.put(INDEX, fresh.clone());
  const found = fresh?.ok ? fresh : (kept ?? fresh);
  if (!found) return Response.error();
  const headers = new Headers(found.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(found.body, { status: found.status, headers });
}

/**
 * Its name changes with its contents, so one that was kept is never out of date.
 * @param {string} address
 */
async function program(address) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(address);
  if (kept) return kept;
  const fresh = await fetch(address);
  if (!fresh.ok) return fresh;
  const ending = address.slice(address.lastIndexOf("."));
  for (const old of await cache.keys()) if (isProgram(old.url) && old.url.endsWith(ending)) await cache.delete(old);
  await cache.put(address, fresh.clone()).catch(() => {}); // on a full disk, it still runs
  return fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(page().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// Any other file in the folder is none of ours.
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (address === INDEX || address === worker.registration.scope) event.respondWith(page());
  if (isProgram(address)) event.respondWith(program(address));
});
