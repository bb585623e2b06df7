// What a reader does with the player, for the page and the element alike.

import { readFileSync, readdirSync } from "node:fs";
import { SITE_PATH, open, serve } from "./harness.mjs";

export const LESSONS = readdirSync(new URL("../../scenarios", import.meta.url)).map((file) => file.replace(".yaml", ""));

/** An init script that takes the reading time out of playing. */
export const HURRY = "{ const wait = setTimeout; setTimeout = (act, time, ...rest) => wait(act, time / 200, ...rest); }";

/** Opens a lesson, paused at its start. */
export async function openLesson(name, query = "", options = {}) {
  const page = await open(`?scenario=${name}${query}`, { reducedMotion: "reduce", ...options });
  await page.locator(".count").waitFor();
  return page;
}

/** The position, counted from 1, and the number of messages. */
export async function progress(player) {
  return (await player.locator(".count").textContent()).split(" / ").map(Number);
}

export async function seek(player, position) {
  const [, length] = await progress(player);
  const wanted = Math.min(position, length);
  await player.getByRole("slider", { name: /^(Position|进度)$/ }).fill(String(wanted - 1));
  await player.getByText(`${wanted} / ${length}`, { exact: true }).waitFor();
}

export async function playToTheEnd(player) {
  const [, length] = await progress(player);
  await player.getByLabel("Speed").selectOption("16");
  await player.getByRole("button", { name: "Play", exact: true }).click();
  await player.getByText(`${length} / ${length}`, { exact: true }).waitFor({ timeout: 120_000 });
  await player.getByRole("button", { name: "Play", exact: true }).waitFor();
}

export function cards(player, kind, state = ":not(.gone)") {
  return player.locator(`.card[data-kind="${kind}"]${state}`);
}

/** Waits until a locator matches exactly so many elements. */
export async function until(locator, count) {
  if (count > 0) await locator.nth(count - 1).waitFor({ state: "attached" });
  await locator.nth(count).waitFor({ state: "detached" });
}

/** Types over the editor's first line that holds `text`, keeping its indentation. */
export async function retype(page, text, replacement) {
  await page.locator(".cm-line", { hasText: text }).first().click();
  await page.keyboard.press("End");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText(replacement);
}

export async function replaceAll(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Opens a scenario that is not a lesson, at its end. */
export async function openScenario(text, options = {}) {
  serve("scenarios/test.yaml", text);
  return openLesson("test", "&start=end", options);
}

export async function type(page, command) {
  await page.getByLabel("Terminal").fill(command);
  await page.keyboard.press("Enter");
  await page.locator(".steps code", { hasText: command }).last().waitFor({ state: "attached" });
}

/** Sends the event that a real paste or drop would, to whatever has the focus. */
export async function send(page, type, text) {
  await page.locator(".gallery, .cm-content").first().waitFor();
  await page.evaluate(([type, text]) => {
    const data = new DataTransfer();
    if (type === "drop") data.items.add(new File([text], "dropped.yaml"));
    else data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    document.activeElement.dispatchEvent(type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options));
  }, [type, text]);
}

export async function pasteOverAll(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await send(page, "paste", text);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const togglePanel = (page, name) => press(page.locator(".panels"), name);
export const inspect = (page, tab) => press(page.locator(".inspector-pane"), tab);

export async function fromMenu(page, name) {
  await press(page, "More");
  await press(page, name);
}

export const shows = (page, text) => page.locator(".cm-line", { hasText: text }).first().waitFor();
export const fixture = (path) => readFileSync(new URL(`../../tests/${path}`, import.meta.url), "utf8");

export function openFile(page, name, text) {
  return page.getByLabel("Open file").setInputFiles({ name, mimeType: "text/yaml", buffer: Buffer.from(text) });
}

/** One of the texts that Share offers. */
export async function shared(page, name = "Link") {
  await press(page, "Share");
  const text = await page.getByRole("textbox", { name }).inputValue();
  await page.keyboard.press("Escape");
  return text;
}

export const steps = (page) => page.locator(".steps code").allTextContents();

/** Clicks one of the files that Export offers, and returns its name and bytes. */
export async function download(page, name, { withSecrets = false } = {}) {
  await fromMenu(page, "Export");
  if (withSecrets) await page.getByLabel("Include the values of Secrets").check();
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  await page.keyboard.press("Escape");
  return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()) };
}

/** Opens a page of some other site that has loaded kubereel.js. */
export async function article(body, { head = "", root = "", ...options } = {}) {
  serve("/blog/post.html", `<!doctype html><html ${root}><head>${head}<script type="module" src="${SITE_PATH}kubereel.js"></script></head><body>${body}`);
  return open("/blog/post.html", options);
}
