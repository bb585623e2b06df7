// Loads the built site's engine into Node.js.

import { readFile } from "node:fs/promises";

const DIST = new URL("../dist/", import.meta.url);

/**
 * @typedef {object} Run
 * @property {() => string} errors
 * @property {() => number} writes
 * @property {() => string} digest
 * @property {() => void} free
 *
 * @typedef {{ play(scenario: string): Run, memoryBytes(): number }} Engine
 */

/** @returns {Promise<Engine>} */
export async function loadEngine() {
  // The glue is a module, which Node.js would not tell from its name.
  const source = await readFile(new URL("kubereel-engine.js", DIST));
  const glue = await import(`data:text/javascript;base64,${source.toString("base64")}`);
  const { memory } = glue.initSync({ module: await readFile(new URL("kubereel-engine_bg.wasm", DIST)) });
  return {
    play: (scenario) => new glue.Run(scenario),
    memoryBytes: () => memory.buffer.byteLength,
  };
}
