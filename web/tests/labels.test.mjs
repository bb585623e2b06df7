// In every lesson, at every message, no label of a diagram overlaps another or is cut off.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS, openLesson, openScenario } from "./player.mjs";

/** Runs in the page: steps through the open lesson, and returns what is wrong at any moment. */
async function inspect() {
  const faults = new Set();
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && element.textContent.trim();
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3.5;
  const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  function look() {
    for (const svg of document.querySelectorAll(".sequence > svg, .graph > svg")) {
      const pane = svg.parentNode.getBoundingClientRect();
      const labels = [...svg.querySelectorAll("text")].filter(isShown).map((text) => [text, text.getBoundingClientRect()]);
      labels.forEach(([text, box], at) => {
        const frame = text.parentNode.querySelector(":scope > rect:not(.halo)")?.getBoundingClientRect();
        if (sticksOut(box, pane) || (frame && sticksOut(box, frame))) faults.add(`clipped: ${text.textContent}`);
        const other = labels.slice(at + 1).find(([, later]) => overlap(box, later));
        if (other) faults.add(`overlap: ${text.textContent} and ${other[0].textContent}`);
      });
    }
    for (const text of document.querySelectorAll(".telling, .captions, .tab, .headings button, .node button, .summary")) {
      const isCut = text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 2;
      if (isShown(text) && isCut) faults.add(`cut off: ${text.textContent}`);
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.add("the page is too wide");
  }
  const slider = document.querySelector("input[type=range]");
  const frame = () => new Promise(requestAnimationFrame);
  await frame().then(frame);
  for (let moment = 0; moment <= Number(slider.max); moment++) {
    slider.value = moment;
    slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
    // The rows in view follow the scroll position, which takes a frame.
    await (moment % 6 === 0 ? frame() : new Promise((resolve) => setTimeout(resolve)));
    look();
  }
  return [...faults];
}

/** With variants, each of them in each view, since a narrow page shows one at a time. */
async function inspectAll(page, isNarrow) {
  const [faults, headings] = [await page.evaluate(inspect), await page.locator(".headings button").all()];
  for (const tab of headings.length > 0 ? [0, 3] : []) {
    await page.locator(".columns-pane .tab").nth(tab).click();
    for (const heading of isNarrow ? headings : headings.slice(0, 1)) faults.push(...(await heading.click().then(() => page.evaluate(inspect))));
  }
  return faults;
}

for (const width of [390, 1440]) {
  for (const language of ["en", "zh-CN"]) {
    test(`no label overlaps or is clipped at ${width} px in ${language}`, async () => {
      const page = await openLesson("playground", `&lang=${language}`, { viewport: { width, height: 900 } });
      const faults = [];
      for (const lesson of LESSONS) {
        await page.locator(".picker select").selectOption(lesson);
        await page.locator(".count").waitFor();
        faults.push(...(await inspectAll(page, width < 600)).map((fault) => `${lesson}: ${fault}`));
      }
      assert.deepEqual(faults, []);
    });
  }
}

test("the inspection notices labels that have outgrown their places", async () => {
  const page = await openScenario("steps: [kubectl create deployment web --image=nginx]");
  await page.addStyleTag({ content: "text { font-size: 40px !important; }" });
  const faults = (await page.evaluate(inspect)).join("\n");
  for (const kind of ["overlap", "clipped"]) assert.match(faults, new RegExp(kind));
});
