// Installs the last commit from a git URL. That builds the wasm anew, so only `cargo xtask packages` runs it.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertCommandInstalls, assertElementInstalls } from "./installing.mjs";
import { ROOT, run, scratch } from "./programs.mjs";

const clone = join(scratch(), "kubereel.git");
run("git", ["clone", "--bare", ROOT, clone]);
const url = pathToFileURL(clone).href;

test("the command line installs from a git URL", () => {
  assertCommandInstalls(["--git", url, "kubereel"]);
});

test("the element installs from a git URL, with the files that `npm pack` builds", async () => {
  const folder = scratch();
  run("npm", ["pack", "--pack-destination", folder]);
  const packed = await assertElementInstalls(join(folder, readdirSync(folder)[0]));
  assert.deepEqual(await assertElementInstalls(`git+${url}`), packed);
});
