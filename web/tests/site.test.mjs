// The built site as a whole, and the harness's ability to notice when a page misbehaves.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoProblems, open, problemsOf, serve } from "./harness.mjs";

test("the site starts under a sub-path and asks nothing of other hosts", async () => {
  const page = await open();
  await page.waitForLoadState("networkidle");
  await page.getByText(/\S/).filter({ visible: true }).first().waitFor();
  assertNoProblems(page);
});

test("the harness notices errors and missing files", async () => {
  serve("faulty.html", `<img src="missing.png"><script>console.error("logged"); throw new Error("thrown")</script>`);
  const problems = problemsOf(await open("faulty.html")).join("\n");
  assert.match(problems, /console error: logged/);
  assert.match(problems, /page error: Error: thrown/);
  assert.match(problems, /request failed: .*missing\.png \(404\)/);
});

test("the harness notices a request to another host", async () => {
  // The same server under another name.
  serve("foreign.html", `<script>new Image().src = "http://localhost:" + location.port + "/logo.png"</script>`);
  const page = await open("foreign.html");
  await page.waitForLoadState("networkidle");
  assert.match(problemsOf(page).join("\n"), /request to another host: http:\/\/localhost/);
});
