// A tab, with what a person does in one, and the checks that every page must pass.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const { isDeepStrictEqual } = require("node:util");

const { PATIENCE } = require("./browsers.cjs");
const inspect = require("./inspect.cjs");
const { lostWords } = require("./paper.cjs");

const PHONE = { width: 375, height: 740 };
const DESKTOP = { width: 1280, height: 800 };

class Tab {
  /** Errors and outside requests, since they were last asked for. @type {string[]} */
  #troubles = [];
  /** The origins that the flow itself has opened. */
  #origins = new Set();
  /** @type {Tab[]} */
  #others = [];

  /** @param {import("./browsers.cjs").Browser} browser @param {import("puppeteer-core").Page} page */
  constructor(browser, page) {
    this.browser = browser;
    /** Puppeteer's page, for all that has no method here. */
    this.page = page;
  }

  /** @param {import("./browsers.cjs").Browser} browser */
  static async in(browser, scripts = true) {
    const tab = new Tab(browser, await browser.newPage(scripts));
    await tab.page.setViewport(DESKTOP);
    await tab.#watch();
    return tab;
  }

  async #watch() {
    const note = (/** @type {string} */ trouble) => this.#troubles.push(trouble);
    this.page.on("pageerror", (error) => note(`console: ${error}`));
    this.page.on("console", (message) => {
      // Chromium also logs a refused form or a missing page, which a flow may well expect.
      const isStatus = message.text().includes("the server responded with a status");
      if (message.type() === "error" && !isStatus) note(`console: ${message.text()}`);
    });
    this.page.on("response", (response) => {
      const isPart = !response.request().isNavigationRequest() && !response.url().endsWith("/favicon.ico");
      if (isPart && response.status() >= 400) note(`status ${response.status()}: ${response.url()}`);
    });
    this.page.on("request", (request) => {
      const url = new URL(request.url());
      if (url.protocol.startsWith("http") && !this.#origins.has(url.origin)) note(`outside request: ${url}`);
    });
    this.page.on("dialog", (dialog) => {
      // A flow that expects a dialog listens for it too, and answers it.
      if (this.page.listenerCount("dialog") > 1) return;
      note(`dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    // Firefox doesn't pass these on from its console.
    await this.page.evaluateOnNewDocument(() =>
      addEventListener("securitypolicyviolation", (event) => console.error(`the policy's ${event.violatedDirective}`)),
    );
  }

  /** A tab for another person, or for one without JavaScript. It closes with this one. */
  async another({ scripts = true } = {}) {
    const other = await Tab.in(this.browser, scripts);
    this.#others.push(other);
    return other;
  }

  /** @param {string} address A URL on 127.0.0.1, or a file's path. */
  async open(address) {
    const url = /^(http|file):/.test(address) ? new URL(address) : pathToFileURL(address);
    this.#origins.add(url.origin);
    await this.page.bringToFront();
    return this.page.goto(url.href);
  }

  /** Keys by their names, with `Shift+Tab` for two at once. @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      const chord = /** @type {import("puppeteer-core").KeyInput[]} */ (key.split(/\+(?=.)/));
      for (const part of chord) await this.page.keyboard.down(part);
      for (const part of chord.reverse()) await this.page.keyboard.up(part);
    }
  }

  /** Presses Tab, or Shift+Tab, until the focus is on an element that matches, and shows it. @param {string} selector */
  async tabTo(selector, text = "") {
    // Past the end of the page, the focus would go to the browser's own controls.
    const isBehind = await this.page.evaluate(
      (selector, text) => {
        const start = document.querySelector(":focus") ?? document.querySelector(":target") ?? document.body;
        const wanted = [...document.querySelectorAll(selector)].filter((it) => it.textContent?.includes(text));
        return !wanted.some((it) => start.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_FOLLOWING);
      },
      selector,
      text,
    );
    for (let presses = 0; presses < 300; presses++) {
      await this.press(isBehind ? "Shift+Tab" : "Tab");
      const ring = await this.page.evaluate(
        (selector, text) => {
          const focused = document.activeElement;
          if (!focused?.matches(selector) || !focused.textContent?.includes(text)) return null;
          const style = getComputedStyle(focused);
          return style.outlineStyle !== "none" || style.boxShadow !== "none";
        },
        selector,
        text,
      );
      if (ring !== null) return assert.ok(ring, `${selector} doesn't show that it has the focus`);
    }
    assert.fail(`Tab doesn't reach ${selector} ${text}`);
  }

  /** Puppeteer's own `$` waits on promises in the page, and Firefox settles none without scripts. @param {string} selector */
  #find(selector) {
    return this.page.evaluateHandle((selector) => {
      const found = /** @type {HTMLInputElement | null} */ (document.querySelector(selector));
      if (!found) throw new Error(`${location.href} has no ${selector}`);
      return found;
    }, selector);
  }

  /** With the mouse, so it fails to act if something covers the element. @param {string} selector */
  async click(selector) {
    const [x, y] = await (await this.#find(selector)).evaluate((element) => {
      element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      const [box] = element.getClientRects();
      return [box.left + box.width / 2, box.top + box.height / 2];
    });
    await this.page.mouse.click(x, y);
  }

  /** Types over what a field holds. @param {string} selector @param {string} text */
  async fill(selector, text) {
    await (await this.#find(selector)).evaluate((field) => field.focus());
    await this.press("Control+a", "Backspace");
    await this.page.keyboard.type(text);
  }

  /** @param {string} selector @param {string[]} files */
  async upload(selector, ...files) {
    const input = await this.#find(selector);
    await input.uploadFile(...files.map((file) => path.resolve(file)));
  }

  /** Clicks a link or a button, or else presses Enter, and waits for the next page. @param {string} [selector] */
  follow(selector) {
    return this.#leave(() => (selector ? this.click(selector) : this.press("Enter")));
  }

  back() {
    // The page can be gone before it has answered. That it was left is checked anyway.
    return this.#leave(() => this.page.evaluate(() => history.back()).catch(() => {}));
  }

  /** Firefox announces no load of a page that it kept for Back, so this looks for itself. @param {() => Promise<void>} action */
  async #leave(action) {
    const loaded = () =>
      this.page.evaluate(() => document.readyState === "complete" && performance.timeOrigin + location.href);
    // A page that was still loading would be taken for the next one.
    await this.until(async () => Boolean(await loaded()), true);
    const before = await loaded();
    await action();
    await this.until(async () => ![false, before].includes(await loaded()), true);
  }

  /** The text of each element that matches and can be seen. @param {string} selector */
  texts(selector) {
    return this.page.evaluate(
      (selector) =>
        [...document.querySelectorAll(selector)]
          .filter((element) => element.checkVisibility())
          .map((element) => (element.textContent ?? "").trim().replace(/\s+/g, " ")),
      selector,
    );
  }

  /** Waits until `read` gives `expected`, through reloads too. @template T @param {() => Promise<T>} read @param {T} expected */
  async until(read, expected) {
    // In Firefox all tabs share a window, and one that is hidden gets no live updates.
    await this.page.bringToFront();
    for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
      if (isDeepStrictEqual(await read().catch((error) => error), expected)) return;
    }
    assert.deepEqual(await read(), expected);
  }

  /** Asserts that the page, as it stands, has no fault. @param {string} name For messages and screenshots. */
  async check(name, { print = true } = {}) {
    const faults = await this.faults(name, { print });
    assert.ok(faults.length === 0, `${name}:\n  ${faults.join("\n  ")}`);
  }

  /** Looks at the page on a phone and a desktop, light and dark, and on paper. @param {string} name */
  async faults(name, { print = true } = {}) {
    const faults = [];
    for (const viewport of [PHONE, DESKTOP]) {
      await this.page.setViewport(viewport);
      const found = await this.page.evaluate(inspect.layoutFaults);
      for (const dark of [true, false]) {
        await this.#prefer(dark);
        found.push(...(await this.page.evaluate(inspect.colourFaults, dark)));
        await this.#keep(`${name}.${viewport.width}.${dark ? "dark" : "light"}.png`, () =>
          this.page.screenshot({ fullPage: true }),
        );
      }
      faults.push(...new Set(found.map((fault) => `${viewport.width} px: ${fault}`)));
    }
    if (print) {
      const text = await this.page.evaluate(inspect.textForPaper);
      const pdf = await this.page.pdf({ format: "a4" });
      await this.#keep(`${name}.pdf`, async () => pdf);
      const lost = lostWords(text, pdf);
      if (lost.length > 0) faults.push(`print loses ${lost.length} words: ${lost.slice(0, 12).join(" ")}`);
    }
    return [...faults, ...this.#troubles.splice(0)];
  }

  /** @param {boolean} dark */
  async #prefer(dark) {
    if (this.browser.name === "firefox") await this.page.evaluate(inspect.switchRules, dark);
    else await this.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: dark ? "dark" : "light" }]);
    await this.page.evaluate(inspect.settle);
  }

  /** @param {string} name @param {() => Promise<Uint8Array>} make */
  async #keep(name, make) {
    const folder = process.env.JUDGE_TEST_SCREENSHOTS;
    if (!folder) return;
    fs.mkdirSync(path.join(folder, this.browser.name), { recursive: true });
    fs.writeFileSync(path.join(folder, this.browser.name, name.replace(/[^\p{L}\p{N}.]+/gu, "-")), await make());
  }

  /** @returns {Promise<string[]>} The troubles that no check has reported. */
  async close() {
    const others = await Promise.all(this.#others.map((other) => other.close()));
    await this.page.browserContext().close();
    return [...this.#troubles, ...others.flat()];
  }
}

module.exports = { PHONE, Tab };
