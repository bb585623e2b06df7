// @ts-check
// Plays every lesson with the engine that the site ships. Saves each run, so that it can be watched without that download, and its picture.

import { mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

/**
 * @typedef {object} Engine
 * @property {(options: { module: Uint8Array }) => void} initSync
 * @property {(name: string, text: string) => Uint8Array | undefined} playAhead
 * @property {(text: string, isDark: boolean) => string | undefined} thumbnail
 */

/**
 * @param {string} site the folder that holds the wasm and `scenarios/`
 * @returns {Promise<string[]>} the lessons that now have their files in `reels/` and `pictures/`
 */
export async function preplayLessons(site) {
  // As data, because nothing in that folder tells Node.js that the glue is a module.
  const glue = await readFile(join(site, "kubereel-engine.js"), "base64");
  /** @type {Engine} */
  const engine = await import(`data:text/javascript;base64,${glue}`);
  engine.initSync({ module: await readFile(join(site, "kubereel-engine_bg.wasm")) });
  for (const folder of ["reels", "pictures"]) await mkdir(join(site, folder), { recursive: true });
  const lessons = [];
  for (const file of (await readdir(join(site, "scenarios"))).filter((name) => name.endsWith(".yaml")).sort()) {
    const [name, text] = [file.slice(0, -".yaml".length), await readFile(join(site, "scenarios", file), "utf8")];
    const reel = engine.playAhead(file, text);
    if (!reel) continue;
    await writeFile(join(site, "reels", `${name}.reel`), reel);
    for (const theme of ["light", "dark"]) {
      await writeFile(join(site, "pictures", `${name}.${theme}.svg`), engine.thumbnail(text, theme === "dark") ?? "");
    }
    lessons.push(name);
  }
  return lessons;
}
