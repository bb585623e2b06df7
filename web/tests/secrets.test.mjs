// A Secret's value reaches no storage, link, snippet or export, unless its author lets it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { assertNoProblems, open } from "./harness.mjs";
import { download, fixture, fromMenu, openFile, openLesson, pasteOverAll, press, retype, send, shared, shows, type } from "./player.mjs";

const VALUE = "CANARYCANARY";
const hasValue = (text) => text.includes(VALUE) || text.includes(btoa(VALUE));
const DROPPED = "The values of its Secrets were dropped";
const HELD = "it stays in this tab";
const SECRET = `apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  password: ${VALUE}\n`;

/** Keeps all that was ever written, however briefly. */
const watchStorage = () => {
  const set = Storage.prototype.setItem;
  globalThis.written = "";
  Storage.prototype.setItem = function (key, value) {
    globalThis.written += value;
    set.call(this, key, value);
  };
};
const OPTIONS = { initScript: watchStorage, reducedMotion: "reduce" };
const stored = (page) => page.evaluate("written");
const unpacked = (link) => String(inflateSync(Buffer.from(/s=1\.([\w-]+)/.exec(link)[1], "base64url")));

async function everyWayOut(page) {
  const texts = [unpacked(await shared(page)), await shared(page, "Element"), unpacked(await shared(page, "iframe"))];
  const drawn = (await page.locator(".count").count()) > 0 ? ["Web page: HTML", "Transcript: Text", "Sequence: Mermaid"] : [];
  for (const name of ["Scenario: YAML", ...drawn]) texts.push(String((await download(page, name)).buffer));
  return texts.join("\n");
}

const WAYS_IN = {
  pasted: (page, text) => send(page, "paste", text),
  dropped: (page, text) => send(page, "drop", text),
  "pasted into the editor": pasteOverAll,
};

for (const name of ["dump.yaml", "dump-with-prompt.yaml", "dump-cut.yaml", "manifest.yaml"]) {
  test(`${name} loses its value, however it comes`, async () => {
    for (const [way, bring] of Object.entries(WAYS_IN)) {
      const page = await openLesson("playground", "", OPTIONS);
      await bring(page, fixture(`secrets/${name}`));
      await page.getByText(DROPPED).waitFor();
      await page.locator(".count, .faults").first().waitFor();
      await page.locator(".cm-content").press("ControlOrMeta+z");
      const [out, kept] = [await everyWayOut(page), await stored(page)];
      assert.ok(out.includes("password") && kept.includes("password"), way);
      assert.ok(!hasValue(out + kept + (await page.content())), way);
      assertNoProblems(page);
    }
  });
}

test("text that cannot be read stays in the tab until it is mended, and then loses its value", async () => {
  const broken = SECRET.replace("name: db", "name: db: oops");
  for (const bring of [WAYS_IN.pasted, pasteOverAll]) {
    const page = await openLesson("playground", "", OPTIONS);
    await bring(page, broken);
    await page.getByText(HELD).waitFor();
    for (const dialog of ["Share", "Export"]) {
      await (dialog === "Share" ? press : fromMenu)(page, dialog);
      await page.getByRole("dialog").getByText("stays in this tab").waitFor();
      assert.equal(await page.getByRole("dialog").locator("textarea, input, .exports").count(), 0);
      await page.keyboard.press("Escape");
    }
    await page.getByRole("link", { name: "kubereel" }).click();
    await page.locator(".drafts button", { hasText: "only in this tab" }).click();
    await shows(page, VALUE);
    await retype(page, "name: db: oops", "name: db");
    await page.getByText(DROPPED).waitFor();
    await page.locator(".steps .stdout, .count").first().waitFor();
    assert.ok(!hasValue((await everyWayOut(page)) + (await stored(page))));
    await page.reload();
    await shows(page, 'password: ""');
    assertNoProblems(page);
  }
});

test("a Secret that an author types stays in the draft, and leaves only if the box is ticked", async () => {
  const page = await openLesson("playground", "", OPTIONS);
  await pasteOverAll(page, SECRET.replace(VALUE, '""'));
  await retype(page, "password:", `password: ${VALUE}`);
  await type(page, `kubectl create secret generic other --from-literal=a=${VALUE}`);
  await type(page, "kubectl get secret db -o yaml");
  assert.ok(!hasValue(await everyWayOut(page)));
  await page.reload();
  await press(page, "playground.yaml");
  await shows(page, VALUE);
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await send(page, "paste", `---\n${SECRET.replace("db", "second").replace(VALUE, "hunter2")}`);
  await page.getByText(DROPPED).waitFor();
  const file = String((await download(page, "Scenario: YAML", { withSecrets: true })).buffer);
  assert.ok(file.includes(`password: ${VALUE}`) && file.includes("name: second") && !file.includes("hunter2"));
  assert.ok(!hasValue(unpacked(await shared(page))), "the box is ticked for one dialog only");
});

test("a here-document that is pasted at the terminal loses its value", async () => {
  const page = await openLesson("playground", "", OPTIONS);
  await page.getByLabel("Terminal").fill(`kubectl apply -f - <<EOF\n${SECRET}EOF`);
  await page.keyboard.press("Enter");
  await page.getByText(DROPPED).waitFor();
  await page.locator(".steps").getByText("secret/db created").waitFor();
  assert.ok(!hasValue((await everyWayOut(page)) + (await stored(page))));
});

test("a scenario file opens whole, and is stored without its values until its author says so", async () => {
  const page = await open("", OPTIONS);
  await openFile(page, "mine.yaml", JSON.stringify({ files: { "db.yaml": SECRET }, steps: ["kubectl apply -f db.yaml"] }));
  await shows(page, VALUE);
  await retype(page, "name: db", "name: renamed");
  await page.waitForFunction("written.includes('renamed')");
  assert.ok(!hasValue((await everyWayOut(page)) + (await stored(page))));
  await press(page, "Save them too");
  await page.reload();
  await shows(page, VALUE);
});
