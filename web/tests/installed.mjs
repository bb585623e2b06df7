// Finds the browsers and drivers that are installed. Nothing is downloaded.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * @param {string} setting an environment variable, which wins over the PATH
 * @param {string[]} names
 */
export function findProgram(setting, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] || candidates.find((path) => existsSync(path));
  assert.ok(found, `install ${names[0]}, or set ${setting} to its executable`);
  return found;
}
