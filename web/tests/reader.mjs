// Uses the page, or a page's one <kube-reel>, through WebDriver. Each lookup waits for what it wants.

import { error } from "selenium-webdriver";

const PATIENCE_MILLISECONDS = 120_000;
/** The player may redraw or move an element between finding and clicking it. */
const PASSING_ERRORS = [error.StaleElementReferenceError, error.ElementClickInterceptedError, error.ElementNotInteractableError];

/** Runs in the browser. */
function matching(selector, pattern) {
  const root = document.querySelector("kube-reel")?.shadowRoot ?? document;
  return [...root.querySelectorAll(selector)].filter((element) => new RegExp(pattern).test(element.textContent));
}

export class Reader {
  #driver;

  constructor(driver) {
    this.#driver = driver;
  }

  /** What witness.js has seen. */
  witness() {
    return this.#driver.executeScript("return witness");
  }

  find(selector, text = /^/) {
    return this.#until(`${selector} with ${text}`, async () => (await this.#all(selector, text))[0]);
  }

  count(selector, wanted) {
    return this.#until(`${wanted} of ${selector}`, async () => (await this.#all(selector, /^/)).length === wanted);
  }

  click(selector, text = /^/) {
    return this.#until(`${selector} with ${text} to click`, async () => {
      const [element] = await this.#all(selector, text);
      await element?.click();
      return element;
    });
  }

  press(...keys) {
    return this.#driver.actions().sendKeys(...keys).perform();
  }

  #all(selector, text) {
    return this.#driver.executeScript(matching, selector, text.source);
  }

  async #until(what, attempt) {
    const again = (cause) => (PASSING_ERRORS.some((kind) => cause instanceof kind) ? false : Promise.reject(cause));
    try {
      return await this.#driver.wait(() => attempt().catch(again), PATIENCE_MILLISECONDS);
    } catch (cause) {
      throw new Error(`found no ${what}; the page reports ${JSON.stringify(await this.witness())}`, { cause });
    }
  }
}
