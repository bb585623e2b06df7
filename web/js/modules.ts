// The site's files, and its WebAssembly modules. Each is downloaded and compiled once, however many players there are.

/** Tells one build of the site from another, so that a cache cannot mix them. Put here by bundle.mjs. */
declare const BUILD: string;

export type PlayerName = "kubereel-page" | "kubereel-element" | "kubereel-viewer";
export type ModuleName = PlayerName | "kubereel-engine";

export function locate(path: string): string {
  const address = new URL(path, import.meta.url);
  if (/\.(js|wasm|reel)$/.test(address.pathname) && path !== "kubereel.js") address.search = BUILD;
  return address.href;
}

let imports = 0;

/** A script under a fresh fragment is a fresh module: it has state of its own, and an earlier failure is forgotten. */
export function locateAfresh(path: string): string {
  return locate(imports++ === 0 ? path : `${path}#${imports}`);
}

async function download(name: ModuleName): Promise<WebAssembly.Module> {
  const response = await fetch(locate(`${name}_bg.wasm`));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  // Streaming needs a header that some static servers do not send.
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

const compiled = new Map<ModuleName, Promise<WebAssembly.Module>>();

export function compile(name: ModuleName): Promise<WebAssembly.Module> {
  const compiling = compiled.get(name) ?? download(name);
  compiled.set(name, compiling);
  // A download that failed is tried again by the next caller.
  compiling.catch(() => compiled.delete(name));
  return compiling;
}
