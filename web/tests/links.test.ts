// A link is a stranger's input. MERELS_FUZZ_SECONDS=600 tries new mutants for that long.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, fixture, linkTo, test } from "./playground.ts";

const SECONDS = Number(process.env.MERELS_FUZZ_SECONDS ?? 0);
const USUAL_MUTANTS = 30;
const ODD_VALUES = [
  null,
  7,
  "",
  [],
  {},
  [[]],
  "__proto__",
  "../x.rules",
  "tavli",
  "x".repeat(9000),
];
const ODD_WORDS = ['"', "\n", "\u0000", "\u202e", "\ud800", "<img src=x>", "%", "{", "99999999999"];

const good = readFileSync(fixture("link-1.txt"), "utf8").trim();
const shared = JSON.parse(
  inflateSync(Buffer.from(good.split(".")[1] ?? "", "base64url")).toString(),
);

function mutants(seed: number) {
  let state = seed;
  const below = (bound: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const oneOf = <T>(list: T[]) => list[below(list.length)];
  const spliced = (parts: string[]) => {
    const [place, put] = [below(parts.length), oneOf([oneOf(parts), oneOf(ODD_WORDS), ""]) ?? ""];
    return [...parts.slice(0, place), put, ...parts.slice(place + below(2))].join("");
  };
  const changed = (value: unknown): unknown => {
    if (below(8) === 0) return oneOf(ODD_VALUES);
    if (typeof value === "string") return spliced(value.split(/\b/));
    if (Array.isArray(value)) return below(4) ? value.map(changed) : [...value, ...value];
    const entries = Object.entries(value ?? {});
    const [name, field] = oneOf(entries) ?? ["name", ""];
    return { ...Object.fromEntries(entries), [name]: changed(field) };
  };
  const packed = () => `link=${encodeURIComponent(spliced([...good.slice(5)]).toWellFormed())}`;
  return () => (below(5) === 0 ? packed() : linkTo(changed(shared) as object));
}

test("a damaged link opens as a game or a draft, or says what is wrong", async ({ app, page }) => {
  test.setTimeout(1000 * (SECONDS + 120));
  const [next, end] = [mutants(SECONDS ? Date.now() : 1), Date.now() + 1000 * SECONDS];
  const refused = page.getByRole("alert").or(page.getByText("cannot be played yet"));
  const counts = { opened: 0, refused: 0 };
  await app.open(good);
  for (let tried = 0; tried < USUAL_MUTANTS || Date.now() < end; tried++) {
    const fragment = `${next()}&tried=${tried}`;
    if (await page.locator("main.message").count()) await app.leaveFor("game=tic-tac-toe");
    await expect(page.locator("main.message")).toHaveCount(0);
    await app.leaveFor(fragment);
    await expect(page.locator(".spot").or(refused).first(), fragment).toBeAttached();
    await expect(page.locator("main img[src=x]"), fragment).toHaveCount(0);
    counts[(await page.locator(".spot").count()) ? "opened" : "refused"]++;
  }
  test.info().annotations.push({ type: "links", description: JSON.stringify(counts) });
  expect(Math.min(counts.opened, counts.refused)).toBeGreaterThan(0);
});

test("rules that cannot be opened leave no engine running", async ({ app, page }) => {
  await app.open("game=tic-tac-toe");
  for (let tried = 0; tried < 5; tried++) {
    await app.leaveFor(linkTo({ name: `missing-${tried}`, files: [] }));
    await expect(page.getByRole("alert")).toContainText(`missing-${tried}`);
    await app.go("game=tic-tac-toe");
  }
  // One keeps the game, and one plays for the computer.
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(2);
});
