// Starts the Chromium that is installed.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.KUBEREEL_CHROMIUM || candidates.find((path) => existsSync(path));
  assert.ok(found, "install Chromium, or set KUBEREEL_CHROMIUM to its executable");
  return found;
}

export const launchChromium = () => chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
