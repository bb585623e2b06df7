// Whatever a reader does, in whatever order and in however many tabs, every text that they typed can be had again.
// KUBEREEL_SEEDS=0..50 tries more sequences.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems, openIn } from "./harness.mjs";
import { openLesson, pasteOverAll, press } from "./player.mjs";

const [FIRST_SEED, END_SEED] = (process.env.KUBEREEL_SEEDS ?? "0..4").split("..").map(Number);
const MOVES = 22;

/** A linear congruential generator of whole numbers below a bound. */
function randomFrom(seed) {
  let state = seed * 7919 + 1;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 7) % bound;
  };
}

async function showTab(page, position) {
  const tab = page.locator(".files [aria-pressed]").nth(position);
  await tab.click();
  await page.getByRole("textbox", { name: await tab.textContent(), exact: true }).waitFor();
}

async function pressIfOffered(page, name) {
  const button = page.getByRole("button", { name }).first();
  if (await button.isVisible()) await button.click();
}

async function append(page, tab, text) {
  await showTab(page, tab);
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.insertText(`\n${text}`);
}

/** Each move that takes a word types it somewhere. */
const TYPING = {
  "comment a file": (page, word) => append(page, 0, `# ${word}`),
  "break the cluster": (page, word) => append(page, -1, `${word}: [`),
  "write a step": (page, word) => append(page, -2, `kubectl create configmap ${word}`),
  async "type over the steps"(page, word) {
    await showTab(page, -2);
    await page.locator(".cm-content").press("ControlOrMeta+a");
    await page.keyboard.insertText(`kubectl create cm ${word}`);
  },
  async "paste over a file"(page, word) {
    await showTab(page, 0);
    await pasteOverAll(page, `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${word}, namespace: shop}\n`);
  },
  async "type a command"(page, word) {
    if (!(await page.getByLabel("Terminal").isVisible())) return append(page, 0, `# ${word}`);
    await page.getByLabel("Terminal").fill(`kubectl create configmap ${word}`);
    await page.keyboard.press("Enter");
  },
};
const OTHERS = {
  undo: (page) => pressIfOffered(page, /^Undo/),
  redo: (page) => pressIfOffered(page, /^Redo/),
  reset: (page) => pressIfOffered(page, /^Reset$/),
  reload: (page) => page.reload(),
  "go to the start": (page) => page.locator("body").press("Home"),
};

/** All that the editor shows, in every tab of every version. */
async function reachableFrom(page) {
  let reachable = "";
  await press(page, "Versions");
  const count = await page.locator(".history li").count();
  for (let position = 0; position < count; position++) {
    const button = page.locator(".history li").nth(position).getByRole("button");
    await ((await button.count()) > 0 ? button.click() : page.keyboard.press("Escape"));
    for (const tab of [0, -2, -1]) {
      await showTab(page, tab);
      reachable += await page.locator(".cm-content").textContent();
    }
    await press(page, "Versions");
  }
  return reachable;
}

for (let seed = FIRST_SEED; seed < END_SEED; seed++) {
  test(`seed ${seed}: every text that was typed is still reachable`, async () => {
    const random = randomFrom(seed);
    const lesson = seed % 2 === 0 ? "playground" : "cascade-background";
    const tabs = [await openLesson(lesson, "", { viewport: { width: 1440, height: 2200 } })];
    const [names, words, done] = [[...Object.keys(TYPING), ...Object.keys(OTHERS), "open a tab"], [], []];
    for (let move = 0; move < MOVES; move++) {
      const [name, position] = [names[random(names.length)], random(tabs.length)];
      const page = tabs[position];
      done.push(`${name} in tab ${position}`);
      await page.bringToFront();
      await page.locator(".cm-content").waitFor();
      if (name in TYPING) {
        words.push(`word${move}x`);
        await TYPING[name](page, words.at(-1));
      } else if (name in OTHERS) {
        await OTHERS[name](page);
      } else if (tabs.length < 3) {
        tabs.push(await openIn(page.context(), `?scenario=${lesson}`));
      }
    }
    const fresh = await openIn(tabs[0].context(), `?scenario=${lesson}`);
    for (const page of tabs) await page.close();
    const reachable = await reachableFrom(fresh);
    assert.ok(words.length > 0);
    assert.deepEqual(words.filter((word) => !reachable.includes(word)), [], done.join("\n"));
    assertNoProblems(fresh);
  });
}
