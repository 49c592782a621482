// Keeps practice and the rules on the device. Only the listed public addresses are ever stored.

const { version, files, pages } = {{ app|safe }};
const CACHE = `elevens-${version}`;
const PATIENCE_MS = 500;

// A new version takes over at once but reloads nothing: an open page keeps the code that it has.
addEventListener("install", (event) => {
  const anonymous = (url) => new Request(url, { credentials: "omit" });
  const stored = caches.open(CACHE).then((cache) => cache.addAll([...files, ...pages].map(anonymous)));
  event.waitUntil(stored.then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const dropOld = (names) => Promise.all(names.map((name) => name === CACHE || caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld).then(() => clients.claim()));
});

const stored = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

async function page(request, path) {
  const isStored = pages.includes(path);
  const network = fetch(request).then((response) => {
    // These are what a proxy answers for a server that is gone.
    if (response.status === 502 || response.status === 504) throw new Error("no server");
    return response;
  });
  const impatience = new Promise((_, reject) => isStored && setTimeout(reject, PATIENCE_MS));
  return Promise.race([network, impatience]).catch(
    async () => (await stored(isStored ? path : "/offline/")) ?? network,
  );
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(page(request, pathname));
  } else if (files.includes(pathname + search)) {
    event.respondWith(stored(pathname + search).then((response) => response ?? fetch(request)));
  }
});
