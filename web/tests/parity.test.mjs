// The engine gives one trace, whether it runs natively or as the site's wasm.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { loadEngine } from "../../bench/engine.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

test("every lesson's trace is the same natively and in wasm", async () => {
  const names = readdirSync(join(ROOT, "scenarios")).filter((name) => name.endsWith(".yaml"));
  const files = names.map((name) => join(ROOT, "scenarios", name));
  const command = ["run", "--quiet", "--example", "digest", "--", ...files];
  const native = execFileSync("cargo", command, { cwd: ROOT, encoding: "utf8" }).trimEnd().split(/\r?\n/);
  const engine = await loadEngine();
  const wasm = files.map((file) => engine.play(readFileSync(file, "utf8")).digest());
  const named = (digests) => digests.map((digest, position) => `${names[position]}: ${digest}`);
  assert.deepEqual(named(wasm), named(native));
  assert.ok(new Set(native).size > 9, "different lessons have different digests");
});
