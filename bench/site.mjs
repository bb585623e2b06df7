// The built site, served on loopback and opened in Chromium.

import { readdirSync } from "node:fs";
import { launchChromium } from "../web/tests/chromium.mjs";
import { DIST, SITE_PATH, startServer } from "../web/tests/server.mjs";

export const lessons = () => readdirSync(`${DIST}scenarios`).map((file) => file.replace(".yaml", ""));

/**
 * @template Result
 * @param {Parameters<typeof startServer>} serving
 * @param {(browser: import("playwright-core").Browser, address: string) => Promise<Result>} use
 */
export async function withSite(serving, use) {
  const [server, browser] = [await startServer(...serving), await launchChromium()];
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  try {
    return await use(browser, `http://127.0.0.1:${port}${SITE_PATH}`);
  } finally {
    await browser.close();
    server.close();
  }
}
