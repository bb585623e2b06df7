// Starts the full page.

interface Glue {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  mount(root: Element): void;
}

const beside = (name: string): string => new URL(name, import.meta.url).href;

const module = await WebAssembly.compileStreaming(fetch(beside("kubereel-web_bg.wasm")));
const glue = (await import(beside("kubereel-web.js"))) as Glue;
await glue.default({ module_or_path: module });
glue.mount(document.body);
