// Keeps practice and the rules on the device. Only the listed public addresses are ever stored.

const { version, files, pages, words } = {{ app|safe }};
const PATIENCE_MS = 500;

/** The language that a page last said was chosen. */
let wanted;
/** Ends the storing that is under way. What has arrived is kept for the next time. */
let storing = new AbortController();

// A new version takes over at once but reloads nothing: an open page keeps the code that it has.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

/** The oldest cache answers first, and it is dropped only once a newer one is whole. */
const stored = (url) => caches.match(url, { ignoreVary: true });

async function store(language, signal) {
  const name = `elevens-${version}-${language}`;
  const cache = await caches.open(name);
  // Pages go last, so that none is stored without its files.
  for (const url of [...files, words[language], ...pages].filter(Boolean)) {
    if (await cache.match(url, { ignoreVary: true })) continue;
    const options = { credentials: "omit", headers: { "Accept-Language": language }, signal };
    const response = (!pages.includes(url) && (await stored(url))) || (await fetch(url, options));
    if (!response.ok) return;
    await cache.put(url, response);
  }
  signal.throwIfAborted();
  for (const other of await caches.keys()) if (other !== name) await caches.delete(other);
}

addEventListener("message", (event) => {
  storing.abort();
  wanted = event.data.language ?? wanted;
  if (!event.data.store) return;
  storing = new AbortController();
  event.waitUntil(store(wanted, storing.signal).catch(() => {}));
});

async function page(request, path) {
  const network = fetch(request).then((response) => {
    // These are what a proxy answers for a server that is gone.
    if (response.status === 502 || response.status === 504) throw new Error("no server");
    return response;
  });
  network.catch(() => {});
  const copy = pages.includes(path) ? await stored(path) : undefined;
  const willDo = copy && (!wanted || copy.headers.get("Content-Language") === wanted);
  const impatience = new Promise((_, reject) => willDo && setTimeout(reject, PATIENCE_MS));
  return Promise.race([network, impatience]).catch(
    async () => copy ?? (await stored("/offline/")) ?? network,
  );
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.mode === "navigate") {
    // The next page may be a race. If it is not, it will ask again.
    storing.abort();
    if (request.method === "GET") event.respondWith(page(request, pathname));
  } else if (pathname.startsWith("/static/") || pathname === files[0].split("?")[0]) {
    // A stored page of the version before asks for that version's files.
    event.respondWith(stored(pathname + search).then((response) => response ?? fetch(request)));
  }
});
