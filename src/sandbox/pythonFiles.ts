import lock from 'pyodide/pyodide-lock.json?url';
import interpreter from 'pyodide/pyodide.asm.mjs?url';
import wasm from 'pyodide/pyodide.asm.wasm?url';
// oxlint-disable-next-line import/default -- it is the file's address
import loader from 'pyodide/pyodide.mjs?url';
import library from 'pyodide/python_stdlib.zip?url';

const ASSETS = { 'pyodide.asm.wasm': wasm, 'python_stdlib.zip': library, 'pyodide-lock.json': lock };

/** Too large to install with the app. The page keeps them itself, since the service worker may not be in charge yet. */
export async function pythonFiles(): Promise<{
  loader: string;
  interpreter: string;
  assets: Record<string, ArrayBuffer>;
}> {
  const urls = [loader, interpreter, ...Object.values(ASSETS)];
  const cache = await caches.open(`python ${new URL('.', location.href).pathname}`);
  if ((await Promise.all(urls.map((url) => cache.match(url, { ignoreVary: true })))).includes(undefined)) {
    // They are an earlier version's.
    for (const request of await cache.keys()) await cache.delete(request);
    await cache.addAll(urls).catch((cause: unknown) => {
      throw new Error('Python could not be downloaded. Its first run needs a connection, and 14 MB of storage.', {
        cause,
      });
    });
  }
  const kept = async (url: string): Promise<Response> => (await cache.match(url, { ignoreVary: true }))!;
  const assets = Object.entries(ASSETS).map(async ([name, url]) => [name, await (await kept(url)).arrayBuffer()]);
  return {
    loader: await (await kept(loader)).text(),
    interpreter: await (await kept(interpreter)).text(),
    assets: Object.fromEntries(await Promise.all(assets)) as Record<string, ArrayBuffer>,
  };
}
