// Asks an engine in a worker. One that crashes, runs away or is cancelled is simply replaced.

import type { Calls, Failure, Progress } from "../../generated/types.ts";
import { say } from "../ui/words.ts";
import type { Message, Outfit } from "./worker.ts";
import EngineWorker from "./worker.ts?worker&inline";

/** For what should take a moment, on the slowest phone. */
export const PATIENCE_MS = 20_000;

export class EngineError extends Error {
  readonly code: string;

  constructor({ code, message }: Failure) {
    super(message);
    this.code = code;
  }
}

export const isCancelled = (error: unknown) =>
  error instanceof EngineError && error.code === "cancelled";

type Job = {
  request: string;
  resolve(reply: unknown): void;
  reject(error: EngineError): void;
  watch?: (progress: Progress) => void;
};

let outfit: Outfit;

/** Must end before any call. The bytes are gzipped. */
export async function compileEngine(bytes: Blob, weights: Outfit["weights"] = {}): Promise<void> {
  const unpacked = bytes.stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  outfit = { module, weights };
}

/** Half of a surrogate pair is no text, and the engine would refuse the whole request. */
const wellFormed = (_: string, value: unknown) =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;

export class Engine {
  #worker?: Worker;
  #timer?: ReturnType<typeof setTimeout>;
  /** The first is with the worker. */
  #jobs: Job[] = [];
  readonly #patience?: number;

  /** With no patience it waits for ever, and its user must offer to cancel. */
  constructor(patience?: number) {
    this.#patience = patience;
  }

  call<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name]["request"],
    watch?: Job["watch"],
  ): Promise<Calls[Name]["reply"]> {
    return new Promise((resolve, reject) => {
      const text = JSON.stringify([name, request], wellFormed);
      this.#jobs.push({ request: text, resolve: resolve as Job["resolve"], reject, watch });
      if (this.#jobs.length === 1) this.#begin();
    });
  }

  /** Fails every call that has no answer yet. */
  cancel(): void {
    if (this.#jobs.length > 0) this.close();
  }

  /** Cancels, and gives the worker's memory back. A later call starts another. */
  close(): void {
    this.#endWorker();
    const cancelled = new EngineError({ code: "cancelled", message: "" });
    for (const job of this.#jobs.splice(0)) job.reject(cancelled);
  }

  #begin(): void {
    const job = this.#jobs[0];
    if (!job) return;
    this.#worker ??= this.#newWorker();
    this.#worker.postMessage(job.request);
    if (this.#patience) this.#timer = setTimeout(() => this.#giveUp("runaway"), this.#patience);
  }

  #newWorker(): Worker {
    const worker = new EngineWorker();
    worker.onerror = () => this.#giveUp("crashed");
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if ("progress" in data) this.#jobs[0]?.watch?.(data.progress);
      else if ("crash" in data) this.#giveUp("crashed");
      else this.#finish(JSON.parse(data.answer));
    };
    worker.postMessage(outfit);
    return worker;
  }

  #finish(answer: { reply: unknown } | { failure: Failure }): void {
    clearTimeout(this.#timer);
    const job = this.#jobs.shift();
    this.#begin();
    if ("reply" in answer) job?.resolve(answer.reply);
    else job?.reject(new EngineError(answer.failure));
  }

  #giveUp(code: "runaway" | "crashed"): void {
    this.#endWorker();
    this.#finish({ failure: { code, message: say(`engine-${code}`) } });
  }

  #endWorker(): void {
    clearTimeout(this.#timer);
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }
}

/** For short jobs that belong to no one panel. */
export const errands = new Engine(PATIENCE_MS);
