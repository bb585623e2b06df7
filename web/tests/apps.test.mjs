// Several files, folders, the Apps view, and upgrades.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { assertNoProblems, open } from "./harness.mjs";
import { cards, download, openFile, press, retype, seek, send, shared, togglePanel, type, until } from "./player.mjs";

const OPTIONS = { isNew: true, reducedMotion: "reduce" };
const SHOP = fileURLToPath(new URL("../../conformance/upgrades/shop/", import.meta.url));
const sample = (name) => readFileSync(new URL(`../../examples/shop/${name}`, import.meta.url), "utf8");
const file = (name, text) => ({ name, mimeType: "text/yaml", buffer: Buffer.from(text) });
const settings = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;

const rows = (page) => page.locator(".apps tbody tr");
const row = (page, name) => rows(page).filter({ has: page.getByRole("button", { name, exact: true }) });
const headline = (page, text) => page.locator(".apps-head b", { hasText: text }).waitFor();

async function openSample(options = {}) {
  const page = await open("", { ...OPTIONS, ...options });
  await press(page, "Try a sample shop");
  await headline(page, "2 outages, 1 stuck");
  return page;
}

/** A drop as the system makes it, which alone gives the page a folder's entries. */
async function drop(page, target, paths) {
  await target.scrollIntoViewIfNeeded();
  const [{ x, y }, session] = [await target.boundingBox(), await page.context().newCDPSession(page)];
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: x + 6, y: y + 6, data: { items: [], files: paths, dragOperationsMask: 1 } });
  }
}

test("the sample upgrade has its trouble first, and a row opens into that app's pictures", async () => {
  const page = await openSample();
  assert.deepEqual((await rows(page).locator("th").allTextContents()).slice(0, 3), ["payments", "cart", "checkout"]);
  assert.match(await row(page, "cart").textContent(), /Recreate stops the only Pod first/);
  assert.equal(await row(page, "cart").locator(".down").count(), 1);
  assert.equal(await row(page, "frontend").locator(".down").count(), 0);

  await row(page, "checkout").click();
  await page.locator(".opened-app", { hasText: "there is no Secret mail" }).waitFor();
  await until(cards(page, "Deployment"), 1);
  await press(page, "Timeline");
  await page.locator(".timeline").getByText("checkout").first().waitFor();
  await press(page, "← All apps");
  await page.getByRole("searchbox").fill("cata");
  await until(rows(page), 1);
  assertNoProblems(page);
});

test("two folders dropped on the home page are an upgrade", async () => {
  const page = await open("", OPTIONS);
  await drop(page, page.getByRole("group", { name: "Before" }), [`${SHOP}before`]);
  await page.getByText("before: 6 files").waitFor();
  await drop(page, page.getByRole("group", { name: "After" }), [`${SHOP}after`]);
  await headline(page, "2 outages, 1 stuck");
  await page.getByText("Left behind: ConfigMap old-flags").waitFor();

  await togglePanel(page, "YAML");
  await page.getByLabel("File to edit").selectOption("after/cart.yaml");
  await retype(page, "type: Recreate", "type: RollingUpdate");
  await headline(page, "1 outage, 1 stuck");
  assertNoProblems(page);
});

test("a folder of five apps opens on its apps, and another can be applied on top", async () => {
  const page = await open("", OPTIONS);
  await drop(page, page.locator(".gallery"), [`${SHOP}before`]);
  await until(rows(page), 5);
  await press(page, "More");
  await page.getByLabel("Apply a folder on top of this").setInputFiles(`${SHOP}after`);
  await headline(page, "2 outages, 1 stuck");
  assertNoProblems(page);
});

test("a second file that is dropped is offered as an upgrade of the first", async () => {
  const page = await open("", OPTIONS);
  await openFile(page, "v1.yaml", sample("v1.yaml"));
  await until(rows(page), 7);
  await send(page, "drop", sample("v2.yaml"));
  await press(page, "Apply on top of that");
  await headline(page, "2 outages, 1 stuck");
  assertNoProblems(page);
});

test("a command mends an upgrade, which a link and a reload keep", async () => {
  const page = await openSample();
  await togglePanel(page, "Terminal");
  await type(page, "kubectl create secret generic mail --from-literal=token=");
  await row(page, "checkout").getByText("Rolled out").waitFor();
  const other = await open(await shared(page), OPTIONS);
  await page.reload();
  for (const tab of [other, page]) {
    await row(tab, "checkout").getByText("Rolled out").waitFor();
    assertNoProblems(tab);
  }
});

test("several files open as one, without their Secrets' values, and what is not used is named", async () => {
  const page = await open("", OPTIONS);
  const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: CANARY}\n";
  await page.getByLabel("Open files").setInputFiles([file("a.yaml", settings("a")), file("b.yaml", settings("b")), file("db.yaml", secret), file("NOTES.txt", "hi")]);
  await page.getByText("not used: NOTES.txt").waitFor();
  await page.getByText("The values of its Secrets were dropped").waitFor();
  const exported = String((await download(page, "Scenario: YAML")).buffer);
  assert.ok(exported.includes("name: a") && exported.includes("name: b") && exported.includes("password"));
  assert.ok(!(exported + (await page.evaluate(() => JSON.stringify(localStorage)))).includes("CANARY"));
  assertNoProblems(page);
});

test("a link carries the files beside a scenario", async () => {
  const page = await open("", OPTIONS);
  await page.getByLabel("Open files").setInputFiles([file("story.yaml", "steps:\n  - kubectl apply -f a.yaml\n"), file("a.yaml", settings("beside"))]);
  await page.locator(".count").waitFor();
  const other = await open(await shared(page), OPTIONS);
  await seek(other, 99);
  await other.getByText("configmap/beside created").waitFor();
  assertNoProblems(other);
});

test("a fault in one of several files names that file", async () => {
  const page = await open("", OPTIONS);
  await page.getByLabel("Open files").setInputFiles([file("a.yaml", settings("a")), file("b.yaml", "kind: Pod\nmetadata: a: b\n")]);
  await page.getByText(/b\.yaml:2:/).first().waitFor();
  assertNoProblems(page);
});

test("the table fits a phone", async () => {
  const page = await openSample({ viewport: { width: 380, height: 740 } });
  assert.equal(await page.locator(".apps").evaluate((apps) => apps.scrollWidth - apps.clientWidth), 0);
});
