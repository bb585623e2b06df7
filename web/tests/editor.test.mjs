// The editor wrapper on its own, inside a shadow root of a plain page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems, open, serve } from "./harness.mjs";

serve(
  "editor.html",
  `<!doctype html>
  <meta charset="utf-8">
  <body style="height: 3000px; padding-top: 500px; --text: #222; --muted: #777; --panel: #fff; --line: #ddd;
    --accent: #36c; --accent-soft: #cdf; --danger: rgb(200, 0, 0); --danger-soft: rgb(255, 230, 230);
    --code-key: rgb(0, 0, 200); --code-string: rgb(0, 120, 0); --code-comment: rgb(99, 99, 99); --mono: monospace">
  <div id="host"></div>
  <button>next</button>
  <script type="module">
    import { createEditor } from "./editor.js";
    const root = document.getElementById("host").attachShadow({ mode: "open" });
    root.innerHTML = '<div style="width: 400px; height: 200px"></div>';
    window.changes = [];
    window.editor = createEditor(root.firstChild, (id, text) => window.changes.push([id, text]));
  </script>`,
);

/** A test that starts with `text` shown as the YAML document "a". */
function editorTest(name, text, body) {
  test(name, async () => {
    const page = await open("editor.html");
    const call = (method, ...args) => page.evaluate(([method, args]) => window.editor[method](...args), [method, args]);
    await call("show", "a", text, "yaml", "File a");
    await body({
      page,
      call,
      lines: () => page.locator(".cm-line").allTextContents(),
      marked: () => page.locator(".cm-lintRange").allTextContents(),
      changes: () => page.evaluate(() => window.changes),
      async append(typed) {
        await page.getByRole("textbox").press("ControlOrMeta+End");
        await page.keyboard.type(typed);
      },
    });
    assertNoProblems(page);
  });
}

const style = (locator, property, pseudo) =>
  locator.evaluate((node, [property, pseudo]) => getComputedStyle(node, pseudo)[property], [property, pseudo]);

editorTest("typing is reported with the id, and showing is not", "a: 1", async ({ call, append, changes, lines }) => {
  await append("2");
  await call("show", "a", "a: 3", "yaml", "File a");
  assert.deepEqual(await lines(), ["a: 3"]);
  await call("show", "b", "b: 1", "yaml", "File b");
  await append("0");
  assert.deepEqual(await changes(), [
    ["a", "a: 12"],
    ["b", "b: 10"],
  ]);
});

editorTest("each document has its own undo history", "a: 1", async ({ page, call, append, lines }) => {
  await append("2");
  await call("show", "b", "b: 1", "yaml", "File b");
  await page.getByRole("textbox", { name: "File b" }).press("ControlOrMeta+z");
  assert.deepEqual(await lines(), ["b: 1"]);
  await call("show", "a", "a: 12", "yaml", "File a");
  await page.getByRole("textbox", { name: "File a" }).press("ControlOrMeta+z");
  assert.deepEqual(await lines(), ["a: 1"]);
});

editorTest("showing the same text again disturbs nothing", "a: 1\r\nb: 2", async ({ page, call, lines, marked }) => {
  await page.getByRole("textbox").press("End");
  await call("mark", 2, 0, "wrong");
  await call("show", "a", "a: 1\r\nb: 2", "yaml", "文件 a");
  await page.getByRole("textbox", { name: "文件 a" }).press("0");
  assert.deepEqual(await lines(), ["a: 10", "b: 2"]);
  assert.equal((await marked()).join(""), "b: 2");
});

editorTest("Enter indents with spaces, and Tab leaves", "spec:\n  a: 1", async ({ page, append, lines }) => {
  await append("\nb: 2");
  await page.keyboard.press("Tab");
  assert.deepEqual(await lines(), ["spec:", "  a: 1", "  b: 2"]);
  assert.equal(await page.locator("button:focus").count(), 1);
});

editorTest("Enter goes under a key that has no value yet, and beside one in a list", "", async ({ append, lines }) => {
  await append("metadata:\nports:\n- name: a\nport: 80");
  assert.deepEqual(await lines(), ["metadata:", "  ports:", "    - name: a", "      port: 80"]);
});

editorTest("JSON objects, one to a line, are not parsed as YAML", '{"a": 1}\n{"b": 2}', async ({ page, call }) => {
  assert.equal(await page.locator(".cm-line span").count(), 0);
  await call("show", "b", '{"b": 2}\n', "yaml", "File b");
  assert.notEqual(await page.locator(".cm-line span").count(), 0);
});

editorTest("it fills its parent and takes the page's colours", 'key: "text" # note', async ({ page }) => {
  assert.equal((await page.locator(".cm-editor").boundingBox()).height, 200);
  assert.equal(await style(page.getByText("key"), "color"), "rgb(0, 0, 200)");
  assert.equal(await style(page.getByText('"text"'), "color"), "rgb(0, 120, 0)");
  assert.equal(await style(page.getByText("# note"), "color"), "rgb(99, 99, 99)");
});

editorTest("plain text wraps, and YAML does not", "word ".repeat(40), async ({ page, call }) => {
  const height = async () => (await page.locator(".cm-line").boundingBox()).height;
  const unwrapped = await height();
  await call("show", "b", "word ".repeat(40), "plain", "Steps");
  assert.ok((await height()) > 2 * unwrapped);
});

editorTest("marks count code points, add up and give their cause", "😀😀 bad  \n  whole", async (it) => {
  await it.call("mark", 1, 4, "first cause");
  await it.call("mark", 2, 0, "second cause");
  assert.deepEqual(await it.marked(), ["bad", "whole"]);
  await it.page.locator(".cm-lintRange").first().hover();
  await it.page.getByText("first cause").waitFor();
});

editorTest("a mark is visible where there is no text", "a\n\nb\n", async ({ page, call }) => {
  const cases = [
    { line: 2, column: 1, lands: 2 },
    { line: 1, column: 99, lands: 1 },
    { line: 99, column: 99, lands: 4 },
    { line: -5, column: 2, lands: 1 },
  ];
  for (const { line, column, lands } of cases) {
    await call("clearMarks");
    await call("mark", line, column, "missing");
    const row = page.locator(".cm-line").nth(lands - 1);
    const point = row.locator(".cm-lintPoint");
    assert.ok((await point.boundingBox()).width > 10);
    assert.equal(await style(point, "textDecorationColor", "::after"), "rgb(200, 0, 0)");
    assert.equal(await style(row, "backgroundColor"), "rgb(255, 230, 230)");
  }
});

editorTest("marks stay with their document until all are cleared", "wrong", async ({ call, marked }) => {
  await call("mark", 1, 0, "cause");
  await call("show", "b", "right", "yaml", "File b");
  assert.deepEqual(await marked(), []);
  await call("show", "a", "wrong", "yaml", "File a");
  assert.deepEqual(await marked(), ["wrong"]);
  await call("show", "b", "right", "yaml", "File b");
  await call("clearMarks");
  await call("show", "a", "wrong", "yaml", "File a");
  assert.deepEqual(await marked(), []);
});

const LONG = Array.from({ length: 300 }, (_, index) => `line${index + 1}`).join("\n");

editorTest("reveal scrolls the editor and not the page", LONG, async ({ page, call }) => {
  await call("reveal", 250);
  const line = await page.getByText("line250").boundingBox();
  const editor = await page.locator(".cm-editor").boundingBox();
  assert.ok(line.y >= editor.y && line.y + line.height <= editor.y + editor.height);
  assert.equal(await page.evaluate(() => window.scrollY), 0);
});

editorTest("destroy removes it", "a: 1", async ({ page, call }) => {
  await call("destroy");
  assert.equal(await page.locator(".cm-editor").count(), 0);
});
