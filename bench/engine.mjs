// Loads the built site's wasm into Node.js.

import { readFile } from "node:fs/promises";

const DIST = new URL("../dist/", import.meta.url);

/**
 * @typedef {object} Reel
 * @property {() => string} errors
 * @property {() => number} writes
 * @property {() => number} messages
 * @property {(position: number) => number} cards
 * @property {() => string} digest
 * @property {() => void} free
 *
 * @typedef {{ advance(): Reel | undefined, finish(): Reel }} Story
 * @typedef {{ advance(): boolean, finish(): Story }} Runner
 * @typedef {{ start(scenario: string): Runner, play(scenario: string): Reel, memoryBytes(): number }} Engine
 */

/** @returns {Promise<Engine>} */
export async function loadEngine() {
  // The glue is a module, which Node.js would not tell from its name.
  const source = await readFile(new URL("kubereel-web.js", DIST));
  const glue = await import(`data:text/javascript;base64,${source.toString("base64")}`);
  const { memory } = glue.initSync({ module: await readFile(new URL("kubereel-web_bg.wasm", DIST)) });
  return {
    start: (scenario) => new glue.HeadlessRunner(scenario),
    play: (scenario) => new glue.HeadlessRunner(scenario).finish().finish(),
    memoryBytes: () => memory.buffer.byteLength,
  };
}
