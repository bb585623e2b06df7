// An author's own figures: the example article as the site serves it, and the tutorial as a newcomer follows it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertPlays } from "./embedded.mjs";
import { SITE_PATH, assertNoProblems, open, serve } from "./harness.mjs";
import { article, cards, openLesson, press, progress, shared, shows, until } from "./player.mjs";
import { ROOT, installPackage, run, scratch, serveFolder } from "./programs.mjs";
import { DIST } from "./server.mjs";

const STILL = { reducedMotion: "reduce" };
const fetched = (page) => page.evaluate(() => performance.getEntriesByType("resource").map((it) => new URL(it.name).pathname));
const passed = (page) => page.locator("a[data-kubereel-passed]");

async function figure(page, id) {
  const element = page.locator(`kube-reel#${id}`);
  await element.scrollIntoViewIfNeeded();
  await element.locator(".count").waitFor();
  return element;
}

for (const [language, title] of [["en", "Who made this Pod?"], ["zh-CN", "这个 Pod 是谁创建的？"]]) {
  test(`the home page leads to the article in ${language}, whose every link drives its figure without the engine`, async () => {
    const page = await open(`?lang=${language}`, STILL);
    await page.getByRole("link", { name: title }).click();
    await page.locator("main h1", { hasText: title }).waitFor();
    assert.equal(await page.locator("kube-reel").count(), 10);
    const links = await page.locator('main a[href^="#"][href*=":"]').all();
    assert.ok(links.length > 20);
    for (const link of links) {
      await link.click();
      await link.and(passed(page)).waitFor();
    }
    assert.deepEqual(await page.locator("kube-reel .notice.error").allTextContents(), []);
    assert.ok(!(await fetched(page)).some((path) => path.includes("engine")));
    assertNoProblems(page);
  });
}

test("a filtered figure has its eight messages, says that it is a part, and links to the whole run", async () => {
  const page = await open("article/index.html", STILL);
  const chain = await figure(page, "chain");
  assert.deepEqual(await progress(chain), [8, 8]);
  await page.goto(await chain.getByRole("link", { name: "See all of it" }).getAttribute("href"));
  await page.locator(".count").waitFor();
  assert.ok((await progress(page))[1] > 8);
  assertNoProblems(page);
});

test("a built figure plays within 350 kB, and a slider plays it again at the reader's moment", async () => {
  const page = await open("article/index.html", STILL);
  const reversed = await figure(page, "reversed");
  await page.getByRole("link", { name: "db-2 is deleted" }).click();
  const own = (await fetched(page)).filter((path) => path.includes("/article/kubereel/") && !path.endsWith(".svg"));
  const sizes = (isReel) => own.filter((path) => path.endsWith(".reel") === isReel).map((path) => gzipSync(readFileSync(DIST + path.slice(SITE_PATH.length))).length);
  const weight = sizes(false).reduce((sum, size) => sum + size, Math.max(...sizes(true)));
  assert.ok(weight > 200_000 && weight <= 350_000, `${weight} bytes in ${own}`);

  const [position, length] = await progress(reversed);
  await reversed.getByRole("slider", { name: "partition" }).fill("2");
  await page.waitForFunction((before) => document.querySelector("#reversed").length < before, length);
  assert.equal((await progress(reversed))[0], position);
  assert.equal(await reversed.getByRole("slider", { name: "partition" }).inputValue(), "2");
  assertNoProblems(page);
});

test("a button runs its command, and narration keeps its emphasis", async () => {
  const page = await open("article/index.html", STILL);
  const heal = await figure(page, "heal");
  await heal.locator("b", { hasText: "owner reference" }).waitFor();
  await press(heal, "Delete the ReplicaSet");
  await press(heal, "Sequence");
  await heal.locator(".row", { hasText: "POST ReplicaSet" }).waitFor({ state: "attached" });
  assertNoProblems(page);
});

test("without JavaScript, each figure is a picture", async () => {
  const page = await open("article/index.html", { javaScriptEnabled: false });
  for (const picture of await page.locator("kube-reel > img").all()) assert.ok((await picture.boundingBox()).height > 80);
  assert.equal(await page.locator("kube-reel > img").count(), 10);
  assertNoProblems(page);
});

test("a file that another release built is played anew", async () => {
  const built = readFileSync(join(ROOT, "tests/released/built.reel"));
  serve("/blog/old.reel", built.subarray(0, -100));
  const page = await article('<kube-reel src="old.reel" start="replacement"></kube-reel>', STILL);
  await page.getByText(/The ReplicaSet controller creates Pod/).first().waitFor();
  assertNoProblems(page);
});

test("a name that matches nothing is said", async () => {
  const page = await article('<kube-reel scenario="cascade-orphan" from="Pod db is Ready"></kube-reel>');
  await page.getByText('"Pod db is Ready" matches nothing').waitFor();
});

test("a lesson's control edits its text", async () => {
  const page = await openLesson("cascade-background", "&start=end");
  await page.getByRole("combobox", { name: "--cascade" }).selectOption("orphan");
  await page.locator(".steps code", { hasText: "--cascade=orphan" }).waitFor();
  await until(cards(page, "Pod"), 2);
  assertNoProblems(page);
});

test("Share puts the range and the lanes on screen into the tag", async () => {
  const page = await openLesson("cascade-orphan");
  await press(page, "Share");
  await page.getByText("Share only a part").click();
  await page.getByRole("combobox", { name: "From" }).selectOption("step 2");
  await page.getByRole("checkbox", { name: "kubectl" }).uncheck();
  await page.getByText("CORS").waitFor();
  await page.keyboard.press("Escape");
  const [, length] = await progress(page);
  const tag = /<kube-reel[^]*/.exec(await shared(page, "Element"))[0];
  assert.match(tag, /from="step 2" lanes="kube-apiserver,/);
  const other = await article(tag, STILL);
  await other.locator(".count").waitFor();
  assert.equal((await progress(other))[1], length);
});

test("the editor completes a manifest's fields", async () => {
  const page = await openLesson("cascade-orphan");
  await page.locator(".cm-line", { hasText: "replicas: 2" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.type("minR");
  await page.getByRole("option", { name: /minReadySeconds/ }).click();
  await shows(page, "minReadySeconds");
});

test("the tutorial's commands print what it says, and publish a figure", async () => {
  const blocks = [...readFileSync(join(ROOT, "docs/first-figure.md"), "utf8").matchAll(/^(`{3,})(sh|text)\n([^]*?)^\1$/gm)];
  const texts = (language) => blocks.filter((block) => block[2] === language).map((block) => block[3]);
  // The first block installs from a git URL, which from-git.mjs tries.
  const folder = scratch();
  installPackage(folder);
  const output = run("sh", ["-ec", `exec 2>&1\n${texts("sh").slice(1).join("")}`], { cwd: folder });
  for (const text of texts("text")) assert.ok(output.includes(text), `${text} is not in ${output}`);
  serveFolder("/guide/", join(folder, "book"));
  const page = await open("/guide/index.html");
  await page.getByRole("link", { name: "a new Pod is Ready" }).click();
  await passed(page).waitFor();
  await assertPlays(page, "Scaling up");
  await page.getByRole("slider", { name: "replicas" }).fill("6");
  await page.locator("kube-reel").evaluate((it) => it.seek("end"));
  await until(cards(page, "Pod"), 6);
  assertNoProblems(page);
});
