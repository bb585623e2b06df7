// Opens the built site in a real Chromium. A test file gets one server and one browser; a test's pages close with it.
// Paths are relative to the site, or to the server's root if they start with a slash.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { launchChromium } from "./chromium.mjs";
import { DIST, SITE_PATH, fileOf, startServer } from "./server.mjs";

export { SITE_PATH };

assert.ok(existsSync(join(DIST, "index.html")), "there is no site to test: run `cargo xtask dist`");

const browser = await launchChromium();
const extras = new Map();
const server = await startServer(extras);
const site = new URL(SITE_PATH, `http://127.0.0.1:${server.address().port}`);
const problemsByContext = new WeakMap();

afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(async () => {
  await browser.close();
  server.close();
});

/** Serves `body` at `path` from now on, with the type that its extension implies. */
export function serve(path, body) {
  extras.set(fileOf(new URL(path, site)), body);
}

/** Opens `path` in a fresh profile and returns Playwright's page.
 * `initScript` runs before the page's own, and `options` go to `browser.newContext`.
 * The reader has left all panels open, unless `isNew`. */
export async function open(path = "", { initScript, isNew = false, ...options } = {}) {
  const localStorage = isNew ? [] : [{ name: "kubereel.panels", value: "editor terminal inspector" }];
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    colorScheme: "light",
    locale: "en-US",
    storageState: { cookies: [], origins: [{ origin: site.origin, localStorage }] },
    ...options,
  });
  const problems = [];
  problemsByContext.set(context, problems);
  await context.route(
    (url) => url.protocol.startsWith("http") && url.origin !== site.origin,
    (route) => {
      problems.push(`request to another host: ${route.request().url()}`);
      return route.abort();
    },
  );
  if (initScript) await context.addInitScript(initScript);
  return openIn(context, path);
}

/** Opens another tab of the same profile. */
export async function openIn(context, path) {
  const [page, problems] = [await context.newPage(), problemsByContext.get(context)];
  page.on("pageerror", (error) => problems.push(`page error: ${error.stack || error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(`console error: ${message.text()}`);
  });
  page.on("requestfailed", (request) => {
    // The page fetches the engine while it is idle, and a reload ends that.
    if (request.failure()?.errorText === "net::ERR_ABORTED") return;
    problems.push(`request failed: ${request.url()} (${request.failure()?.errorText})`);
  });
  page.on("response", (response) => {
    if (response.status() >= 400) problems.push(`request failed: ${response.url()} (${response.status()})`);
  });
  await page.goto(new URL(path, site).href);
  return page;
}

/** The page's console errors, uncaught errors, failed requests and requests to other hosts so far. */
export function problemsOf(page) {
  return [...problemsByContext.get(page.context())];
}

export function assertNoProblems(page) {
  assert.deepEqual(problemsOf(page), []);
}
