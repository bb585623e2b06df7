// Loads the engine. The module is compiled once, and each caller gets an instance of its own, so faults stay apart.

import type { Editor } from "./editor";

export type News = "ready" | "step" | "ended" | "error" | "ran" | "crashed";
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
  destroy(): void;
}

export interface Engine {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  mountPage(root: Element, host: Host): Mounted;
  mountElement(root: Element, host: Host): Mounted;
}

function locate(path: string): string {
  return new URL(path, import.meta.url).href;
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

let compiled: Promise<WebAssembly.Module> | undefined;
let instances = 0;
/** A browser never frees a module, and so never its instance: those that are done wait here for the next caller. */
const idle: Engine[] = [];

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(locate("kubereel-web_bg.wasm"));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  // Streaming needs a header that some static servers do not send.
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

export async function takeEngine(): Promise<Engine> {
  const used = idle.pop();
  if (used) return used;
  // A download that failed is tried again by the next caller.
  compiled ??= compile().catch((cause: unknown) => {
    compiled = undefined;
    throw cause;
  });
  // The glue keeps its instance in module state, and a fresh fragment makes a fresh module.
  const glue = import(locate(`kubereel-web.js#${instances++}`)) as Promise<Engine>;
  const [engine, module] = await Promise.all([glue, compiled]);
  await engine.default({ module_or_path: module });
  return engine;
}

export function returnEngine(engine: Engine): void {
  idle.push(engine);
}

/** In both languages, since the words of the interface are in the engine that failed. */
export function failureOf(cause: unknown): HTMLElement {
  const message = document.createElement("p");
  message.className = "placeholder failure";
  message.role = "alert";
  message.textContent = `kubereel has stopped · 无法运行: ${cause instanceof Error ? cause.message : String(cause)}`;
  return message;
}
