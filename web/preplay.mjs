// @ts-check
// Plays every lesson with the engine that the site ships, and saves the runs for the viewer.

import { mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

/**
 * @param {string} site the folder that holds the wasm and `scenarios/`
 * @returns {Promise<string[]>} the lessons that now have a file in `reels/`
 */
export async function preplayLessons(site) {
  // As data, because nothing in that folder tells Node.js that the glue is a module.
  const glue = await readFile(join(site, "kubereel-web.js"), "base64");
  /** @type {{ initSync(options: { module: Uint8Array }): void, preplay(lesson: string): Uint8Array | undefined }} */
  const engine = await import(`data:text/javascript;base64,${glue}`);
  engine.initSync({ module: await readFile(join(site, "kubereel-web_bg.wasm")) });
  await mkdir(join(site, "reels"), { recursive: true });
  const lessons = [];
  for (const file of (await readdir(join(site, "scenarios"))).filter((name) => name.endsWith(".yaml")).sort()) {
    const [name, reel] = [file.slice(0, -".yaml".length), engine.preplay(await readFile(join(site, "scenarios", file), "utf8"))];
    if (!reel) continue;
    await writeFile(join(site, "reels", `${name}.reel`), reel);
    lessons.push(name);
  }
  return lessons;
}
