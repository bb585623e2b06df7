// The crate and the npm package, built from this checkout and installed outside it.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertCommandInstalls, assertElementInstalls } from "./installing.mjs";
import { ROOT, run, scratch } from "./programs.mjs";

// One version for both.
const { version } = JSON.parse(readFileSync(join(ROOT, "package.json")));

test("the command line installs from the packaged crate", () => {
  const folder = scratch();
  run("cargo", ["package", "--package", "kubereel", "--allow-dirty", "--no-verify", "--target-dir", folder]);
  // With the present time on each file, or cargo would take an earlier build for current.
  run("tar", ["-xmf", `package/kubereel-${version}.crate`], { cwd: folder });
  assertCommandInstalls(["--path", join(folder, `kubereel-${version}`)]);
});

test("the element installs from the npm package", async () => {
  // The site is built already, so this copy lacks the script that would build it again.
  const folder = scratch();
  for (const name of ["package.json", "README.md", "LICENSE", ".gitignore", "dist", "docs"]) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true, dereference: true });
  }
  run("npm", ["pkg", "delete", "scripts.prepare"], { cwd: folder });
  run("npm", ["pack"], { cwd: folder });
  const files = await assertElementInstalls(join(folder, `kubereel-${version}.tgz`));
  assert.deepEqual(files.filter((name) => !name.startsWith("dist")), ["LICENSE", "README.md", "package.json"]);
});
