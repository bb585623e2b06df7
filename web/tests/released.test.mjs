// What people stored with a released build opens whole. The files in tests/released were made with commit 4c934e6.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems, open } from "./harness.mjs";
import { download, fixture, openFile, openLesson, press, shows, steps, until } from "./player.mjs";

const STORAGE = JSON.parse(fixture("released/storage.json"));

/** The text of each of the editor's tabs. */
async function documents(page) {
  const texts = [];
  await page.locator(".cm-line").first().waitFor();
  for (const tab of await page.locator(".files [aria-pressed]").all()) {
    await tab.click();
    await page.getByRole("textbox", { name: await tab.textContent(), exact: true }).waitFor();
    texts.push((await page.locator(".cm-line").allTextContents()).join("\n"));
  }
  return texts;
}

async function exportedWithSecrets(page) {
  return String((await download(page, "Scenario: YAML", { withSecrets: true })).buffer);
}

test("a scenario file opens whole, and its expectations hold", async () => {
  for (const name of ["written.yaml", "exported.yaml"]) {
    const page = await openLesson("playground");
    await openFile(page, name, fixture(`released/${name}`));
    await until(page.locator(".column"), 2);
    await shows(page, "password: open-sesame");
    assert.equal(await page.locator(".faults").count(), 0);
    assert.equal(await exportedWithSecrets(page), fixture(`released/${name}`));
    assertNoProblems(page);
  }
});

test("a link opens whole", async () => {
  const page = await open(fixture("released/link.txt").trim());
  await until(page.locator(".column"), 2);
  await shows(page, "name: login # edited");
  await shows(page, "password: open-sesame");
  assert.equal((await steps(page)).length, 5);
  assertNoProblems(page);
});

test("every draft opens whole, one that was set aside too, and opening it changes nothing", async () => {
  const initScript = `for (const [key, value] of Object.entries(${JSON.stringify(STORAGE)})) localStorage[key] ??= value;`;
  const page = await open("", { initScript, isNew: true, viewport: { width: 1440, height: 1800 }, reducedMotion: "reduce" });
  const records = Object.values(STORAGE).map((json) => JSON.parse(json)).sort((a, b) => b.saved - a.saved);
  await until(page.locator(".drafts b"), records.length);
  for (const [position, record] of records.entries()) {
    await page.locator(".drafts b").nth(position).click();
    await page.locator(".count").waitFor();
    if (!record.setAside) assert.deepEqual(await documents(page), record.documents.map(([, text]) => text));
    await page.getByRole("link", { name: "kubereel" }).click();
  }
  assert.deepEqual(await page.evaluate(() => Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.includes("draft")))), STORAGE);
  await page.locator(".drafts b", { hasText: /orphan/i }).click();
  await press(page, "Open my draft");
  await shows(page, "replicas: 4 # set aside");
  assertNoProblems(page);
});
