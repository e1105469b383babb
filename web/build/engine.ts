// Compiles the engine, and writes what the sources import of it: its bytes and its types.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzip } from "libdeflate";
import { start } from "../src/engine/running.ts";

const web = new URL("..", import.meta.url);
const binary = new URL("../target/wasm/wasm32-unknown-unknown/web/merels_web.wasm", web);

export function buildEngine(): void {
  execFileSync("bash", ["engine/cargo", "build", "--locked"], { cwd: web, stdio: "inherit" });
  const bytes = readFileSync(binary);
  const answer = start(new WebAssembly.Module(bytes), () => {});
  const types: { reply: string } = JSON.parse(answer('["types",null]'));
  mkdirSync(new URL("generated", web), { recursive: true });
  writeFileSync(new URL("generated/types.ts", web), types.reply);
  // Many static hosts do not compress WebAssembly, and some would unpack a name that ends in .gz.
  // This makes it a twentieth smaller than zlib can.
  writeFileSync(new URL("generated/engine.bin", web), gzip(bytes, 12));
}
