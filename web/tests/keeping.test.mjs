// Nothing is lost: drafts, reset, links and files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems, open, openIn, serve } from "./harness.mjs";
import { article, cards, download, fixture, openFile, openLesson, press, progress, replaceAll, retype, seek, send, shared, shows, steps, togglePanel, type, until } from "./player.mjs";

const LESSON = "cascade-background";

async function edited(options) {
  const page = await openLesson(LESSON, "", options);
  await retype(page, "replicas: 2", "replicas: 5");
  await until(cards(page, "Pod", ".good"), 5);
  return page;
}

test("a draft survives a reload, broken as it is, and is in the gallery of a new tab", async () => {
  const page = await edited();
  await retype(page, "replicas: 5", "replicas: 5: 中文");
  await page.reload();
  await shows(page, "replicas: 5: 中文");
  const other = await openIn(page.context(), "");
  await other.getByRole("button", { name: /^Delete the draft/ }).click();
  await other.getByRole("button", { name: "Undo" }).click();
  await other.locator(".drafts b").first().click();
  await shows(other, "replicas: 5: 中文");
  assertNoProblems(page);
});

test("two tabs share one history, each stays at its own version, and the one that was last edited is the latest", async () => {
  const first = await edited();
  const second = await openIn(first.context(), `?scenario=${LESSON}`);
  await second.getByText("This is your draft of the lesson").waitFor();
  await retype(second, "replicas: 5", "replicas: 7");
  await first.getByText("Another tab has changed this draft.").waitFor();
  for (const [page, count] of [[first, 5], [second, 7]]) {
    await page.reload();
    await shows(page, `replicas: ${count}`);
  }
  await shows(await openIn(first.context(), `?scenario=${LESSON}`), "replicas: 7");
  await press(first, "Show that version");
  await shows(first, "replicas: 7");
});

test("work that was reset, and steps that a command displaced, are versions after a reload", async () => {
  const page = await edited();
  await press(page, "Reset");
  await retype(page, "replicas: 2", "replicas: 3");
  await until(cards(page, "Pod", ".good"), 3);
  await type(page, "kubectl scale deployment web --replicas=1");
  await page.getByText("This replaces 1 later step.").waitFor();
  await page.reload();
  await press(page, "Undo");
  await page.locator(".steps").getByText("--cascade=background").waitFor();
  await press(page, "Versions");
  await page.locator(".history li", { hasText: "replicas: 5" }).getByRole("button").click();
  await shows(page, "replicas: 5");
  assertNoProblems(page);
});

test("a link to a lesson opens the lesson, and offers the draft", async () => {
  const page = await edited();
  const theirs = await openIn(page.context(), `?scenario=${LESSON}&lang=en#start=3`);
  await shows(theirs, "replicas: 2");
  assert.equal((await progress(theirs))[0], 4);
  await press(theirs, "Open my draft");
  await shows(theirs, "replicas: 5");
});

test("drafts are named by what is in them", async () => {
  const page = await open("", { reducedMotion: "reduce" });
  for (const text of [fixture("dumps/stuck-rollout.yaml"), "title: My story\nsteps: [sleep 1]"]) {
    await send(page, "paste", text);
    await page.locator(".count").waitFor();
    await page.getByRole("link", { name: "kubereel" }).click();
  }
  const names = await page.locator(".drafts b").allTextContents();
  assert.match(names.join("|"), /^My story\|Deployment \S+ \+ \d+$/);
});

test("Share keeps an author's narration, tells of a fault, and lets a snippet begin at the start", async () => {
  const page = await openLesson("playground");
  const file = "kind: ConfigMap\napiVersion: v1\nmetadata: {name: a}";
  const step = { run: "kubectl apply -f a.yaml", narration: "My words" };
  await openFile(page, "mine.yaml", JSON.stringify({ files: { "a.yaml": file }, steps: [step] }));
  await retype(page, "name: a}", "metadata: {name: b}");
  await cards(page, "ConfigMap").getByText("b", { exact: true }).waitFor();
  const snippet = await shared(page, "Element");
  assert.match(snippet, /name: b.*narration: My words/s);
  assert.doesNotMatch(snippet, /start=/);
  await retype(page, "name: b}", "metadata: {name: b");
  await press(page, "Share");
  await page.getByRole("dialog").getByText(/The draft has a fault.*not valid YAML/).waitFor();
});

test("Reset can be undone, after a reload too", async () => {
  const page = await edited();
  await page.getByRole("button", { name: "Reset", exact: true }).click();
  await shows(page, "replicas: 2");
  await page.reload();
  await shows(page, "replicas: 2");
  await page.getByRole("button", { name: "Undo reset" }).click();
  await shows(page, "replicas: 5");
});

test("a full storage is reported, and the draft lasts as long as the tab", async () => {
  const fill = () => {
    for (let size = 1 << 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(String(key++), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  };
  const page = await edited({ initScript: fill });
  assert.match(await page.getByRole("alert").textContent(), /storage is full/);
  await page.getByLabel("Lesson").selectOption("cascade-orphan");
  await shows(page, "replicas: 2");
  await page.getByLabel("Lesson").selectOption(LESSON);
  await shows(page, "replicas: 5");
  assertNoProblems(page);
});

test("a blocked storage is reported", async () => {
  const block = () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("denied", "SecurityError"); } });
  const page = await openLesson(LESSON, "", { initScript: block });
  await togglePanel(page, "YAML");
  await retype(page, "replicas: 2", "replicas: 5");
  assert.match(await page.getByRole("alert").textContent(), /blocks storage/);
  assertNoProblems(page);
});

test("a draft of the first version opens whole, though its lesson is gone, and others' records are left alone", async () => {
  const store = () => {
    const documents = [["steps\n", "# mine\nkubectl run kept --image=nginx\n"], ["cluster\n", "nodes: 1\n"]];
    const record = { version: 1, lesson: "retired", file: "retired.yaml", original: "steps: [sleep 1]", documents, setAside: false, saved: 1 };
    localStorage.setItem("kubereel.draft.a", JSON.stringify(record));
    localStorage.setItem("kubereel.draft.b", JSON.stringify({ ...record, version: 2 }));
    localStorage.setItem("kubereel.draft.c", "{");
  };
  const page = await open("?scenario=retired", { initScript: store });
  await cards(page, "Pod", ".good").getByText("kept", { exact: true }).waitFor();
  await shows(page, "nodes: 1");
  await page.getByRole("button", { name: "steps", exact: true }).click();
  await shows(page, "# mine");
  assert.equal(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")).length), 3);
});

test("a link holds the edits, the moment and the detail, in its fragment", async () => {
  const page = await edited();
  await type(page, "kubectl annotate deployment web 'note=<b>&#;中文'");
  await page.getByRole("button", { name: "Every write" }).click();
  await seek(page, 9);
  const link = new URL(await shared(page));
  assert.match(link.hash, /^#start=8&detail=writes&s=1\.[\w-]+$/);
  assert.equal(link.search, "?lang=en");
  const theirs = await open(link.href);
  await shows(theirs, "replicas: 5");
  assert.deepEqual([await progress(theirs), await steps(theirs)], [await progress(page), await steps(page)]);
  assertNoProblems(theirs);
});

test("a link that is cut short, altered or of a later version says so", async () => {
  const link = await shared(await edited());
  const page = await open(link.slice(0, -9));
  assert.match(await page.getByRole("alert").textContent(), /link is damaged/);
  await page.goto(link.replace("s=1.", "s=2."));
  await page.getByRole("alert").getByText("newer kubereel").waitFor();
  await page.goto(link.replace(/.(.{30})$/, "%E4$1"));
  await page.getByRole("alert").getByText("link is damaged").waitFor();
  assertNoProblems(page);
});

test("the element and the iframe that Share gives both play the edits", async () => {
  const page = await edited();
  const [element, frame] = [await shared(page, "Element"), await shared(page, "iframe")];
  const post = await article(element + frame, { viewport: { width: 1000, height: 1200 } });
  await until(cards(post.locator("kube-reel"), "Pod", ".good"), 5);
  await until(cards(post.frameLocator("iframe"), "Pod", ".good"), 5);
  assertNoProblems(post);
});

test("Copy puts the link on the clipboard", async () => {
  const page = await openLesson(LESSON, "", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: "Copy" }).first().click();
  await page.getByText("Copied").waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /\?scenario=cascade-background&lang=en#start=0$/);
});

test("one's own file keeps its narration and expectations when it is edited and downloaded", async () => {
  const page = await openLesson("playground");
  const text = "title: Mine\nsteps:\n  - run: sleep 1\n    narration: My words\n    expect: [{exit: 0}]\n";
  await page.getByLabel("Open file").setInputFiles({ name: "mine.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
  await page.locator(".steps").getByText("sleep 1").waitFor();
  await page.getByRole("button", { name: "cluster", exact: true }).click();
  await replaceAll(page, "# just one\nnodes: 1");
  await page.reload();
  await page.locator(".count").waitFor();
  const file = await download(page, "Scenario: YAML");
  assert.equal(file.name, "mine.yaml");
  assert.match(String(file.buffer), /# just one\nnodes: 1\n.*narration: My words.*exit: 0/s);
});

test("Export saves each format, and the page that it makes plays", async () => {
  const page = await edited();
  const starts = {
    "Sequence: Mermaid": /sequenceDiagram/,
    "Sequence: SVG": /^<svg.*POST Pod/s,
    "Owners: SVG": /^<svg.*5\/5 ready/s,
    "Animation: SVG": /@keyframes/,
    "Transcript: Text": /\$ kubectl apply/,
  };
  for (const [name, pattern] of Object.entries(starts)) assert.match(String((await download(page, name)).buffer), pattern);
  for (const name of ["Sequence: PNG", "Owners: PNG"]) {
    const { buffer } = await download(page, name);
    assert.equal(buffer.toString("latin1", 1, 4), "PNG");
    assert.ok(buffer.readUInt32BE(16) > 300 && buffer.length > 10_000);
  }
  serve("/saved.html", String((await download(page, "Web page: HTML")).buffer));
  const saved = await open("/saved.html");
  await saved.getByRole("button", { name: "Edit YAML" }).click();
  await shows(saved, "replicas: 5");
  assertNoProblems(page);
});
