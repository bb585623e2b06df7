// A short run in Firefox and in WebKit: play, edit, type a command, embed. The other tests use Chromium alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { Key } from "selenium-webdriver";
import { startFirefox, startWebKit } from "./drivers.mjs";
import { Reader } from "./reader.mjs";
import { DIST, SITE_PATH, startServer } from "./server.mjs";

const LESSON = "cascade-background";
const READY_PODS = '.card[data-kind="Pod"].good';
const WITNESS = '<script src="/witness.js"></script>';
const BROWSERS = [
  { name: "Firefox", start: startFirefox },
  { name: "WebKit", start: startWebKit, skip: process.platform !== "linux" && "skipped: WebKitGTK runs only on Linux" },
];

const extras = new Map([
  ["/witness.js", readFileSync(new URL("witness.js", import.meta.url), "utf8")],
  [`${SITE_PATH}index.html`, readFileSync(join(DIST, "index.html"), "utf8").replace("</title>", `</title>${WITNESS}`)],
]);
const servers = [];
after(() => servers.forEach((server) => server.close()));

async function startOrigin(headers) {
  const server = await startServer(extras, headers);
  servers.push(server);
  return `http://127.0.0.1:${server.address().port}`;
}

const policy = (sources) => ({ "content-security-policy": `default-src ${sources}; script-src ${sources} 'wasm-unsafe-eval'` });
const plain = await startOrigin({});
const shared = await startOrigin({ "access-control-allow-origin": "*" });
const strict = await startOrigin(policy("'self'"));
const withoutBlobs = await startOrigin(policy(`'self' ${shared}`));

/** Opens an article at `origin` that takes kubereel's files from `files`. */
async function openArticle(driver, origin, files) {
  const script = `<script type="module" src="${files}${SITE_PATH}kubereel.js"></script>`;
  extras.set("/post.html", `<!doctype html><html lang="en">${WITNESS}${script}<kube-reel scenario="${LESSON}"></kube-reel>`);
  await driver.get(`${origin}/post.html`);
  return new Reader(driver);
}

async function playToTheEnd(reader) {
  await reader.click('[aria-label="Speed"] [value="16"]');
  await reader.click('.play[aria-label="Play"]');
  await reader.find(".count", /^(\d\d+) \/ \1$/);
}

async function editReplicas(reader) {
  await reader.click(".cm-line", /replicas: 2/);
  await reader.press(Key.END, Key.BACK_SPACE, "5");
  await reader.count(READY_PODS, 5);
}

async function typeCommand(reader) {
  const terminal = await reader.find('[aria-label="Terminal"]');
  await terminal.sendKeys("kubectl create ns mine", Key.ENTER);
  await reader.find(".steps, .answer", /namespace\/mine created/);
}

async function editElement(reader) {
  await reader.click(".tab", /Edit YAML/);
  await editReplicas(reader);
}

/** The result alone would not show it, because the engine falls back to the page's thread. */
async function assertWorkerAnswered(reader) {
  const { problems, workerReplies } = await reader.witness();
  assert.deepEqual(problems, []);
  assert.ok(workerReplies > 0, "no Worker has answered");
}

for (const { name, start, skip } of BROWSERS) {
  describe(name, { skip }, () => {
    let driver;
    before(async () => {
      driver = await start();
      await driver.manage().window().setRect({ width: 1440, height: 1000 });
    });
    after(() => driver?.quit());

    test("the page runs an edit, plays it and takes a command, with the engine in a Worker", async (context) => {
      context.diagnostic(`${name} ${(await driver.getCapabilities()).getBrowserVersion()}`);
      await driver.get(`${plain}${SITE_PATH}?scenario=${LESSON}&start=0`);
      const reader = new Reader(driver);
      await reader.click(".panels button", /YAML/);
      await reader.click(".panels button", /Terminal/);
      await editReplicas(reader);
      await playToTheEnd(reader);
      await typeCommand(reader);
      await assertWorkerAnswered(reader);
    });

    test("the element does the same under a strict security policy", async () => {
      const reader = await openArticle(driver, strict, strict);
      await editElement(reader);
      await playToTheEnd(reader);
      await typeCommand(reader);
      await assertWorkerAnswered(reader);
    });

    test("the element has a Worker when its files are on another origin", async () => {
      const reader = await openArticle(driver, plain, shared);
      await editElement(reader);
      await assertWorkerAnswered(reader);
    });

    test("the engine runs on the page's thread when the policy refuses that Worker", async () => {
      const reader = await openArticle(driver, withoutBlobs, shared);
      await editElement(reader);
      assert.deepEqual(await reader.witness(), { problems: ["refused: worker-src"], workerReplies: 0 });
    });
  });
}
