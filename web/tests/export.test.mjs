// What `kubereel export` writes, as a browser and the real Mermaid library see it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertPlays } from "./embedded.mjs";
import { SITE_PATH, assertNoProblems, open, serve } from "./harness.mjs";
import { ROOT, kubereel } from "./programs.mjs";

const LESSONS = kubereel(["lessons"]).match(/^\S+/gm);
const HOSTILE = [
  `"a" 'b' <c> &amp; d`,
  "<img src=x onerror=alert(1)>",
  "</script><script>alert(1)</script>",
  "</text></svg><!-- ]]>",
  "a; b #59; #lt; #c",
  "%%{init: {'theme': 'dark'}}%% %% a",
  "a<br/>b $$x^2$$ `c` **d**",
  "wrap: style a:#b; classDef c:#d;",
  "end",
  "ﬂ°°60¶ß a@{ b } ->> : \\n",
  "a\nend\r\tb\u001b[2J\u0000\uffff",
];
const asShown = (text) => text.replace(/[\n\r\t]+/g, " ").replace(/[\p{Cc}\uffff]/gu, "\ufffd");

const exported = (input, ...flags) => kubereel(["export", input, "--format", ...flags]);
const exportedText = (scenario, ...flags) => kubereel(["export", "-", "--format", ...flags], scenario);

/** The text is a title, narration, and the name of an owner that is not there. */
function scenarioWith(text) {
  const ownerReferences = [{ apiVersion: "example.com/v1", kind: "Widget", name: text, uid: "1" }];
  const manifest = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a", ownerReferences } };
  const json = (value) => JSON.stringify(value).replaceAll("\uffff", "\\uffff");
  return json({
    title: `T ${text}`,
    files: { "a.json": json(manifest) },
    steps: [{ run: "kubectl apply -f a.json", narration: text }],
    variants: ["V", "W"].map((letter) => ({ title: `${letter} ${text}`, steps: ["sleep 1"] })),
  });
}

function blankPage() {
  serve("/blank.html", "<!doctype html>");
  return open("/blank.html");
}

async function mermaidPage() {
  serve("/mermaid.js", readFileSync(join(ROOT, "node_modules/mermaid/dist/mermaid.min.js")));
  serve("/mermaid.html", `<!doctype html><script src="/mermaid.js"></script><body>`);
  return open("/mermaid.html");
}

/** The lines of text that Mermaid draws, and how many of them label an arrow. */
function render(page, diagram) {
  return page.evaluate(async (diagram) => {
    await window.mermaid.parse(diagram);
    document.body.innerHTML = (await window.mermaid.render("diagram", diagram)).svg;
    const lines = document.querySelectorAll("text:not(:has(tspan)), tspan");
    const texts = [...lines].map((line) => line.textContent.replace(/\s+/g, " "));
    return { texts, arrows: document.querySelectorAll(".messageText").length };
  }, diagram);
}

function openPicture(svg, options) {
  serve("/picture.svg", svg);
  return open("/picture.svg", options);
}

/** Stops an animation at a share of its period. */
function freeze(page, share) {
  return page.evaluate((share) => {
    for (const animation of document.getAnimations()) {
      animation.pause();
      animation.currentTime = share * animation.effect.getTiming().duration;
    }
  }, share);
}

function visibleTexts(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll("text")]
      .filter((text) => text.checkVisibility({ opacityProperty: true }))
      .map((text) => text.textContent),
  );
}

const counters = async (page) => (await visibleTexts(page)).filter((text) => /^\d+ \/ \d+$/.test(text));

test("Mermaid parses and renders every lesson, in both languages", async () => {
  const page = await mermaidPage();
  assert.ok(LESSONS.length > 10);
  for (const lesson of LESSONS) {
    for (const language of ["en", "zh-CN"]) {
      const diagram = exported(lesson, "mermaid", "--lang", language);
      const { arrows } = await render(page, diagram);
      assert.equal(arrows, diagram.match(/^ +\w+(->>|-->>|--x)\w+: /gm).length, `${lesson} in ${language}`);
    }
  }
  assertNoProblems(page);
});

test("Mermaid takes a run that had to be cut short", async () => {
  const scenario = "steps: [kubectl create deployment web --image=a --replicas=200]";
  const { texts } = await render(await mermaidPage(), exportedText(scenario, "mermaid", "--detail", "everything"));
  assert.ok(texts.some((text) => text.startsWith("Only the first ")));
});

test("odd names stay text in Mermaid", async () => {
  const page = await mermaidPage();
  for (const text of HOSTILE) {
    const { texts } = await render(page, exportedText(scenarioWith(text), "mermaid"));
    const shown = asShown(text);
    assert.ok(texts.includes(`T ${shown}`) && texts.includes(shown), `${shown} in ${texts.join("\n")}`);
    // Mermaid wraps the title of a branch.
    assert.ok(texts.join("").replace(/[ -]/g, "").includes(`[W${shown}]`.replace(/[ -]/g, "")), shown);
  }
  assertNoProblems(page);
});

test("odd names stay text in every SVG", async () => {
  const page = await blankPage();
  for (const text of HOSTILE) {
    for (const flags of [["svg"], ["svg", "--view", "owners", "--at", "2"], ["animated-svg"]]) {
      const { tags, texts } = await page.evaluate(
        (svg) => {
          const all = [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("*")];
          return { tags: all.map((it) => it.tagName), texts: all.map((it) => it.textContent.replace(/ +/g, " ")) };
        },
        exportedText(scenarioWith(text), ...flags),
      );
      assert.deepEqual(tags.filter((tag) => !/^(svg|title|style|g|rect|path|text|tspan)$/.test(tag)), []);
      assert.ok(texts.includes(`T ${asShown(text)}`) && texts.includes(`W ${asShown(text)}`), `${flags} ${text}`);
      assert.equal(texts.includes("Widget"), flags.length > 1 || flags[0] === "animated-svg");
    }
  }
});

test("odd names stay text in a page, and reach its player", async () => {
  for (const text of HOSTILE) {
    serve("/odd.html", exportedText(scenarioWith(text), "html", "--script", `${SITE_PATH}kubereel.js`));
    const page = await open("/odd.html");
    assert.equal((await page.locator("body > h1").textContent()).replace(/ +/g, " "), `T ${asShown(text)}`);
    const source = await page
      .locator("kube-reel")
      .evaluate((element) => element.getAttribute("source") ?? element.querySelector("script").textContent.trim());
    assert.equal(source, scenarioWith(text));
    await page.waitForFunction(() => document.querySelector("kube-reel").length > 1);
    assertNoProblems(page);
    await page.close();
  }
});

test("a page plays, and shows its picture without JavaScript", async () => {
  serve("/docs/lesson.html", exported("cascade-foreground", "html", "--lang", "zh-CN"));
  const page = await open("/docs/lesson.html");
  await assertPlays(page, "kubectl create configmap parent");
  assertNoProblems(page);
  const plain = await open("/docs/lesson.html", { javaScriptEnabled: false });
  assert.ok(await plain.locator("kube-reel > svg").getByText("API Server").first().isVisible());
});

test("no lesson's text runs out of its picture", async () => {
  const page = await blankPage();
  for (const [number, lesson] of LESSONS.entries()) {
    for (const view of ["sequence", "owners"]) {
      await page.setContent(exported(lesson, "svg", "--view", view, "--lang", number % 2 ? "zh-CN" : "en"));
      const outside = await page.evaluate(() => {
        const frame = document.querySelector("svg").getBoundingClientRect();
        const isOutside = ({ left, right, bottom }) => left < frame.left || right > frame.right || bottom > frame.bottom;
        return [...document.querySelectorAll("text")]
          .filter((text) => isOutside(text.getBoundingClientRect()))
          .map((text) => text.textContent);
      });
      assert.deepEqual(outside, [], `${lesson}, ${view}`);
    }
  }
});

test("a picture follows the reader's theme unless it was given one, also as a PNG", async () => {
  for (const [theme, colorScheme, ground] of [
    ["auto", "light", [255, 255, 255, 255]],
    ["auto", "dark", [20, 27, 42, 255]],
    ["light", "dark", [255, 255, 255, 255]],
    ["dark", "light", [20, 27, 42, 255]],
  ]) {
    serve("/picture.svg", exported("cascade-orphan", "svg", "--theme", theme));
    serve("/picture.html", `<!doctype html><meta name="color-scheme" content="light dark"><img src="picture.svg">`);
    const page = await open("/picture.html", { colorScheme });
    const pixel = await page.locator("img").evaluate((image) => {
      const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
      context.drawImage(image, 0, 0);
      return [...context.getImageData(image.naturalWidth / 2, 5, 1, 1).data];
    });
    assert.deepEqual(pixel, ground, `${theme} for a ${colorScheme} reader`);
  }
});

test("a picture keeps its looks inline, under a policy that blocks styles", async () => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">`;
  serve("/strict.html", `<!doctype html>${policy}${exported("cascade-orphan", "svg", "--theme", "light")}`);
  const page = await open("/strict.html");
  const fill = await page.getByText("API server", { exact: true }).first().evaluate((it) => getComputedStyle(it).fill);
  assert.equal(fill, "rgb(29, 86, 216)");
  assertNoProblems(page);
});

test("an animation shows each moment's own graph, and loops", async () => {
  const page = await openPicture(exported("cascade-foreground", "animated-svg", "--view", "owners"));
  // Only an animation has the tags that say what a message did.
  await page.evaluate(() => document.querySelectorAll('text[y="0"]').forEach((tag) => tag.remove()));
  const still = await blankPage();
  const cards = (texts) => texts.filter((text) => /^(parent|fast|slow|noblock|deleted|Terminating|⚑.*)$/.test(text)).sort();
  const seen = new Set();
  for (let share = 0.02; share < 1; share += 0.07) {
    await freeze(page, share);
    const [counter, ...others] = await counters(page);
    assert.deepEqual(others, []);
    // A card fades for a moment as its frame begins.
    await freeze(page, share + 0.015);
    if ((await counters(page))[0] !== counter) continue;
    await still.setContent(exported("cascade-foreground", "svg", "--view", "owners", "--at", counter.split(" ")[0]));
        assert.deepEqual(cards(await visibleTexts(page)), cards(await visibleTexts(still)), counter);
    seen.add(counter);
  }
  assert.ok(seen.size > 4, [...seen].join());
  await freeze(page, 1.001);
  assert.match((await counters(page)).join(), /^1 \//);
});

test("an animation moves as an image", async () => {
  serve("/moving.svg", exported("deployment-create", "animated-svg"));
  serve("/readme.html", `<!doctype html><img src="moving.svg">`);
  const image = (await open("/readme.html")).locator("img");
  const first = await image.screenshot();
  for (let tries = 0; first.equals(await image.screenshot()); tries++) {
    assert.ok(tries < 120, "the picture never changed");
    await image.page().waitForTimeout(250);
  }
});

test("an animation stands still, on a frame worth seeing, for a reader who prefers that", async () => {
  const page = await openPicture(exported("cascade-foreground", "animated-svg"), { reducedMotion: "reduce" });
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  assert.equal((await counters(page)).length, 1);
  const texts = await visibleTexts(page);
  assert.ok(["parent", "fast", "slow", "noblock"].every((name) => texts.includes(name)));
});
