// Starts the Chromium that is installed.

import { chromium } from "playwright-core";
import { findProgram } from "./installed.mjs";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function launchChromium() {
  return chromium.launch({ executablePath: findProgram("KUBEREEL_CHROMIUM", BROWSERS), args: ["--disable-gpu", "--disable-quic"] });
}
