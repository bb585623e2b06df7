// Watching a lesson in the page.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { assertNoProblems, open } from "./harness.mjs";
import { HURRY, LESSONS, cards, fromMenu, inspect, openLesson, openScenario, progress, retype, seek, steps, type, until } from "./player.mjs";

test("every lesson plays to its end", async () => {
  const page = await open("?scenario=playground", { initScript: HURRY });
  for (const lesson of LESSONS.filter((name) => name !== "playground")) {
    await page.getByLabel("Lesson").selectOption(lesson);
    const hasEnded = () => {
      document.querySelector(".choices button")?.click();
      return /^(\d+) \/ \1$/.test(document.querySelector(".count")?.textContent);
    };
    await page.waitForFunction(hasEnded, null, { timeout: 120_000 });
    assert.equal(await page.locator(".row.future, .faults").count(), 0, lesson);
  }
  assertNoProblems(page);
});

test("the gallery leads through the course, and marks the lessons that have a recording", async () => {
  const page = await open("", { reducedMotion: "reduce" });
  await until(page.locator("a.lesson"), LESSONS.length - 1);
  assert.ok(LESSONS.length > 35);
  const marked = await page.locator("a.lesson:has(.recorded)").evaluateAll((all) => all.map((it) => it.search.split("=")[1]));
  const recordings = readdirSync(new URL("../../conformance/lessons", import.meta.url)).map((file) => file.split(".")[0]);
  assert.deepEqual(new Set(marked), new Set(recordings));
  const second = await page.locator("a.lesson b").nth(1).textContent();
  await page.getByRole("link", { name: "Start the course" }).click();
  await seek(page, Infinity);
  await page.getByRole("link", { name: "Next" }).click();
  await page.waitForFunction((title) => document.title.startsWith(title), second);
  await page.getByRole("link", { name: "kubereel" }).click();
  await page.locator(".gallery").waitFor();
  assertNoProblems(page);
});

test("a lesson claims to match Kubernetes only while it is the one that was recorded", async () => {
  const page = await openLesson("cascade-background");
  const claim = page.getByRole("button", { name: "matches Kubernetes 1.34.3" });
  await claim.waitFor();
  await retype(page, "replicas: 2", "replicas: 3");
  await until(claim, 0);
  await page.getByRole("button", { name: "Reset", exact: true }).click();
  await claim.waitFor();
  await type(page, "kubectl get pods");
  await until(claim, 0);
  for (const lesson of ["leader-election", "playground"]) {
    await page.getByLabel("Lesson").selectOption(lesson);
    await page.locator(".count").waitFor();
    assert.equal(await claim.count(), 0);
  }
});

test("the Nodes and Events views follow the run", async () => {
  const page = await openScenario("steps: [kubectl create deployment web --image=nginx --replicas=3, kubectl drain worker-1]");
  await page.getByRole("button", { name: "Nodes", exact: true }).click();
  const drained = page.locator(".node", { hasText: "worker-1" });
  assert.match(await drained.textContent(), /cordoned/);
  assert.deepEqual([await drained.locator(".pod").count(), await page.locator(".node .pod").count()], [0, 3]);
  await page.getByRole("button", { name: "Events", exact: true }).click();
  await page.getByRole("button", { name: /ScalingReplicaSet/ }).click();
  assert.match(await page.locator(".steps .current").textContent(), /create deployment/);
});

test("the transcript tells the run as text", async () => {
  const page = await openLesson("deployment-create");
  await fromMenu(page, "Transcript");
  assert.match(await page.getByRole("dialog").textContent(), /\$ kubectl apply.*The ReplicaSet controller creates Pod/s);
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "More");
});

test("the picker offers every lesson, and Back returns to the one before", async () => {
  const page = await openLesson("deployment-create");
  const offered = await page.getByLabel("Lesson").locator("option").evaluateAll((all) => all.map((it) => it.value));
  assert.deepEqual(offered.sort(), [...LESSONS].sort());
  await page.getByLabel("Lesson").selectOption("cascade-orphan");
  await page.locator(".steps").getByText("--cascade=orphan").waitFor();
  assert.match(page.url(), /scenario=cascade-orphan/);
  await page.goBack();
  await page.locator(".steps").getByText("vllm.yaml").waitFor();
  assert.equal(await page.getByLabel("Lesson").inputValue(), "deployment-create");
});

test("the first lesson's story has the eight messages from Deployment to Pod, in order", async () => {
  const page = await openLesson("deployment-create");
  const labels = await page.locator(".row .label").allTextContents();
  assert.deepEqual(labels.slice(1, 9).map((label) => label.replace(/vllm-demo-\S+/, "…")), [
    "Deployment vllm-demo added",
    "no ReplicaSet has this template",
    "POST ReplicaSet …",
    "201 ReplicaSet stored",
    "ReplicaSet … added",
    "0 active − 1 desired = −1",
    "POST Pod …",
    "201 Pod stored",
  ]);
});

test("scrubbing backwards shows the earlier objects and their earlier YAML", async () => {
  const page = await openLesson("cascade-background");
  await seek(page, Infinity);
  await until(cards(page, "Pod"), 0);
  await until(cards(page, "Pod", ".gone"), 2);
  await page.locator(".steps").getByText("--cascade=background").click();
  await until(cards(page, "Pod", ".good"), 2);
  await cards(page, "Deployment").click();
  await inspect(page, "YAML");
  assert.match(await page.locator(".inspector").textContent(), /readyReplicas: 2/);
  await seek(page, 2);
  await until(cards(page, "ReplicaSet"), 0);
  assert.doesNotMatch(await page.locator(".inspector").textContent(), /readyReplicas/);
});

test("a write comes with its diff, its sentence and its causes", async () => {
  const page = await openLesson("deployment-rolling-update");
  await seek(page, 28);
  await page.locator(".row", { hasText: /PUT ReplicaSet .* 3 → 2/ }).click();
  assert.match(await page.locator(".narration").textContent(), /Deployment controller scales ReplicaSet web-\w+ from 3 to 2/);
  assert.match(await page.locator(".code .removed").last().textContent(), /replicas: 3/);
  assert.match(await page.locator(".code .added").last().textContent(), /replicas: 2/);
  assert.match(await page.locator(".causes").textContent(), /4 available − 3 required = 1 may go/);
  await page.locator(".causes").getByText("kubectl set image").click();
  assert.match(await page.locator(".row.current").textContent(), /\$ kubectl set image/);
});

test("the graph shows which reference blocks and which dangles", async () => {
  const page = await openLesson("cascade-foreground");
  await page.locator(".steps").getByText("configmap slow").click();
  assert.equal(await page.locator(".graph .edge.blocks").count(), 1);
  assert.match(await page.locator(".card", { hasText: "parent" }).textContent(), /Terminating.*foregroundDeletion/);
  await page.keyboard.press("]");
  await until(page.locator(".graph .edge.dangles"), 1);
});

test("the keyboard steps, jumps, plays and changes speed", async () => {
  const page = await openLesson("cascade-orphan");
  const after = async (key) => page.keyboard.press(key).then(() => progress(page));
  const [, length] = await progress(page);
  assert.equal((await after("ArrowRight"))[0], 2);
  assert.equal((await after("ArrowLeft"))[0], 1);
  assert.equal((await after("End"))[0], length);
  assert.equal((await after("Home"))[0], 1);
  await after("+");
  assert.equal(await page.getByLabel("Speed").inputValue(), "2");
  await after("Space");
  await page.getByRole("button", { name: "Pause" }).waitFor();
});

test("more detail adds messages and keeps the place", async () => {
  const page = await openLesson("deployment-create");
  await seek(page, 9);
  const sentence = await page.locator(".narration").textContent();
  let [, length] = await progress(page);
  for (const name of ["Every write", "Everything"]) {
    await page.getByRole("button", { name }).click();
    assert.ok((await progress(page))[1] > length);
    assert.equal(await page.locator(".narration").textContent(), sentence);
    [, length] = await progress(page);
  }
});

test("cards glide to their new places", async () => {
  const page = await openLesson("deployment-rolling-update", "", { reducedMotion: "no-preference" });
  await seek(page, 6);
  await cards(page, "Pod").first().waitFor();
  await page.evaluate(() => addEventListener("transitionrun", ({ propertyName, target }) => {
    if (propertyName === "transform" && target.matches(".card")) target.dataset.glided = "";
  }));
  await seek(page, 16);
  await page.locator(".card[data-glided]").first().waitFor();
});

test("the language comes from the address, and the theme can be switched", async () => {
  const page = await openLesson("deployment-create", "&lang=zh-CN");
  await seek(page, 8);
  assert.match(await page.locator(".narration").textContent(), /ReplicaSet 控制器将创建 1 个 Pod/);
  await page.getByRole("button", { name: "English" }).click();
  assert.match(await page.locator(".narration").textContent(), /ReplicaSet controller will create 1 Pod/);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await fromMenu(page, "Light or dark");
  assert.notEqual(await background(), light);
});

test("a scenario that does not exist is named", async () => {
  const page = await open("?scenario=nothing");
  assert.match(await page.getByRole("alert").textContent(), /scenarios\/nothing\.yaml could not be loaded.*404/);
});

test("of very many steps, those around the present one are listed", async () => {
  const page = await openScenario(`steps:\n${Array.from({ length: 400 }, (_, step) => `  - sleep ${step + 1}\n`).join("")}`);
  const range = async () => (await steps(page)).filter((_, at, all) => at === 0 || at === all.length - 1);
  assert.deepEqual(await range(), ["sleep 301", "sleep 400"]);
  await page.getByRole("button", { name: "… 300 earlier" }).click();
  await page.getByRole("button", { name: "… 50 more" }).waitFor();
  assert.deepEqual(await range(), ["sleep 201", "sleep 350"]);
  assert.equal(await page.locator(".steps .current code").textContent(), "sleep 300");
});

for (const glides of [true, false]) {
  test(`an edge that moves ${glides ? "glides" : "fades in anew where a path cannot glide"}`, async () => {
    const initScript = glides ? undefined : "CSS.supports = () => false;";
    const page = await openScenario(
      "steps: [kubectl create deployment web --image=nginx, kubectl create deployment db --image=redis]",
      { initScript, reducedMotion: "no-preference", viewport: { width: 1920, height: 900 } },
    );
    await until(page.locator(".graph .edge"), 4);
    const edge = await page.locator(".graph .edge").first().elementHandle();
    const path = await edge.getAttribute("d");
    await page.keyboard.press("[");
    await until(page.locator(".graph .edge"), 2);
    assert.notEqual(await page.locator(".graph .edge").first().getAttribute("d"), path);
    assert.equal(await edge.evaluate((it) => it.isConnected), glides);
    const delay = await page.locator(".graph .edge").first().evaluate((it) => getComputedStyle(it).animationDelay);
    assert.equal(delay, glides ? "0s" : "0.3s");
  });
}
