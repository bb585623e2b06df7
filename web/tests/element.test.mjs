// What an author can do with the <kube-reel> element.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems, open, serve } from "./harness.mjs";
import { HURRY, article, cards, playToTheEnd, progress, retype, until } from "./player.mjs";

const ONE_POD = "steps: [kubectl run tea --image=nginx]";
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

test("a new scenario attribute is followed, and a missing scenario is named in place", async () => {
  const page = await article(`<kube-reel scenario="nothing"></kube-reel>`);
  assert.match(await page.getByRole("alert").textContent(), /nothing\.yaml could not be loaded/);
  await page.locator("kube-reel").evaluate((element) => element.setAttribute("scenario", "owner-missing"));
  await page.locator(".row.current", { hasText: "ghost.yaml" }).waitFor();
});

test("a scenario comes from src, from an attribute, or indented in a script, as does a plain manifest", async () => {
  serve("/blog/mine.yaml", ONE_POD);
  const page = await article(
    `<kube-reel src="mine.yaml" lang="zh-CN" view="owners" start="end"></kube-reel>
    <kube-reel source="${ONE_POD}" view="nodes" start="end" detail="writes"></kube-reel>
    <kube-reel start="end"><script type="application/yaml">
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: held}
      data: {tag: "<\\/script>"}
    </script></kube-reel>`,
    { viewport: { width: 1000, height: 1800 } },
  );
  const [first, second, third] = await page.locator("kube-reel").all();
  await cards(first, "Pod").getByText("就绪").waitFor();
  assert.equal(await first.locator(".sequence").isVisible(), false);
  await second.locator(".node .pod").waitFor();
  assert.ok((await progress(second))[1] > (await progress(first))[1]);
  await cards(third, "ConfigMap").waitFor();
  await third.getByRole("button", { name: "Edit YAML" }).click();
  await third.getByText('data: {tag: "</script>"}').waitFor();
  assertNoProblems(page);
});

test("the methods work before and after ready, and the events tell what happens", async () => {
  const page = await article("", { initScript: HURRY });
  const heard = await page.evaluate(async (source) => {
    await customElements.whenDefined("kube-reel");
    const [element, heard] = [document.createElement("kube-reel"), {}];
    const next = (name) => new Promise((resolve) => element.addEventListener(name, ({ detail }) => resolve(detail), { once: true }));
    element.setAttribute("source", source);
    heard.before = element.length;
    element.seek(2);
    document.body.append(element);
    [heard.ready, heard.step] = await Promise.all([next("ready"), next("step")]);
    element.seek(999);
    heard.last = element.position;
    element.seek(-1);
    element.play();
    heard.ended = await next("ended");
    void element.run("kubectl run cake --image=nginx");
    await element.run("kubectl get pods");
    element.pause();
    heard.after = element.length;
    return heard;
  }, ONE_POD);
  const { length } = heard.ready;
  assert.deepEqual([heard.before, heard.ready.position, heard.step.position, heard.last], [0, 0, 2, length - 1]);
  assert.match(heard.step.narration, /Pod tea/);
  assert.deepEqual(heard.ended, { position: length - 1, length });
  assert.ok(heard.after > length);
  assert.match(await page.locator(".row.current").textContent(), /cake +1\/1.*tea +1\/1/);
  assertNoProblems(page);
});

test("autoplay starts by itself and loop starts again, but not for a reader who wants no motion", async () => {
  const tag = `<kube-reel source="${ONE_POD}" autoplay loop></kube-reel>`;
  const count = `<script>ends = 0; addEventListener("ended", () => ends++, true)</script>`;
  await (await article(count + tag, { initScript: HURRY })).waitForFunction("ends >= 2");
  const still = await article(tag, { reducedMotion: "reduce" });
  await still.getByRole("button", { name: "Play", exact: true }).waitFor();
});

test("a missing, broken or absent source, and a bad attribute, are named in place and in an event", async () => {
  serve("/blog/broken.yaml", "steps:\n  - run: [");
  serve("/blog/page.yaml", "<!doctype html>");
  const tags = ['src="missing.yaml"', 'src="broken.yaml"', 'src="page.yaml"', "", `source="${ONE_POD}" view="sideways"`];
  const page = await article(
    `<script>addEventListener("error", ({ target, detail }) => { target.dataset.error = detail.message; }, true)</script>
    ${tags.map((attributes) => `<kube-reel ${attributes} style="height: 300px"></kube-reel>`).join("")}`,
    { viewport: { width: 1000, height: 1800 } },
  );
  const causes = [/missing\.yaml could not be loaded.*404/, /broken\.yaml:2/, /web page instead of YAML/, /nothing to play/, /view="sideways" is ignored/];
  for (const [at, element] of (await page.locator("kube-reel").all()).entries()) {
    await element.getByText(causes[at]).waitFor();
    assert.match(await element.getAttribute("data-error"), causes[at]);
  }
  await assert.rejects(page.locator("kube-reel").first().evaluate((element) => element.run("sleep 1")), /404/);
});

test("the link to the full page takes the edits and the moment along", async () => {
  const page = await article(`<kube-reel scenario="cascade-orphan"></kube-reel>`);
  await page.getByRole("button", { name: "Edit YAML" }).click();
  await retype(page, "replicas: 2", "replicas: 3");
  await until(cards(page, "Pod", ".good"), 3);
  const full = await open(await page.getByRole("link", { name: "Open in the full page" }).getAttribute("href"));
  await until(cards(full, "Pod", ".good"), 3);
  assert.deepEqual(await progress(full), await progress(page));
});
