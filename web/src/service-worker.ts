// Keeps one build's files for use offline. `vite.config.ts` fills in their list and a hash of them.

declare const self: ServiceWorkerGlobalScope;
declare const BUILD: { hash: string; files: string[] };

/** How many milliseconds the host has to send the page. */
const PATIENCE = 1500;

// Other pages of the same host share the caches, so ours are named after this folder.
const prefix = `${self.registration.scope} `;
const name = prefix + BUILD.hash;

self.addEventListener("install", (event) => {
  const requests = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(name).then((cache) => cache.addAll(requests)));
});

// This waits until the last build's tabs are closed, since they still start workers from its files.
self.addEventListener("activate", (event) => {
  const dropOthers = async (): Promise<void> => {
    for (const key of await caches.keys())
      if (key.startsWith(prefix) && key !== name) await caches.delete(key);
    await self.clients.claim();
  };
  event.waitUntil(dropOthers());
});

function kept(file: Request | string): Promise<Response | undefined> {
  return caches.match(file, { cacheName: name, ignoreVary: true });
}

/** The page comes from the host if that sends all of it soon, so that a new build shows at once. */
async function page(request: Request): Promise<Response> {
  const saved = await kept("./");
  if (!saved) return fetch(request);
  const fresh = async (): Promise<Response> => {
    const response = await fetch(request);
    await response.clone().arrayBuffer();
    return response.status < 400 ? response : saved;
  };
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE, saved));
  return Promise.race([fresh().catch(() => saved), late]);
}

// The other files have hashes in their names, so a saved one is never out of date.
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = request.url.replace(/(index\.html)?([?#].*)?$/, "") === self.registration.scope;
  event.respondWith(isPage ? page(request) : kept(request).then((response) => response ?? fetch(request)));
});
