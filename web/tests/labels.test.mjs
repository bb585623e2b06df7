// In every lesson, at every message, no label of a diagram overlaps another, is cut off or is smaller than 11 px.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS, openLesson, openScenario } from "./player.mjs";

/** Runs in the page: steps through the open lesson, and returns what is wrong at any moment. */
async function inspect(onlyTheEnd = false) {
  const faults = new Set();
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && element.textContent.trim();
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3.5;
  const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  function look() {
    for (const svg of document.querySelectorAll(".sequence > svg, .graph > svg, .timeline > svg")) {
      const pane = svg.parentNode.getBoundingClientRect();
      const labels = [...svg.querySelectorAll("text")].filter(isShown).map((text) => [text, text.getBoundingClientRect()]);
      labels.forEach(([text, box], at) => {
        const frame = text.parentNode.querySelector("g:scope > rect:not(.halo)")?.getBoundingClientRect();
        if (parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < 10.95) faults.add(`small: ${text.textContent}`);
        if (sticksOut(box, pane) || (frame && sticksOut(box, frame))) faults.add(`clipped: ${text.textContent}`);
        const other = labels.slice(at + 1).find(([, later]) => overlap(box, later));
        if (other) faults.add(`overlap: ${text.textContent} and ${other[0].textContent}`);
      });
    }
    for (const text of document.querySelectorAll(".telling, .captions, .tab, .headings button, .node button, .legend, .task")) {
      const isCut = text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 2;
      if (isShown(text) && isCut) faults.add(`cut off: ${text.textContent}`);
    }
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.add("the page is more than one screen");
  }
  const slider = document.querySelector(".transport input[type=range]");
  const frame = () => new Promise(requestAnimationFrame);
  await frame().then(frame);
  for (let moment = onlyTheEnd ? Number(slider.max) : 0; moment <= Number(slider.max); moment++) {
    slider.value = moment;
    slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
    // The rows in view follow the scroll position, which takes a frame.
    await (moment % 6 === 0 || onlyTheEnd ? frame() : new Promise((resolve) => setTimeout(resolve)));
    look();
  }
  return [...faults];
}

/** Each view. With variants, each of them, since a narrow page shows one at a time. A timeline is the same at every moment. */
async function inspectAll(page, isNarrow) {
  const [faults, headings] = [[], await page.locator(".headings button").all()];
  const isAboutNodes = (await page.locator(".nodes").count()) > 0;
  for (const tab of [isAboutNodes ? 2 : 0, 1, ...(headings.length > 0 ? [4] : [])]) {
    await page.locator(":is(.owners-pane, .columns-pane) .tabs .tab", { hasNotText: /^(Apps|应用)$/ }).nth(tab).click();
    for (const heading of isNarrow && headings.length > 0 ? headings : [undefined]) {
      await heading?.click();
      faults.push(...(await page.evaluate(inspect, tab === 1)));
    }
  }
  return faults;
}

for (const width of [390, 1280]) {
  for (const language of ["en", "zh-CN"]) {
    test(`no label overlaps or is clipped at ${width} px in ${language}`, async () => {
      const page = await openLesson("playground", `&lang=${language}`, { viewport: { width, height: 844 }, isNew: true });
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
