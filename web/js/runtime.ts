// Loads the engine. The module is compiled once, and each caller gets an instance of its own, so faults stay apart.

import type { Editor } from "./editor";

/** What the Rust side asks of JavaScript. */
export interface Host {
  locate(path: string): string;
  createEditor(parent: HTMLElement, onChange: (id: string, text: string) => void): Promise<Editor>;
}

export interface Mounted {
  destroy(): void;
}

export interface Engine {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  mountPage(root: Element, host: Host): Mounted;
  mountElement(root: Element, host: Host, scenario: string, language: string): Mounted;
}

export const host: Host = {
  locate: (path) => new URL(path, import.meta.url).href,
  async createEditor(parent, onChange) {
    const editor = (await import(host.locate("editor.js"))) as typeof import("./editor");
    return editor.createEditor(parent, onChange);
  },
};

let compiled: Promise<WebAssembly.Module> | undefined;
let instances = 0;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(host.locate("kubereel-web_bg.wasm"));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  // Streaming needs a header that some static servers do not send.
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

export async function startEngine(): Promise<Engine> {
  compiled ??= compile();
  // The glue keeps its instance in module state, and a fresh fragment makes a fresh module.
  const glue = import(host.locate(`kubereel-web.js#${instances++}`)) as Promise<Engine>;
  const [engine, module] = await Promise.all([glue, compiled]);
  await engine.default({ module_or_path: module });
  return engine;
}

export function showFailure(root: Element, cause: unknown): void {
  const message = document.createElement("p");
  message.className = "placeholder failure";
  message.role = "alert";
  message.textContent = `kubereel could not start · 无法启动: ${cause instanceof Error ? cause.message : String(cause)}`;
  root.replaceChildren(message);
}
