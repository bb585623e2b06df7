// The <kube-reel> element in a plain page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SITE_PATH, assertNoProblems, open, serve } from "./harness.mjs";
import { cards, playToTheEnd, progress, retype, until } from "./player.mjs";

async function article(body) {
  serve("/blog/post.html", `<!doctype html><script type="module" src="${SITE_PATH}kubereel.js"></script>${body}`);
  return open("/blog/post.html");
}

const fetched = (page, name) =>
  page.evaluate((name) => performance.getEntriesByType("resource").filter((it) => it.name.includes(name)).length, name);

test("a lesson plays, and the editor is fetched only when it is opened", async () => {
  const page = await article(`<kube-reel scenario="cascade-orphan"></kube-reel>`);
  await playToTheEnd(page);
  await until(cards(page, "Pod", ".good"), 2);
  assert.equal(await fetched(page, "editor.js"), 0);
  await page.getByRole("button", { name: "Edit YAML" }).click();
  await retype(page, "replicas: 2", "replicas: 3");
  await until(cards(page, "Pod", ".good"), 3);
  assertNoProblems(page);
});

test("two share one download, and keep their own place, language and keys", async () => {
  const page = await article(`<kube-reel scenario="cascade-orphan"></kube-reel>
    <div lang="zh-CN"><kube-reel scenario="statefulset-create"></kube-reel></div>
    <script>addEventListener("keydown", () => { document.title = "hotkey"; })</script>`);
  const [first, second] = [0, 1].map((position) => page.locator("kube-reel").nth(position));
  await second.getByRole("button", { name: "下一条消息" }).click();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([(await progress(first))[0], (await progress(second))[0]], [1, 3]);
  assert.equal(await page.title(), "");
  assert.equal(await fetched(page, ".wasm"), 1);
  assertNoProblems(page);
});

test("a new scenario attribute is followed, and a missing scenario is named in place", async () => {
  const page = await article(`<kube-reel scenario="nothing"></kube-reel>`);
  assert.match(await page.getByRole("alert").textContent(), /nothing\.yaml could not be loaded/);
  await page.locator("kube-reel").evaluate((element) => element.setAttribute("scenario", "owner-missing"));
  await page.locator(".row.current", { hasText: "ghost.yaml" }).waitFor();
});
