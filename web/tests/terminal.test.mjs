// What if: typed commands, an object's actions, and variants side by side.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems } from "./harness.mjs";
import { article, cards, download, openLesson, openScenario, pasteOverAll, press, progress, replaceAll, seek, shows, steps, type, until } from "./player.mjs";

const CREATE = "kubectl create deployment web --image=nginx --replicas=2";
const WEB = `steps: [${CREATE}]`;
const column = (page, title) => page.getByRole("region", { name: title });

test("a command becomes a step, with its output, and comes back with the arrow keys", async () => {
  const page = await openScenario(WEB);
  await type(page, "kubectl scale deployment web --replicas=4");
  await until(cards(page, "Pod", ".good"), 4);
  await type(page, "kubectl gte pods");
  assert.match(await page.locator(".steps .stderr").textContent(), /unknown command "gte"/);
  const after = (key) => page.keyboard.press(key).then(() => page.getByLabel("Terminal").inputValue());
  await page.keyboard.type("begun");
  assert.deepEqual(
    [await after("ArrowUp"), await after("ArrowUp"), await after("ArrowUp"), await after("ArrowUp")],
    ["kubectl gte pods", "kubectl scale deployment web --replicas=4", CREATE, CREATE],
  );
  await after("ArrowDown");
  await after("ArrowDown");
  assert.equal(await after("ArrowDown"), "begun");
  assertNoProblems(page);
});

test("kubectl edit opens the object in the editor, and what is typed there replays", async () => {
  const page = await openScenario(WEB);
  await type(page, "kubectl edit deployment/web");
  assert.deepEqual(await steps(page), [CREATE, "KUBE_EDITOR='cp deployment-web.edit' kubectl edit deployment/web"]);
  await page.locator(".steps .stderr", { hasText: "no changes made" }).waitFor();
  await shows(page, "progressDeadlineSeconds: 600");
  await page.locator(".cm-line", { hasText: "replicas: 2" }).first().click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("4");
  await page.locator(".steps .stdout", { hasText: "deployment.apps/web edited" }).waitFor();
  await until(cards(page, "Pod", ".good"), 4);
  assertNoProblems(page);
});

test("kubectl edit makes no file of a Secret", async () => {
  const create = "kubectl create secret generic db --from-literal=a=b";
  const page = await openScenario(`steps: [${create}]`);
  await type(page, "kubectl edit secret db");
  await page.getByText("does not copy a Secret's values into a file").first().waitFor();
  assert.deepEqual(await steps(page), [create, "kubectl edit secret db"]);
  assert.equal(await page.getByText("secret-db.edit").count(), 0);
});

test("Tab completes verbs, live names and flags, and otherwise moves on", async () => {
  const page = await openScenario(WEB);
  const field = page.getByLabel("Terminal");
  await field.focus();
  for (const start of ["ku", "sc", "dep", "", "--rep"]) {
    await page.keyboard.type(start);
    await page.keyboard.press("Tab");
  }
  assert.equal(await field.inputValue(), "kubectl scale deployment/web --replicas=");
  await page.keyboard.press("Tab");
  assert.equal(await field.evaluate((it) => it === document.activeElement), false);
});

test("a command typed mid-rollout branches there, and undo brings the old future back", async () => {
  const page = await openScenario(`steps: [${CREATE}, kubectl set image deployment/web nginx=nginx:2, kubectl delete deployment web]`);
  const [before, [, length]] = [await steps(page), await progress(page)];
  await page.locator(".steps").getByText("set image").click();
  while (!/0 active − 1 desired/.test(await page.locator(".row.current").textContent())) {
    await seek(page, (await progress(page))[0] + 1);
  }
  const [position] = await progress(page);
  await type(page, "kubectl rollout pause deployment/web");
  assert.deepEqual(await steps(page), [...before.slice(0, 2), "kubectl rollout pause deployment/web"]);
  await page.getByText("This replaces 1 later step.").waitFor();
  const readiness = await cards(page, "ReplicaSet").locator(".badge").allTextContents();
  assert.ok(readiness.length === 2 && readiness.every((text) => !text.startsWith("0")), String(readiness));
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByText(`${position} / ${length}`, { exact: true }).waitFor();
  assert.deepEqual(await steps(page), before);
  await page.getByRole("button", { name: "Redo" }).click();
  await page.locator(".steps").getByText("pause").first().waitFor();
});

test("a second command follows all of the first, however far its animation has come", async () => {
  const page = await openScenario(WEB, { reducedMotion: "no-preference" });
  await type(page, "kubectl scale deployment web --replicas=3");
  await type(page, "kubectl get deployment web");
  await page.locator(".steps .stdout", { hasText: "3/3" }).waitFor();
});

test("an object's actions are steps, and what was done by hand opens again from its file", async () => {
  const page = await openScenario(WEB);
  const act = async (card, name) => {
    if (card) await card.click();
    const count = (await steps(page)).length;
    await page.getByRole("group", { name: "Actions" }).getByRole("button", { name, exact: true }).click();
    await page.locator(".steps li").nth(count).waitFor();
  };
  await act(cards(page, "Deployment"), "Scale to 3");
  await until(cards(page, "Pod", ".good"), 3);
  await act(cards(page, "Pod", ".good").first(), "Make unready");
  await until(cards(page, "Pod", ".good"), 2);
  await act(null, "Make ready");
  await act(null, "Stop its node");
  await until(cards(page, "Pod", ".good"), 2);
  await type(page, `kubectl patch deployment web -p '{"metadata":{"finalizers":["example.com/hold"]}}'`);
  await act(cards(page, "Deployment"), "Delete");
  await act(null, "Remove finalizer example.com/hold");
  await until(cards(page, "Deployment"), 0);
  assert.equal(await page.locator(".steps .stderr, .notice.error").count(), 0);

  const [done, [, length], file] = [await steps(page), await progress(page), await download(page, "Scenario: YAML")];
  const fresh = await openLesson("playground");
  await fresh.getByLabel("Open file").setInputFiles({ ...file, mimeType: "text/yaml" });
  await fresh.getByText(`1 / ${length}`, { exact: true }).waitFor();
  assert.deepEqual(await steps(fresh), done);
  assertNoProblems(page);
});

test("three variants play under one transport", async () => {
  const page = await openLesson("cascade-compare", "&view=owners");
  const [background, foreground, orphan] = ["background", "foreground", "orphan"].map((mode) => column(page, mode));
  assert.equal(await page.getByRole("slider", { name: "Position" }).count(), 1);
  const [, length] = await progress(page);
  let differed = false;
  for (let position = 1; position <= length; position++) {
    await seek(page, position);
    differed ||= (await cards(background, "Deployment", ".gone").count()) > 0 && /foregroundDeletion/.test(await foreground.textContent());
  }
  assert.ok(differed);
  assert.deepEqual([await cards(background, "Pod").count(), await cards(foreground, "Pod").count()], [0, 0]);
  assert.ok((await cards(orphan, "Pod", ".good").count()) > 0);
  await page.getByRole("button", { name: "Sequence" }).click();
  await until(page.locator(".row.current"), 3);
  assertNoProblems(page);
});

test("any object offers its three deletions side by side, and a command then goes to all three", async () => {
  const page = await openScenario(WEB);
  await cards(page, "ReplicaSet").click();
  await page.getByRole("button", { name: "Compare the three ways to delete this" }).click();
  await until(page.locator(".column"), 3);
  await type(page, "kubectl scale deployment web --replicas=1");
  for (const mode of ["background", "foreground", "orphan"]) await until(cards(column(page, mode), "Pod", ".good"), 1);
  for (let times = 0; times < 2; times++) await page.getByRole("button", { name: "Undo" }).click();
  await until(page.locator(".column"), 0);
  assertNoProblems(page);
});

const MOVING = { reducedMotion: "no-preference" };
const output = (page, text) => page.locator(".steps pre", { hasText: text }).last().waitFor();

test("a pasted manifest keeps its apply and gets its namespace, before a command and after one", async () => {
  const page = await openLesson("playground", "", MOVING);
  const manifest = (namespace) => `{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: ${namespace}}, spec: {containers: [{name: a, image: a}]}}`;
  await pasteOverAll(page, manifest("prod"));
  await type(page, "kubectl set image pod/web a=b -n prod");
  await seek(page, Infinity);
  await output(page, "image updated");
  await pasteOverAll(page, manifest("test"));
  await page.locator(".steps").getByText("create namespace test").waitFor();
  assert.deepEqual((await steps(page)).slice(0, 2), ["kubectl create namespace test", "kubectl apply -f playground.yaml"]);
});

test("a command that is typed in the middle of an apply waits for it", async () => {
  const page = await openLesson("playground");
  await seek(page, 2);
  await type(page, "kubectl get service hello");
  await output(page, "ClusterIP");
});

test("a read keeps the later steps with their narration, and shows that moment", async () => {
  const page = await openLesson("cascade-background");
  const [apply, deletion] = await steps(page);
  await page.locator(".steps").getByText("delete").click();
  const narration = await page.locator(".narration").textContent();
  await seek(page, 4);
  await type(page, "kubectl get pods");
  await output(page, "0/1");
  assert.deepEqual(await steps(page), [apply, "kubectl get pods", deletion]);
  await page.locator(".steps").getByText("delete").click();
  assert.equal(await page.locator(".narration").textContent(), narration);
});

test("commands may have several lines, and an unfinished one waits", async () => {
  const page = await openScenario(WEB);
  const field = page.getByLabel("Terminal");
  await field.fill("cat <<EOF | kubectl apply -f -\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\nEOF\nkubectl get \\\n  configmap a\n");
  await field.press("Enter");
  await output(page, "DATA");
  await page.keyboard.type("kubectl apply -f - <<END\nkind: x\n");
  await page.getByText("waiting for a line with END").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.type("kubectl create \\\nconfigmap b\n");
  await output(page, "configmap/b created");
  assert.equal((await steps(page)).length, 4);
  assertNoProblems(page);
});

test("commands that are typed while the cluster tab is broken are all kept", async () => {
  const page = await openScenario(WEB);
  await press(page, "cluster");
  await replaceAll(page, "nodes: [");
  for (const name of ["a", "b"]) {
    await page.getByLabel("Terminal").fill(`kubectl create configmap ${name}`);
    await page.keyboard.press("Enter");
  }
  await page.getByText("It runs once the fault is mended.").waitFor();
  await replaceAll(page, "nodes: 1");
  await until(page.locator(".steps code"), 3);
});

test("a double click on an action runs it once", async () => {
  const page = await openScenario(WEB);
  await cards(page, "Deployment").click();
  await page.getByRole("button", { name: "Restart" }).dblclick({ delay: 150 });
  await type(page, "kubectl get pods");
  assert.equal((await steps(page)).length, 3);
});

test("the element's terminal shows output and errors", async () => {
  const page = await article(`<kube-reel scenario="cascade-orphan" start="end"></kube-reel>`);
  await press(page, "Edit YAML");
  for (const [command, printed] of [["kubectl get nodes", "worker-1"], ["kubectl get pod absent", "NotFound"]]) {
    await page.getByLabel("Terminal").fill(command);
    await page.keyboard.press("Enter");
    await page.getByRole("log").getByText(printed).waitFor();
  }
});
