// Starts Firefox and WebKit, which Playwright drives only in builds of its own. Each function returns Selenium's driver,
// whose `quit` ends all that was started. Selenium is told where every program is, so it downloads none.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Capabilities, WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import http from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findProgram } from "./installed.mjs";

const LOOPBACK = "127.0.0.1";

export async function startFirefox() {
  const options = new firefox.Options()
    .setBinary(findProgram("KUBEREEL_FIREFOX", ["firefox-esr", "firefox"]))
    .addArguments("--headless")
    // geckodriver switches off most background requests. Without names, the rest cannot leave either.
    .setPreference("network.dns.disabled", true)
    .setPreference("network.proxy.type", 0);
  const service = new firefox.ServiceBuilder(findProgram("KUBEREEL_GECKODRIVER", ["geckodriver"])).setHostname(LOOPBACK);
  return firefox.Driver.createSession(options, service.build());
}

/** WebKitGTK has no headless mode, so it gets a screen in memory. */
async function startScreen() {
  const options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"];
  const screen = spawn(findProgram("KUBEREEL_XVFB", ["Xvfb"]), options, { stdio: ["ignore", "pipe", "ignore"] });
  await once(screen, "spawn");
  for await (const number of createInterface(screen.stdout)) return { display: `:${number}`, stop: () => screen.kill() };
  throw new Error("Xvfb did not start");
}

export async function startWebKit() {
  const program = findProgram("KUBEREEL_WEBKIT_DRIVER", ["WebKitWebDriver"]);
  const [port, screen] = [await findFreePort(LOOPBACK), await startScreen()];
  const env = {
    ...process.env,
    DISPLAY: screen.display,
    GDK_BACKEND: "x11",
    // No proxy, whatever the desktop's settings say.
    GIO_USE_PROXY_RESOLVER: "dummy",
    // Without a GPU, compositing takes most of the time.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const service = new DriverService(program, { hostname: LOOPBACK, port, args: [`--host=${LOOPBACK}`, `--port=${port}`], env });
  const executor = new http.Executor(service.start().then((address) => new http.HttpClient(address)));
  return WebDriver.createSession(executor, new Capabilities(), () => service.kill().finally(screen.stop));
}
