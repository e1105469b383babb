// The library gives the same answers in WebAssembly, with its plans compiled, as anywhere else.
// `MERELS_ROUNDS=20` tries twenty times as many positions and invented games.

import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { buildTiers, merels, root } from "../engine/examples/programs.ts";
import { type Request, start } from "../engine/examples/tiers.ts";

const rounds = Number(process.env.MERELS_ROUNDS ?? 1);

interface Compared {
  steps?: number;
  /** The steps of plans that ran without being compiled. */
  interpreted?: number;
  error?: string;
}

let module: WebAssembly.Module;

// One worker, so that the module is built and optimised once.
test.describe.configure({ mode: "default", timeout: rounds * 300_000 });

test.beforeAll(() => {
  // The library may have to be built as well.
  test.setTimeout(900_000);
  module = new WebAssembly.Module(buildTiers());
});

test("every shipped file plays alike on every tier", () => {
  const engine = start(module);
  const steps = 150 * rounds;
  const paths = ["rules", "examples"].flatMap((folder) =>
    readdirSync(resolve(root, folder)).map((name) => `${folder}/${name}`),
  );
  for (const path of paths.filter((path) => path.endsWith(".rules"))) {
    const game = { text: readFileSync(resolve(root, path), "utf8") };
    const job = { compare: steps };
    expect(engine.ask({ game, job }), path).toEqual({ steps, interpreted: 0 });
    // Random players would otherwise drop a double before any man is borne off.
    const cubeless = engine.ask<Compared>({ game, set: [["cube", "false"]], job });
    if (!cubeless.error) expect(cubeless, path).toEqual({ steps, interpreted: 0 });
  }
  expect(engine.slots().length).toBeGreaterThan(0);
});

test("invented games play alike on every tier", () => {
  const engine = start(module);
  const games = Array.from({ length: 500 * rounds }, (_, invented) =>
    engine.ask<Compared>({ game: { invented }, job: { compare: 24 } }),
  );
  expect(games.filter((game) => game.steps === 24).length).toBeGreaterThan(games.length / 3);
  expect(games.filter((game) => game.interpreted)).toEqual([]);
});

test("a game that is dropped gives its slots to the next", () => {
  const engine = start(module);
  const request = { game: { name: "damas" }, job: { simulate: { games: 2000 } } };
  engine.ask(request);
  const slots = engine.slots();
  expect(new Set(slots)).toEqual(new Set([false]));
  engine.ask(request);
  expect(engine.slots()).toEqual(slots);
});

test("plans are interpreted if the host will not compile them", () => {
  const game = { name: "english-draughts" };
  const compared = start(module, false).ask<Compared>({ game, job: { compare: 100 } });
  expect(compared.steps).toBe(100);
  expect(compared.interpreted).toBeGreaterThan(0);
});

test("a seed gives the record, dice and fingerprint that the command line does", () => {
  const engine = start(module);
  mkdirSync(test.info().outputDir, { recursive: true });
  for (const name of ["backgammon", "senet", "nine-mens-morris", "damas"]) {
    const path = test.info().outputPath(`${name}.merels`);
    const seed = 2 ** 40 + 7;
    merels("play", name, "--players=random,random", `--seed=${seed}`, `--save=${path}`);
    const record = engine.ask<string>({ game: { name }, job: { record: seed } });
    expect(record).toMatch(/^rules: [0-9a-f]{16}$/m);
    expect(record).toBe(readFileSync(path, "utf8"));
  }
});

test("playtests, counts and solutions are those of the command line", () => {
  const engine = start(module);
  const computers = { games: 4, seed: 5, players: ["computer"] };
  // No weights are built into WebAssembly: the playground fetches them.
  const unlearnt = "--players=computer,computer --weights=none";
  const jobs: [string, Request["job"]][] = [
    ["simulate international-draughts --games=500 --seed=5", { simulate: { games: 500, seed: 5 } }],
    ["simulate tavli --games=3 --seed=5", { simulate: { games: 3, seed: 5 } }],
    [`simulate damas --games=4 --seed=5 ${unlearnt}`, { simulate: computers }],
    ["perft frisian-draughts 6", { perft: { depth: 6 } }],
    ["solve achi", { solve: {} }],
    ["solve picaria-13", { solve: {} }],
  ];
  for (const [command, job] of jobs) {
    const words = command.split(" ");
    const reply = engine.ask({ game: { name: words[1] ?? "" }, job });
    expect(reply, command).toEqual(JSON.parse(merels(...words, "--json")));
  }
});

test("rules are read and played as deep as the limits allow, and refused beyond", () => {
  const engine = start(module);
  const play = (lines: string) =>
    engine.ask<{ error?: string }>({
      game: { text: `game "Deep" extends "tic-tac-toe"\n${lines}` },
      job: { compare: 3 },
    });
  const played = { steps: 3, interpreted: 0 };
  const asking = (condition: string) => `turn { if ${condition} then place else place }`;

  const brackets = (depth: number) => asking(`${"(".repeat(depth)}any mine${")".repeat(depth)}`);
  expect(play(brackets(60))).toEqual(played);
  for (const depth of [299, 50_000]) {
    expect(play(brackets(depth))).toEqual({ error: "nested-too-deeply" });
  }

  const chain = (length: number) =>
    Array.from({ length }, (_, link) => `let a${link} = adjacent(a${link + 1})\n`).join("") +
    `let a${length} = mine\n${asking("any a0")}`;
  expect(play(chain(60))).toEqual(played);
  expect(play(chain(5000))).toEqual({ error: "too-large" });

  const picks = "pick n in 1..1\n".repeat(190);
  const looks = (length: number) =>
    Array.from({ length }, (_, link) => `move m${link} { ${picks} when can m${link + 1} }\n`)
      .concat(`move m${length} {}\n`, asking("can m0"))
      .join("");
  expect(play(looks(3))).toEqual(played);
  const text = `game "Deep" extends "tic-tac-toe"\n${looks(4)}`;
  expect(engine.ask({ game: { text }, job: { perft: { depth: 1 } } })).toEqual({
    error: "too-deep-in-play",
  });
});
