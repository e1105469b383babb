// The engine's own side of the calls in web/engine/src/host.rs.

import { instantiate } from "./host.ts";

type Exports = { memory: WebAssembly.Memory; reserve(length: number): number; answer(): void };

/** Starts an engine, as a function from JSON to JSON. It throws if the engine crashes. */
export function start(
  module: WebAssembly.Module,
  progress: (done: number, total: number) => void,
  weightsOf: (game: string) => Uint8Array | undefined = () => undefined,
): (request: string) => string {
  let answer = "";
  const bytes = (at: number, length: number) =>
    new Uint8Array(engine.memory.buffer, at >>> 0, length >>> 0);
  const reply = (at: number, length: number) => {
    answer = new TextDecoder().decode(bytes(at, length));
  };
  const write = (message: Uint8Array) =>
    bytes(engine.reserve(message.length), message.length).set(message);
  const fetch = (at: number, length: number) =>
    write(weightsOf(new TextDecoder().decode(bytes(at, length))) ?? new Uint8Array());
  const engine = instantiate(module, { reply, progress, fetch }).exports as Exports;
  return (request) => {
    write(new TextEncoder().encode(request));
    engine.answer();
    return answer;
  };
}
