// Loads the engine, or the viewer that lacks it. Each module is compiled once, and each caller gets an instance of its own, so faults stay apart.

import type { Editor } from "./editor";

/** Tells one build of the site from another, so that a cache cannot mix them. Put here by bundle.mjs. */
declare const BUILD: string;

export type Edition = "kubereel-web" | "kubereel-viewer";
export type News = "ready" | "step" | "ended" | "error" | "ran" | "outgrown" | "crashed";
export type Report = (news: News, position: number, length: number, text: string) => void;

/** What the Rust side asks of JavaScript. */
export interface Host {
  locate(path: string): string;
  createEditor(parent: HTMLElement, onChange: (id: string, text: string) => void): Promise<Editor>;
  report: Report;
}

/** See `web/src/entry.rs`. */
export interface Mounted {
  open(attribute: string, value: string): void;
  configure(attribute: string, value: string | undefined): void;
  speak(tag: string): void;
  paint(isDark: boolean): void;
  suspend(isSuspended: boolean): void;
  play(isPlaying: boolean): void;
  seek(moment: number): void;
  run(command: string): void;
  place(): Float32Array;
  resume(place: Float32Array): void;
  clear(): void;
}

export interface Engine {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  mountPage(root: Element, host: Host): Mounted;
  mountElement(root: Element, host: Host): Mounted;
}

function locate(path: string): string {
  const address = new URL(path, import.meta.url);
  if (/\.(js|wasm|reel)$/.test(address.pathname) && path !== "kubereel.js") address.search = BUILD;
  return address.href;
}

export function hostFor(report: Report): Host {
  return {
    locate,
    report,
    async createEditor(parent, onChange) {
      const editor = (await import(locate("editor.js"))) as typeof import("./editor");
      return editor.createEditor(parent, onChange);
    },
  };
}

const compiled = new Map<Edition, Promise<WebAssembly.Module>>();
let instances = 0;

export function isRequested(edition: Edition): boolean {
  return compiled.has(edition);
}

async function compile(edition: Edition): Promise<WebAssembly.Module> {
  const response = await fetch(locate(`${edition}_bg.wasm`));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  // Streaming needs a header that some static servers do not send.
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

export async function startEngine(edition: Edition): Promise<Engine> {
  const compiling = compiled.get(edition) ?? compile(edition);
  compiled.set(edition, compiling);
  // A download that failed is tried again by the next caller.
  compiling.catch(() => compiled.delete(edition));
  // The glue keeps its instance in module state, and a fresh fragment makes a fresh module.
  const glue = import(locate(`${edition}.js#${instances++}`)) as Promise<Engine>;
  const [engine, module] = await Promise.all([glue, compiling]);
  await engine.default({ module_or_path: module });
  return engine;
}

/** In both languages, since the words of the interface are in the engine that failed. */
export function failureOf(cause: unknown): HTMLElement {
  const message = document.createElement("p");
  message.className = "placeholder failure";
  message.role = "alert";
  message.textContent = `kubereel has stopped · 无法运行: ${cause instanceof Error ? cause.message : String(cause)}`;
  return message;
}
