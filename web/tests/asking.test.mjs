// Why did this happen, why is this stuck, and the same questions of one's own cluster.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertNoProblems, open } from "./harness.mjs";
import { HURRY, cards, download, openLesson, openScenario, progress, replaceAll, seek, steps, type, until } from "./player.mjs";

const dump = (name) => readFileSync(new URL(`../../tests/dumps/${name}`, import.meta.url), "utf8");
const ROLLOUT = "steps: [kubectl create deployment web --image=nginx:1, kubectl set image deployment/web nginx=nginx:2]";

async function send(page, type, fill) {
  await page.locator(".gallery, .count").waitFor();
  await page.evaluate(([type, text]) => {
    const data = new DataTransfer();
    if (type === "drop") data.items.add(new File([text], "dropped.yaml"));
    else data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    document.activeElement.dispatchEvent(type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options));
  }, [type, fill]);
}

test("an object leads back to the command that made it, link by link", async () => {
  const page = await openScenario(ROLLOUT);
  await cards(page, "Pod", ".good").click();
  const chain = page.locator(".causes", { hasText: "Why it exists" }).getByRole("button");
  assert.match(await chain.last().textContent(), /kubectl set image/);
  await chain.filter({ hasText: "0 active − 1 desired" }).click();
  assert.match(await page.locator(".row.current").textContent(), /0 active − 1 desired/);
  await page.locator(".row.past", { hasText: "POST ReplicaSet" }).last().click();
  assert.match(await page.locator(".causes").textContent(), /^Because.*no ReplicaSet has this template/);
  assertNoProblems(page);
});

test("History lists the versions and their writers, and leads to a write that the story leaves out", async () => {
  const page = await openScenario(ROLLOUT);
  await cards(page, "Deployment").click();
  await page.getByRole("button", { name: "History" }).click();
  const writer = (name) => page.locator(".writers li", { hasText: name }).textContent();
  assert.match(await writer("kubectl"), /spec\.template\.spec\.containers\[nginx\]\.image/);
  assert.match(await writer("Deployment controller"), /status\.readyReplicas/);
  await page.locator(".versions").getByRole("button", { name: /status\.observedGeneration/ }).last().click();
  assert.equal(await page.getByRole("button", { name: "Every write" }).getAttribute("aria-pressed"), "true");
  assert.match(await page.locator(".row.current").textContent(), /Deployment web/);
});

test("what is stuck is named with its root, and a click runs the remedy", async () => {
  const page = await openScenario(`steps:
    - kubectl create deployment web --image=nginx
    - kubectl patch $(kubectl get pods -o name) -p '{"metadata":{"finalizers":["example.com/hold"]}}'
    - kubectl delete deployment web --cascade=foreground --wait=false`);
  await page.getByRole("button", { name: "Stuck (1)" }).click();
  assert.match(await page.locator(".diagnosis").textContent(), /Deployment web is stuck.*ReplicaSet.*example\.com\/hold.*Risk/s);
  await page.getByRole("button", { name: "Run", exact: true }).first().click();
  await page.getByText("Nothing is stuck").waitFor();
  await until(cards(page, "Deployment"), 0);
  assert.match((await steps(page)).at(-1), /^kubectl patch/);
  assertNoProblems(page);
});

test("a chain and a History list stay while their links are followed, and Back returns", async () => {
  const page = await openLesson("deployment-create", "&start=end");
  const end = await progress(page);
  await cards(page, "Pod").click();
  for (const tab of ["Why", "History"]) {
    await page.getByRole("button", { name: tab, exact: true }).click();
    const links = page.locator(".causes li > button:not(.skipped)");
    const texts = () => links.locator("> span").allTextContents();
    const before = await texts();
    assert.ok(before.length >= 3, tab);
    for (const position of [before.length - 1, 1, 2]) {
      await links.nth(position).click();
      await links.nth(position).and(page.locator("[aria-current]")).waitFor();
      assert.deepEqual(await texts(), before);
    }
    assert.notDeepEqual(await progress(page), end);
    await page.getByRole("button", { name: "↩ Back" }).click();
    await page.getByText(end.join(" / "), { exact: true }).waitFor();
  }
  await seek(page, 1);
  await page.getByText("It does not exist yet.").waitFor();
  assertNoProblems(page);
});

test("a deletion names the command that asked for it, and the restart on the way", async () => {
  const page = await openLesson("owner-same-name", "&start=end");
  await cards(page, "ReplicaSet", ".gone").click();
  const chain = page.locator(".causes", { hasText: "Why it was deleted" });
  assert.match(await chain.textContent(), /sim start controller-manager.*kubectl replace --force -f web-2\.yaml$/s);
});

/** Goes to the last message of a step, counted from 1. */
async function toTheEndOf(page, step) {
  for (let passed = 0; passed < step; passed++) await page.keyboard.press("]");
  await page.keyboard.press("ArrowLeft");
}

test("the Stuck tab tells of a fault only once its step has run", async () => {
  const page = await openLesson("stuck-node");
  await page.getByRole("button", { name: "Stuck?" }).click();
  await toTheEndOf(page, 1);
  await page.getByText("Nothing is stuck").waitFor();
  await page.keyboard.press("ArrowRight");
  await page.getByText("Node worker-1 is stuck").waitFor();
});

for (const [lesson, step, remedy, kind] of [
  ["stuck-namespace", 3, "Take the finalizer off", "Namespace"],
  ["stuck-node", 3, "Declare the node switched off", "StatefulSet"],
]) {
  test(`Run plays on until the remedy has acted, in ${lesson}`, async () => {
    const page = await openLesson(lesson);
    await page.getByRole("button", { name: "Stuck?" }).click();
    await toTheEndOf(page, step);
    const diagnosis = page.locator(".diagnosis h3", { hasText: kind });
    await diagnosis.waitFor();
    await page.locator(".remedy", { hasText: remedy }).getByRole("button", { name: "Run" }).click();
    await page.locator(".steps code", { hasText: /^sleep 30$/ }).waitFor({ state: "attached" });
    await until(diagnosis, 0);
    await until(page.locator(".card.bad"), 0);
    assertNoProblems(page);
  });
}

test("a dump's Stuck tab stays open while a remedy plays, and ends with nothing red", async () => {
  const page = await open("", { initScript: HURRY });
  await send(page, "drop", dump("stuck-rollout.yaml"));
  await page.locator(".remedy", { hasText: "Raise the quota" }).getByRole("button", { name: "Run" }).click();
  await page.getByText("Nothing is stuck in what was looked at.").waitFor();
  await until(page.locator(".card.bad"), 0);
  assertNoProblems(page);
});

test("the Stuck tab tells what was refused, and gives no bare all-clear", async () => {
  const page = await openScenario(`steps: ["kubectl create configmap a -n nowhere"]`);
  await page.getByRole("button", { name: "Stuck?" }).click();
  assert.match(await page.locator(".inspector").textContent(), /^Step 1 failed: .*"nowhere" not found/s);
});

test("the Stuck tab tells what it has no rule for, and what the dump lacks", async () => {
  const page = await open("", { reducedMotion: "reduce" });
  await send(page, "drop", dump("no-room-without-nodes.yaml"));
  const fix = page.locator(".remedy", { hasText: "the snapshot has no nodes" });
  await fix.waitFor();
  assert.equal(await fix.getByRole("button").count(), 0);
  assert.match(await page.locator(".remark", { hasText: "Not in the snapshot" }).textContent(), /Nodes.*kubectl get .* -n default/);
  const ingress = { apiVersion: "networking.k8s.io/v1", kind: "Ingress", metadata: { name: "front", uid: "1", resourceVersion: "1" } };
  await send(page, "drop", JSON.stringify(ingress));
  assert.match(await page.locator(".remark", { hasText: "Not looked at" }).textContent(), /1 Ingress/);
});

test("the Stuck tab counts what it does not list", async () => {
  const creations = Array.from({ length: 25 }, (_, number) => `kubectl run p${number} --image=bad`);
  const page = await openScenario(JSON.stringify({ images: { bad: "pull-fails" }, steps: [creations.join(" && ")] }));
  await page.getByRole("button", { name: "Stuck (25)" }).click();
  await page.getByText("5 more stuck, and not listed").waitFor();
  assert.equal(await page.locator(".diagnosis").count(), 20);
});

test("a pasted dump says what holds its deletion up", async () => {
  const page = await open("", { reducedMotion: "reduce" });
  await page.getByLabel("Paste kubectl's output").focus();
  await send(page, "paste", dump("stuck-foreground-deletion.yaml"));
  assert.match(await page.locator(".diagnosis").first().textContent(), /Pod .*finalizer/s);
  assertNoProblems(page);
});

test("a dropped dump names the quota", async () => {
  const page = await openLesson("cascade-orphan");
  await send(page, "drop", dump("stuck-rollout.yaml"));
  assert.match(await page.locator(".diagnosis").first().textContent(), /quota/i);
});

test("an opened dump is at rest, and a delete shows what would go", async () => {
  const page = await openLesson("playground");
  const file = { name: "healthy.yaml", mimeType: "text/yaml", buffer: Buffer.from(dump("healthy.yaml")) };
  await page.getByLabel("Open file").setInputFiles(file);
  await page.getByText("Nothing is stuck").waitFor();
  assert.ok((await progress(page))[1] <= 2);
  await cards(page, "Deployment").first().click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await cards(page, "Pod", ".gone").first().waitFor();
  assertNoProblems(page);
});

test("a dump pasted into a lesson's editor opens by itself, and its Secret's value reaches nothing", async () => {
  const value = "c3dvcmRmaXNo";
  const secret = `apiVersion: v1\nkind: Secret\nmetadata:\n  name: key\n  namespace: default\n  uid: 5b1c7a52-0000-4000-8000-000000000001
  resourceVersion: "7"\n  creationTimestamp: "2026-03-01T00:00:00Z"\ntype: Opaque\ndata:\n  password: ${value}\n`;
  const page = await openLesson("cascade-orphan");
  await replaceAll(page, secret);
  await cards(page, "Secret").waitFor();
  await type(page, "kubectl get secret key -o yaml");
  const kept = [await page.content(), await page.evaluate(() => JSON.stringify(localStorage)), String((await download(page, "Scenario: YAML")).buffer)];
  assert.ok(kept.every((text) => text.includes("5b1c7a52") && !text.includes(value)));
  await page.goBack();
  await page.locator(".cm-line", { hasText: "replicas: 2" }).waitFor();
  assertNoProblems(page);
});
