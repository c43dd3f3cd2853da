/**
 * The service worker. It keeps the page's shell for when the server is out of reach, and never
 * sees to anything else. The build puts `BUILD` and `FILES` in front.
 */
const HOME = self.registration.scope;
const SHELL = FILES.map((file) => HOME + file);
// Caches belong to the whole origin, which other villages and other programs may share.
const OURS = `village ${HOME} `;
const cacheName = OURS + BUILD;
/** Away from home, a private address hangs instead of failing. */
const PATIENCE_MS = 3_000;

async function keepShell() {
  const cache = await caches.open(cacheName);
  // A redirect would be a proxy's sign-in page.
  await cache.addAll([HOME, ...SHELL].map((url) => new Request(url, { redirect: "error" })));
  await self.skipWaiting();
}

async function forgetOlder() {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(OURS) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
}

const kept = (url) => caches.match(url, { cacheName, ignoreVary: true });

/** The server's page whenever it has one to give, so that a new version is never held back. */
async function page(request) {
  const fresh = fetch(request);
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, tooLate]).catch(() => null);
  if (response && response.status < 500) return response;
  return (await kept(HOME)) ?? fresh;
}

self.addEventListener("install", (event) => event.waitUntil(keepShell()));
self.addEventListener("activate", (event) => event.waitUntil(forgetOlder()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && [HOME, `${HOME}index.html`].includes(address)) {
    event.respondWith(page(request));
  } else if (SHELL.includes(address)) {
    event.respondWith(kept(address).then((response) => response ?? fetch(request)));
  }
});
