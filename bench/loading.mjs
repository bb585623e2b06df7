// Measures what the built site weighs, and how long it takes to appear on a slow line.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DIST, SITE_PATH } from "../web/tests/server.mjs";
import { lessons, withSite } from "./site.mjs";
import { printTable, whole } from "./tables.mjs";

const SLOW_LINE = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };
const VISITS = 3;

/** @param {string} file */
const zipped = (file) => gzipSync(readFileSync(DIST + file));

/**
 * A first visit: the times at which anything, and then `selector`, is on screen.
 * @param {import("playwright-core").Browser} browser @param {string} address @param {string} selector
 */
async function visit(browser, address, selector) {
  const page = await browser.newPage();
  const tools = await page.context().newCDPSession(page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", SLOW_LINE);
  await page.goto(address, { waitUntil: "commit" });
  const shownMs = await page.waitForFunction((wanted) => document.querySelector(wanted) && performance.now(), selector);
  const paintedMs = await page.waitForFunction(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
  const times = { painted: Number(await paintedMs.jsonValue()), shown: Number(await shownMs.jsonValue()) };
  await page.close();
  return times;
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1] ?? NaN;

export function measureLoading() {
  const files = readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((file) => statSync(DIST + file).isFile());
  const bodies = new Map(files.map((file) => [SITE_PATH + file, zipped(file)]));
  return withSite([bodies, { "content-encoding": "gzip" }], async (browser, address) => {
    const galleries = [];
    const played = [];
    for (let round = 0; round < VISITS; round++) {
      galleries.push(await visit(browser, address, ".gallery"));
      played.push(await visit(browser, `${address}?scenario=deployment-rolling-update`, ".row.current"));
    }
    return {
      paintedMs: median(galleries.map(({ painted }) => painted)),
      galleryMs: median(galleries.map(({ shown }) => shown)),
      lessonMs: median(played.map(({ shown }) => shown)),
    };
  });
}

/** @param {string[]} files */
const kilobytes = (...files) => files.reduce((sum, file) => sum + zipped(file).length, 0) / 1000;

/** @param {string} name */
const module = (name) => [`kubereel-${name}.js`, `kubereel-${name}_bg.wasm`];

/** Returns that of an embedded lesson. */
export function measureSizes() {
  const heaviest = Math.max(...lessons().map((name) => kilobytes(`scenarios/${name}.yaml`, `reels/${name}.reel`)));
  const embedded = heaviest + kilobytes("kubereel.js", ...module("viewer"));
  printTable(["Download, gzip", "kB"], [
    ["The element with the heaviest lesson", whole(embedded)],
    ["The page with the heaviest lesson", whole(heaviest + kilobytes("index.html", "page.js", "page.css", ...module("page")))],
    ["The element that can edit, when it is needed", whole(kilobytes(...module("element")))],
    ["The engine, when it is needed", whole(kilobytes("worker.js", ...module("engine")))],
    ["The editor, when it is opened", whole(kilobytes("editor.js"))],
  ]);
  return embedded;
}
