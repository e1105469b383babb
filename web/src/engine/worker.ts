// A worker is sent the compiled engine, and then one request at a time.

import type { Progress } from "../../generated/types.ts";
import { start } from "./running.ts";

export type Message = { answer: string } | { progress: Progress } | { crash: string };

/** The compiled engine, and where each built-in game's weights are. */
export type Outfit = { module: WebAssembly.Module; weights: Record<string, string> };

const BETWEEN_REPORTS_MS = 100;
const DOWNLOAD_MS = 8_000;

let answer: ((request: string) => string) | undefined;
let reported = 0;

const send = (message: Message) => postMessage(message);

function report(done: number, total: number): void {
  if (performance.now() - reported < BETWEEN_REPORTS_MS) return;
  reported = performance.now();
  send({ progress: { done, total: total || null } });
}

/** The engine waits for them. If they cannot be had, the computer plays without. */
function download(address: string | undefined): Uint8Array | undefined {
  if (!address) return undefined;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.timeout = DOWNLOAD_MS;
    request.send();
    return new Uint8Array(request.response);
  } catch {
    return undefined;
  }
}

self.onmessage = ({ data }: MessageEvent<Outfit | string>) => {
  try {
    if (typeof data !== "string")
      answer = start(data.module, report, (game) => download(data.weights[game]));
    else if (answer) send({ answer: answer(data) });
  } catch (error) {
    send({ crash: String(error) });
  }
};
