// The worker: it hands messages to the engine, and events back to the page.

import type { EngineEvent, ToWorker } from "../engine/protocol.ts";
import { serve } from "./instance.ts";

/** `setTimeout` does not wait longer than 32 bits of milliseconds. The engine asks again. */
const LONGEST_WAIT = 1 << 30;

const messages: string[] = [];
let wake: (() => void) | undefined;

// A timer of 0 takes 4 ms once it is nested, and much more in a hidden tab.
const shortWait = new MessageChannel();
shortWait.port1.onmessage = () => wake?.();

async function receive(milliseconds: number): Promise<string | undefined> {
  if (messages.length === 0) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise<void>((resolve) => {
      wake = resolve;
      if (milliseconds === 0) {
        shortWait.port2.postMessage(null);
      } else {
        timer = setTimeout(resolve, Math.min(milliseconds, LONGEST_WAIT));
      }
    });
    clearTimeout(timer);
  }
  return messages.shift();
}

function reportCrash(error: unknown): void {
  // Firefox has an error of its own for a full stack.
  const is_too_deep =
    error instanceof RangeError || (error instanceof Error && error.name === "InternalError");
  postMessage(JSON.stringify({ kind: "crashed", is_too_deep } satisfies EngineEvent));
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (typeof data === "string") {
    messages.push(data);
    wake?.();
  } else {
    serve(data, { send: (event) => postMessage(event), receive }).catch(reportCrash);
  }
};
