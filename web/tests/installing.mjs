// Installs kubereel outside the checkout, as a user would, and tries what arrives.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertPlays } from "./embedded.mjs";
import { assertNoProblems, open, serve } from "./harness.mjs";
import { ROOT, TARGET, run, scratch, serveFolder } from "./programs.mjs";

// Dependencies are compiled once for all runs. Not in the checkout's own folders, where cargo would take a copy of the
// sources for the original.
const env = { CARGO_TARGET_DIR: join(TARGET, "installed") };

const TYPESCRIPT = `import type {} from "kubereel";
const player = document.querySelector("kube-reel");
export const position: number | undefined = player?.position;
player?.seek(3);
`;

/** `source` is what follows `cargo install`. */
export function assertCommandInstalls(source) {
  const cwd = scratch();
  run("cargo", ["install", "--debug", "--locked", "--root", cwd, ...source], { cwd, env });
  const transcript = run(join(cwd, "bin/kubereel"), ["run", "cascade-foreground"], { cwd });
  assert.match(transcript, /garbage collector deletes ConfigMap/);
}

/** `source` is what follows `npm install`. Returns the names of the package's files. */
export async function assertElementInstalls(source) {
  const cwd = scratch();
  const installed = join(cwd, "node_modules/kubereel");
  writeFileSync(join(cwd, "package.json"), `{"private": true, "type": "module"}`);
  run("npm", ["install", "--no-audit", source], { cwd, env });
  assert.deepEqual(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith(".")), ["kubereel"]);

  // As server-side rendering and a type checker meet it.
  run(process.execPath, ["--input-type=module", "--eval", `import "kubereel";`], { cwd });
  writeFileSync(join(cwd, "use.ts"), TYPESCRIPT);
  run(join(ROOT, "node_modules/.bin/tsc"), ["--noEmit", "--strict", "--module", "nodenext", "use.ts"], { cwd });

  serveFolder("/installed/kubereel/", join(installed, "dist"));
  serve(
    "/installed/index.html",
    `<!doctype html><script type="module" src="kubereel/kubereel.js"></script>
    <kube-reel scenario="cascade-foreground"></kube-reel>`,
  );
  const article = await open("/installed/");
  await assertPlays(article, "kubectl create configmap parent");
  assertNoProblems(article);
  const page = await open("/installed/kubereel/?scenario=cascade-foreground");
  await page.getByText("kubectl create configmap parent").first().waitFor();
  assertNoProblems(page);
  return readdirSync(installed, { recursive: true }).sort();
}
