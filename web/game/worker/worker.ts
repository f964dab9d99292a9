// The service worker. It serves one whole version of the site, and the next waits until no page has this one open.

declare const self: ServiceWorkerGlobalScope;
// The build fills these in: each file's address within the site, with its hash, and a hash of them all.
declare const FILES: Record<string, string>;
declare const VERSION: string;

const { scope } = self.registration;
/** Every copy of the game on a host shares one set of caches. */
const FAMILY = `roundel ${scope} `;
const CACHE = FAMILY + VERSION;
const HASHES = new Map(Object.entries(FILES).map(([path, hash]) => [scope + path, hash]));

function fileAt(address: string): string | undefined {
  const { origin, pathname } = new URL(address);
  const file = origin + pathname.replace(/\/index\.html$/, '/');
  return HASHES.has(file) ? file : undefined;
}

/** Stores every file or none. The hashes refuse a site that is half uploaded. */
async function fill(): Promise<void> {
  const requests = Array.from(HASHES, ([file, integrity]) => new Request(file, { integrity, cache: 'no-cache' }));
  await (await caches.open(CACHE)).addAll(requests);
}

async function removeOtherVersions(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
}

async function answer(event: FetchEvent, file: string): Promise<Response> {
  const stored = await caches.match(file, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  // Something else on this host has cleared the caches.
  if (!stored && event.request.mode === 'navigate') event.waitUntil(fill().catch(() => undefined));
  return stored ?? fetch(event.request);
}

/** A page asks this before it starts a game, and reloads if it is granted. */
async function takeOver(asker: ExtendableMessageEvent['source']): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => fileAt(url)).length > 1) asker?.postMessage('in use');
  else await self.skipWaiting();
}

self.addEventListener('install', (event) => event.waitUntil(fill()));
self.addEventListener('activate', (event) => event.waitUntil(removeOtherVersions()));
self.addEventListener('message', (event) => event.waitUntil(takeOver(event.source)));
self.addEventListener('fetch', (event) => {
  const file = fileAt(event.request.url);
  if (file !== undefined && event.request.method === 'GET') event.respondWith(answer(event, file));
});

export {};
