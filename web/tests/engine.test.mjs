// The engine in its Worker, and what the player does when that or a download fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SITE_PATH, assertNoProblems, open, serve } from "./harness.mjs";
import { article, cards, openLesson, press, progress, retype, until } from "./player.mjs";

const TAG = `<kube-reel scenario="cascade-orphan"></kube-reel>`;
const WITH_PICTURE = TAG.replace("><", `><svg id="picture" width="300" height="200"></svg><`);

/** Fails every request for a file, until the returned function is called. */
async function cutOff(page, file) {
  const matches = (url) => url.pathname.endsWith(file);
  await page.route(matches, (route) => route.abort());
  return () => page.unroute(matches);
}

test("Cancel ends the Worker, and the next run gets another", async () => {
  const page = await openLesson("deployment-rolling-update");
  await retype(page, "replicas: 3", "replicas: 25000");
  await page.getByText(/Running step 1: \d+ writes/).waitFor();
  const [worker] = page.workers();
  await Promise.all([new Promise((resolve) => worker.once("close", resolve)), press(page, "Cancel")]);
  await retype(page, "replicas: 25000", "replicas: 4");
  await until(cards(page, "Pod", ".good"), 4);
  assert.equal(page.workers().length, 1);
  assertNoProblems(page);
});

test("a fault in the engine leaves the last run on screen, and Retry plays the edit", async () => {
  const page = await openLesson("cascade-background");
  await retype(page, "replicas: 2", "replicas: 3");
  await until(cards(page, "Pod", ".good"), 3);
  await page.workers()[0].evaluate(() => {
    globalThis.postMessage = () => {
      throw new Error("out of luck");
    };
  });
  await retype(page, "replicas: 3", "replicas: 4");
  await page.getByRole("alert").getByText(/The engine has stopped.*out of luck/).waitFor();
  assert.equal(await cards(page, "Pod", ".good").count(), 3);
  await press(page, "Retry");
  await until(cards(page, "Pod", ".good"), 4);
});

test("where a page allows no Worker, the engine runs on its thread", async () => {
  const head = `<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">`;
  const page = await article(`<kube-reel start="end" source="steps: [kubectl run tea --image=nginx]"></kube-reel>`, { head });
  await until(cards(page, "Pod", ".good"), 1);
  await page.locator("kube-reel").evaluate((element) => element.run("kubectl run cake --image=nginx"));
  await page.locator("kube-reel").evaluate((element) => element.seek(element.length));
  await until(cards(page, "Pod", ".good"), 2);
  assert.equal(page.workers().length, 0);
});

test("ten elements that need the engine share one download of it", async () => {
  const tag = `<kube-reel style="height: 200px" source="steps: [sleep 1]"></kube-reel>`;
  const page = await article(tag.repeat(10), { viewport: { width: 900, height: 2400 } });
  await until(page.locator(".count"), 10);
  const names = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  assert.equal(names.filter((name) => name.includes("engine_bg.wasm")).length, 1);
  assertNoProblems(page);
});

test("an element keeps its run when the engine cannot be fetched, and offers Retry", async () => {
  const page = await article(TAG.replace(">", ' start="end">'));
  const before = await progress(page);
  const restore = await cutOff(page, "engine_bg.wasm");
  await assert.rejects(page.locator("kube-reel").evaluate((it) => it.run("kubectl run tea --image=nginx")), /engine has stopped/);
  assert.deepEqual(await progress(page), before);
  await restore();
  await press(page, "Retry");
  await page.locator(".row", { hasText: "kubectl run tea" }).waitFor();
});

test("an element keeps its children when the player or the scenario cannot be fetched, and offers Retry", async () => {
  serve("/late.html", `<!doctype html>${WITH_PICTURE}`);
  for (const file of ["viewer_bg.wasm", "kubereel-viewer.js", "cascade-orphan.yaml"]) {
    const page = await open("/late.html");
    const restore = await cutOff(page, file);
    await page.addScriptTag({ url: `${SITE_PATH}kubereel.js`, type: "module" });
    await page.getByRole("alert").waitFor();
    assert.ok(await page.locator("#picture").isVisible(), file);
    await restore();
    await page.getByRole("button", { name: "Retry" }).click();
    await page.locator(".count").waitFor();
    assert.ok(await page.locator("#picture").isHidden(), file);
  }
});

test("the page shows its name before any script has run", async () => {
  const page = await open("", { javaScriptEnabled: false });
  assert.ok(await page.getByRole("heading", { name: "kubereel" }).isVisible());
});
