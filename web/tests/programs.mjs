// Runs other programs for a test, and serves what they build.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { serve } from "./harness.mjs";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");

/** Its standard output. `options` go to `spawnSync`, and their `env` adds to ours. `kubereel` is on its PATH. */
export function run(program, words, options = {}) {
  const env = { ...process.env, PATH: join(TARGET, "debug") + delimiter + process.env.PATH, ...options.env };
  const { error, status, stdout, stderr } = spawnSync(program, words, {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: Infinity,
    ...options,
    env,
  });
  assert.equal(status, 0, `${program} ${words.join(" ")}\n${error?.message ?? stdout + stderr}`);
  return stdout;
}

export function kubereel(words, input = "") {
  const program = join(TARGET, "debug/kubereel");
  assert.ok(existsSync(program), "there is no command line to test: run `cargo build`");
  return run(program, words, { input });
}

const folders = [];
after(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** An empty folder outside the checkout, which goes when the tests end. */
export function scratch() {
  folders.push(mkdtempSync(join(tmpdir(), "kubereel-")));
  return folders.at(-1);
}

/** `path` begins and ends with a slash. */
export function serveFolder(path, folder) {
  for (const name of readdirSync(folder, { recursive: true })) {
    if (statSync(join(folder, name)).isFile()) serve(path + name, readFileSync(join(folder, name)));
  }
}

/** What `npm install` would put into a project. packages.test.mjs tries the real one. */
export function installPackage(project) {
  const filter = (path) => path !== join(ROOT, "dist/article");
  for (const name of ["package.json", "dist"]) {
    cpSync(join(ROOT, name), join(project, "node_modules/kubereel", name), { recursive: true, dereference: true, filter });
  }
}
