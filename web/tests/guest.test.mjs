// How the <kube-reel> element behaves towards the page around it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { SITE_PATH, assertNoProblems, open, problemsOf, serve } from "./harness.mjs";
import { HURRY, LESSONS, article, cards, progress, retype, until } from "./player.mjs";
import { DIST } from "./server.mjs";

const TAG = `<kube-reel scenario="cascade-orphan"></kube-reel>`;
const WITH_PICTURE = TAG.replace("><", `><svg id="picture" width="300" height="200"></svg><`);
const GAP = `<div style="height: 3000px"></div>`;
const downloads = (page) => page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name).filter((name) => name.includes(".wasm")));
const frames = (page, count) => page.evaluate(async (count) => { while (count--) await new Promise(requestAnimationFrame); }, count);

test("it loads when it is scrolled to, and waits while it is off screen", async () => {
  const page = await article(GAP + TAG.replace(">", " autoplay loop>"), { initScript: HURRY });
  const element = page.locator("kube-reel");
  await page.waitForLoadState("networkidle");
  assert.deepEqual(await downloads(page), []);
  await element.scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector("kube-reel").position > 1);
  await page.evaluate(() => scrollTo(0, 0));
  await frames(page, 5);
  await element.evaluate((it) => it.addEventListener("step", () => (it.dataset.moved = "")));
  await frames(page, 30);
  assert.equal(await element.getAttribute("data-moved"), null);
  await element.scrollIntoViewIfNeeded();
  await page.locator("kube-reel[data-moved]").waitFor();
});

test("ten share one download, and one that crashes leaves the others running", async () => {
  const page = await article(TAG.replace(">", ' style="height: 300px">').repeat(10), { viewport: { width: 900, height: 3400 } });
  await until(page.locator(".count"), 10);
  assert.equal((await downloads(page)).length, 1);
  const [first, second] = await page.locator("kube-reel").all();
  // The browser refuses the first one a node, which makes its engine panic.
  await first.evaluate((element) => new Promise((resolve) => {
    element.addEventListener("error", resolve);
    const create = document.createElementNS;
    document.createElementNS = () => {
      document.createElementNS = create;
      throw new Error("refused");
    };
    element.seek(element.length);
  }));
  assert.match(await first.getByRole("alert").textContent(), /kubereel has stopped/);
  await second.getByRole("button", { name: "Next message" }).click();
  assert.equal((await progress(second))[0], 2);
});

test("each keeps its own place, and its keys from the site's hotkeys", async () => {
  const page = await article(`${TAG}<div lang="zh-CN">${TAG}</div><script>addEventListener("keydown", () => { document.title = "hotkey"; })</script>`);
  const [first, second] = await page.locator("kube-reel").all();
  await second.getByRole("button", { name: "下一条消息" }).click();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([(await progress(first))[0], (await progress(second))[0]], [1, 3]);
  await first.getByRole("button", { name: "Edit YAML" }).click();
  await first.getByLabel("Terminal").pressSequentially("s/");
  await first.locator(".cm-content").pressSequentially("s/");
  assert.equal(await page.title(), "");
});

test("it follows the site's language and its dark mode, however that is switched, and keeps its place", async () => {
  const page = await article(TAG.replace(">", ' start="4">'), { head: "<style>.night { background: #111 } .both { color-scheme: light dark }</style>", colorScheme: "dark" });
  const is = (theme) => page.locator(`.kubereel[data-theme=${theme}]`).waitFor();
  await is("light");
  for (const [name, value] of [["class", "night"], ["class", "dark"], ["data-theme", "dark"], ["class", "both"]]) {
    await page.locator("html").evaluate((root, pair) => root.setAttribute(...pair), [name, value]);
    await is("dark");
    await page.locator("html").evaluate((root, name) => root.removeAttribute(name), name);
    await is("light");
  }
  await page.locator("kube-reel").evaluate((element) => element.setAttribute("theme", "dark"));
  await is("dark");
  await page.locator("html").evaluate((root) => (root.lang = "zh-CN"));
  await page.getByRole("button", { name: "播放" }).waitFor();
  assert.equal((await progress(page))[0], 5);
});

test("it takes custom properties, and nothing else of the site's styles", async () => {
  const head = "<style>body { --kubereel-accent: rgb(1, 2, 3); --kubereel-height: 400px; --panel: red; font-style: italic; letter-spacing: 9px }</style>";
  const page = await article(TAG, { head });
  const style = (selector, name) => page.locator(selector).evaluate((it, name) => getComputedStyle(it)[name], name);
  assert.deepEqual(
    [await style(".play", "backgroundColor"), await style(".kubereel", "height"), await style(".kubereel", "backgroundColor")],
    ["rgb(1, 2, 3)", "400px", "rgb(255, 255, 255)"],
  );
  assert.deepEqual([await style(".narration", "fontStyle"), await style(".narration", "letterSpacing")], ["normal", "normal"]);
});

test("thirty navigations of a single-page site leave no instance, element or listener behind", async () => {
  const count = () => {
    const instantiate = WebAssembly.instantiate;
    globalThis.instances = 0;
    WebAssembly.instantiate = (...given) => (globalThis.instances++, instantiate(...given));
  };
  const page = await article("<main></main>", { initScript: count });
  const tools = await page.context().newCDPSession(page);
  async function navigate(times) {
    await page.evaluate(async ([tag, times]) => {
      const main = document.querySelector("main");
      while (times--) {
        main.innerHTML = tag;
        await new Promise((resolve) => main.firstChild.addEventListener("ready", resolve));
        main.firstChild.play();
        await new Promise(requestAnimationFrame);
      }
      main.innerHTML = "";
    }, [TAG, times]);
    await frames(page, 3);
    for (let round = 0; round < 3; round++) await tools.send("HeapProfiler.collectGarbage");
    return { ...(await tools.send("Memory.getDOMCounters")), instances: await page.evaluate("instances") };
  }
  const [early, late] = [await navigate(3), await navigate(30)];
  assert.ok(early.instances > 0);
  assert.deepEqual(late, early);
  assertNoProblems(page);
});

test("an element that is moved keeps its place", async () => {
  const page = await article(`${TAG}<aside></aside>`);
  await page.getByRole("button", { name: "Next message" }).click();
  await page.evaluate(() => document.querySelector("aside").append(document.querySelector("kube-reel")));
  await page.getByRole("button", { name: "Next message" }).click();
  assert.equal((await progress(page))[0], 3);
});

test("a server can import it", async () => {
  const { KubeReel } = await import(pathToFileURL(`${DIST}kubereel.js`));
  assert.equal(typeof KubeReel.prototype.seek, "function");
});

test("nothing around it moves while it loads, however late its script comes", async () => {
  const watch = () => {
    globalThis.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((it) => (globalThis.shift += it.value))).observe({ type: "layout-shift" });
  };
  serve("/late.html", `<!doctype html><link rel="stylesheet" href="${SITE_PATH}kubereel.css"><p>Before</p>${WITH_PICTURE}<p>After</p>`);
  const page = await open("/late.html", { initScript: watch });
  await frames(page, 3);
  await page.addScriptTag({ url: `${SITE_PATH}kubereel.js`, type: "module" });
  await page.locator(".row.current").waitFor();
  await frames(page, 3);
  assert.equal(await page.evaluate("shift"), 0);
});

test("it plays and edits under a strict security policy", async () => {
  const head = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'">`;
  const page = await article(`${TAG}<kube-reel><script type="application/yaml">steps: [sleep 1]</script></kube-reel>`, { head });
  await until(page.locator(".count"), 2);
  await page.getByRole("button", { name: "Edit YAML" }).first().click();
  await retype(page, "replicas: 2", "replicas: 3: 3");
  await page.locator(".cm-lintRange").hover();
  await retype(page, "replicas: 3", "replicas: 3");
  await until(cards(page, "Pod", ".good"), 3);
  assertNoProblems(page);
});

test("its children show without JavaScript and in print, and not otherwise", async () => {
  assert.ok(await (await article(WITH_PICTURE, { javaScriptEnabled: false })).locator("#picture").isVisible());
  const page = await article(WITH_PICTURE);
  const shown = async () => [await page.locator(".kubereel").isVisible(), await page.locator("#picture").isVisible()];
  await page.locator(".count").waitFor();
  assert.deepEqual(await shown(), [true, false]);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await shown(), [false, true]);
  assert.deepEqual(problemsOf(page), []);
});

test("the whole element takes over from the viewer where it was, with the focus and without a second ready", async () => {
  const page = await article(TAG.replace(">", ' start="5">'), { initScript: 'readies = 0; addEventListener("ready", () => readies++, true)' });
  await page.getByLabel("Speed").selectOption("4");
  await page.getByRole("button", { name: "Next message" }).click();
  await page.getByRole("button", { name: "Edit YAML" }).click();
  await page.locator(".cm-line").first().waitFor();
  assert.match(await page.locator(".count").textContent(), /^7 \//);
  assert.equal(await page.getByLabel("Speed").inputValue(), "4");
  const state = () => [globalThis.readies, document.activeElement.shadowRoot.activeElement.textContent];
  assert.deepEqual(await page.evaluate(state), [1, "Edit YAML"]);
  assertNoProblems(page);
});

test("a lesson plays after at most 350 kB, and the engine comes only for an edit", async () => {
  const lessons = readdirSync(`${DIST}reels`).map((file) => file.replace(".reel", ""));
  const zipped = (path) => gzipSync(readFileSync(DIST + path)).length;
  const heaviest = Math.max(...lessons.map((name) => zipped(`reels/${name}.reel`) + zipped(`scenarios/${name}.yaml`)));
  const page = await article(TAG.replace(">", ' start="5">'));
  await page.getByRole("button", { name: "Next message" }).click();
  const paths = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => new URL(it.name).pathname));
  const shared = paths.filter((path) => path.startsWith(SITE_PATH) && !path.includes("cascade-orphan")).map((path) => path.slice(SITE_PATH.length));
  const weight = shared.map(zipped).reduce((sum, size) => sum + size, heaviest);
  assert.equal(lessons.length, LESSONS.length);
  assert.ok(shared.some((path) => path.endsWith(".wasm")) && weight <= 350_000, `${weight} bytes in ${shared}`);
  await page.locator("kube-reel").evaluate((element) => element.addEventListener("ready", () => (document.title = "again")));
  await page.getByRole("button", { name: "Edit YAML" }).click();
  await page.locator(".cm-line").first().waitFor();
  assert.deepEqual([(await progress(page))[0], (await downloads(page)).length, await page.title()], [7, 3, ""]);
  assertNoProblems(page);
});

test("a command, or a lesson that was changed after the build, brings the engine", async () => {
  const page = await article(TAG.replace(">", ' start="end">'));
  await page.locator("kube-reel").evaluate((element) => element.run("kubectl get replicasets"));
  await page.locator(".row.current", { hasText: "DESIRED" }).waitFor();
  serve("scenarios/owner-missing.yaml", "steps: [kubectl run changed --image=nginx]");
  await (await article(`<kube-reel scenario="owner-missing"></kube-reel>`)).locator(".row.current", { hasText: "changed" }).waitFor();
  assertNoProblems(page);
});
