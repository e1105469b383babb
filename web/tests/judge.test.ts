import { expect, linkToText, test } from "./playground.ts";

test("solving puts each move's value on the board, and follows the game", async ({ app, page }) => {
  await app.between("game=tic-tac-toe");
  await app.tab("Judge");
  await app.button("Show the values").click();
  await expect(page.locator(".badge.draw")).toHaveCount(9);
  await app.click("a1");
  // Against a corner, only the centre holds the draw.
  await expect(page.locator(".badge.loss")).toHaveCount(7);
  await app.holds("b2", "empty.*a draw");
});

test("long work shows progress, leaves the board alive, and is cancelled", async ({
  app,
  page,
}) => {
  await app.between("game=nine-mens-morris");
  await app.tab("Judge");
  await app.button("Show the values").click();
  await expect(page.locator(".working")).toContainText(/Positions: [1-9]/);
  await app.click("d2");
  await app.holds("d2", "white");
  await app.button("Cancel").click();
  await expect(page.locator(".working")).toHaveCount(0);
});

test("a playtest has its plots", async ({ app, page }) => {
  await app.open("game=tic-tac-toe&panel=judge");
  await page.getByLabel("Games", { exact: true }).fill("20000");
  await app.button("Play them").click();
  const report = page.frameLocator(".paper");
  // At random, the first player wins 58.5% of games.
  await expect(report.getByRole("row", { name: "x wins" })).toContainText(/5[789]\.\d%/);
  await expect(report.getByRole("img", { name: "Length in moves" })).toBeVisible();
  await expect(report.locator("h2").first()).toHaveCSS("border-bottom-width", "1px");
});

test("the difference from the parent opens where the games part", async ({ app, page }) => {
  await app.open(`${linkToText('game "Four" extends "tres-en-raya"\nset pieces = 4')}&panel=judge`);
  await app.button("Compare").click();
  await expect(page.locator(".judge")).toContainText("They differ in play");
  await app.button("Show on the board").click();
  await app.tab("Game");
  // A fourth piece shows once each player has placed three.
  await expect(app.lines).toHaveCount(6);
});

test("a game's worst move is marked, with a better one and its position", async ({ app, page }) => {
  await app.between("game=tic-tac-toe");
  for (const site of ["a1", "b1", "a2"]) await app.click(site);
  await app.holds("a2", "x");
  await app.tab("Judge");
  await app.button("Analyse the game").click();
  // Against a corner, only the centre holds the draw.
  await expect(page.locator(".mistakes li")).toHaveText([/2\. o: b1\. Better is b2/]);
  await app.button("Show on the board").click();
  await app.holds("b1", "empty");
});

test("a game's weights are fetched only when the computer first thinks", async ({ app, page }) => {
  const fetched: string[] = [];
  await page.context().route("**/*.weights", (route) => {
    fetched.push(route.request().url());
    return route.continue();
  });
  await app.between("game=nine-mens-morris");
  await app.click("d2");
  await app.holds("d2", "white");
  expect(fetched).toEqual([]);
  await app.button("Hint").click();
  await expect(page.getByText(/Hint: /).first()).toBeVisible();
  expect(fetched).toEqual([expect.stringContaining("nine-mens-morris")]);
});

test("the computer still plays if its weights cannot be had", async ({ app, page }) => {
  await page.context().route("**/*.weights", (route) => route.abort());
  await app.between("game=nine-mens-morris");
  await app.button("Hint").click();
  await expect(page.getByText(/Hint: /).first()).toBeVisible();
});
