// The sites in examples/, built by their real generators.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { assertPlays } from "./embedded.mjs";
import { assertNoProblems, open, serve } from "./harness.mjs";
import { ROOT, installPackage, kubereel, run, scratch, serveFolder } from "./programs.mjs";

const example = (...path) => join(ROOT, "examples", ...path);

const GENERATORS = {
  mdbook: {
    settings: ["book.toml", /\[preprocessor[^]*/],
    pages: "src",
    isSinglePage: false,
    build(cwd) {
      run("mdbook", ["build"], { cwd });
      return "book";
    },
    async choose(page, theme) {
      await page.getByRole("button", { name: "Change theme" }).click();
      await page.getByRole("menuitem", { name: theme === "dark" ? "Navy" : "Light" }).click();
    },
  },
  mkdocs: {
    settings: ["mkdocs.yml", /hooks:.*/],
    pages: "docs",
    isSinglePage: true,
    build(cwd, url) {
      run(example("mkdocs/.venv/bin/python"), ["-m", "mkdocs", "build", "--strict"], { cwd, env: { SITE_URL: url.href } });
      return "site";
    },
    choose: (page, theme) => page.getByTitle(`Switch to ${theme} mode`).click(),
  },
  vitepress: {
    settings: [".vitepress/config.mjs", /import .*/],
    pages: ".",
    isSinglePage: true,
    build(cwd, url) {
      for (const name of readdirSync(example("vitepress/node_modules"))) {
        const link = join(cwd, "node_modules", name);
        if (!existsSync(link)) symlinkSync(example("vitepress/node_modules", name), link);
      }
      run(join(cwd, "node_modules/.bin/vitepress"), ["build"], { cwd, env: { SITE_BASE: url.pathname } });
      return ".vitepress/dist";
    },
    choose: (page, theme) => page.getByRole("switch", { name: `Switch to ${theme} theme` }).click(),
  },
};

function copyOf(name) {
  const folder = scratch();
  const filter = (path) => !["node_modules", ".venv", "kubereel"].includes(basename(path));
  cpSync(example(name), folder, { recursive: true, filter });
  installPackage(folder);
  return folder;
}

/** Builds a copy of an example, and opens it under a sub-path. */
async function openExample(name) {
  const { build } = GENERATORS[name];
  const folder = copyOf(name);
  serve("/blank.html", "<!doctype html>");
  const page = await open("/blank.html");
  const url = new URL(`/${name}/`, page.url());
  serveFolder(url.pathname, join(folder, build(folder, url)));
  await page.goto(url.href, { waitUntil: "networkidle" });
  return page;
}

const themed = (page, theme) => page.locator(`kube-reel .kubereel[data-theme="${theme}"]`).waitFor();

for (const [name, { build, choose, isSinglePage, pages }] of Object.entries(GENERATORS)) {
  test(`in ${name}, a fence is a player that follows the site's theme and navigation`, async () => {
    const page = await openExample(name);
    await assertPlays(page, "kubectl create deployment web");
    await themed(page, "light");
    await choose(page, "dark");
    await themed(page, "dark");

    await page.getByRole("link", { name: "creates the Pods" }).click();
    await page.locator("a[data-kubereel-passed]", { hasText: "creates the Pods" }).waitFor();
    const picture = await page.locator("kube-reel > img").evaluate(async (it) => (await fetch(it.src)).text());
    assert.match(picture, /^<svg[^]*ReplicaSet/);

    await page.evaluate(() => (window.isFirstLoad = true));
    await page.locator("main").getByRole("link", { name: "deleting", exact: true }).click();
    await page.locator("main h1", { hasText: "Deleting" }).waitFor();
    await assertPlays(page, "Orphans");
    assert.equal(await page.evaluate(() => "isFirstLoad" in window), isSinglePage);
    await themed(page, "dark");
    await choose(page, "light");
    await themed(page, "light");

    await page.goBack();
    await page.locator("main h1", { hasText: "Scaling" }).waitFor();
    await assertPlays(page, "Scaling up");
    // The arrow keys turn mdBook's pages.
    const address = page.url();
    await page.locator("kube-reel").getByRole("button", { name: "Next message" }).click();
    const position = await page.locator("kube-reel").evaluate((it) => it.position);
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction((before) => document.querySelector("kube-reel").position > before, position);
    assert.equal(page.url(), address);
    assertNoProblems(page);
  });

  test(`in ${name}, a broken expectation fails the build`, () => {
    const folder = copyOf(name);
    const file = join(folder, pages, "index.md");
    writeFileSync(file, readFileSync(file, "utf8").replace("count: 3", "count: 4"));
    assert.throws(() => build(folder, new URL("http://127.0.0.1/")), /index\.md:\d+/);
  });
}

test("the manual's settings are the examples' own", () => {
  const manual = readFileSync(join(ROOT, "docs/site-generators.md"), "utf8");
  for (const [name, { settings: [file, lines] }] of Object.entries(GENERATORS)) {
    assert.ok(manual.includes(lines.exec(readFileSync(example(name, file), "utf8"))[0]), name);
  }
});

test("the fences of the examples and the manual hold", () => {
  assert.match(kubereel(["check", "examples", "docs", "README.md"]), /scenarios passed/);
});
