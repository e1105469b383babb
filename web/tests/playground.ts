// The playground as a person uses it. Every test also fails on an uncaught error, on anything that
// the content security policy blocks, and on a request to another site.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const fixture = (name: string) => new URL(`fixtures/${name}`, import.meta.url).pathname;

/** A link's fragment, made as docs/playground.md describes it. */
export const linkTo = (shared: object) =>
  `link=1.${deflateSync(JSON.stringify(shared)).toString("base64url")}`;

export const linkToText = (text: string) =>
  linkTo({ name: "mine.rules", files: [{ name: "mine.rules", text }] });

export class Playground {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get prompt() {
    return this.page.locator(".prompt");
  }
  get lines() {
    return this.page.locator(".history button");
  }
  get code() {
    return this.page.locator(".cm-content");
  }
  get problems() {
    return this.page.locator(".problems");
  }
  spot(name: string) {
    return this.page.locator(`.spot[data-name="${name}"]`);
  }
  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }
  tab(name: string) {
    return this.page.getByRole("tab", { name }).click();
  }

  async open(fragment: string) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(`./#${fragment}`);
    await this.settled();
  }

  /** Follows a link within the page, which spares loading the engine again. */
  async go(fragment: string) {
    await this.leaveFor(fragment);
    await this.settled();
  }

  /** It waits for a new `main`, which one message after another would not bring. */
  leaveFor(fragment: string) {
    return this.page.evaluate(async (fragment) => {
      const left = document.querySelector("main");
      location.hash = fragment;
      while (left?.isConnected) await new Promise((resolve) => setTimeout(resolve));
    }, fragment);
  }

  /** Waits until it is a person's move, or the game is over. */
  settled() {
    return expect(this.prompt).toHaveAttribute("data-due", /person|nothing|next_game/);
  }

  /** Opens a game for two people, perhaps in a position. */
  async between(fragment: string, position?: string) {
    await this.open(fragment);
    await this.newGame({ people: true });
    if (position) await this.setUp(position);
  }

  async newGame({ people = false, options = {} as Record<string, string> }) {
    await this.button("New game").click();
    for (const person of people ? await this.page.getByLabel("A person").all() : [])
      await person.check();
    for (const [name, value] of Object.entries(options)) {
      await this.page.locator(`[name="option-${name}"]`).fill(value);
    }
    await this.button("Start").click();
    await this.settled();
  }

  async setUp(position: string) {
    await this.button("Set up a position").click();
    await this.page.getByLabel("The position as text").fill(position);
    await this.button("Play from here").click();
    await this.settled();
  }

  async click(...names: string[]) {
    for (const name of names) {
      await this.spot(name).click();
      await this.settled();
    }
  }

  /** The names of the sites that are lit for the next pick. */
  async options() {
    const lit = this.page.locator(".spot[data-option]");
    return (await lit.evaluateAll((all) => all.map((it) => it.getAttribute("data-name")))).sort();
  }

  holds(name: string, pieces: string) {
    return expect(this.spot(name)).toHaveAttribute("aria-label", new RegExp(`^${name}: ${pieces}`));
  }

  /** Types at the end of the rule file. */
  async append(text: string) {
    await this.code.focus();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.insertText(text);
  }

  async upload(...files: (string | { name: string; mimeType: string; buffer: Buffer })[]) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Open a file").click();
    await (await chooser).setFiles(files as string[]);
  }

  async download(button: string) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(button).last().click(),
    ]);
    const path = base.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return { path, text: readFileSync(path, "utf8") };
  }
}

export const test = base.extend<{ app: Playground }>({
  app: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const isForeign = (url: URL) =>
      /^http/.test(url.protocol) && !url.href.startsWith(baseURL ?? "");
    await context.route(isForeign, (route) => {
      faults.push(`asked for ${route.request().url()}`);
      return route.abort();
    });
    await use(new Playground(page));
    expect(faults).toEqual([]);
  },
});
