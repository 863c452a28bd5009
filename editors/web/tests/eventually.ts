import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE = 20_000;

export async function eventually(read: () => Promise<unknown>, wanted: unknown): Promise<void> {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(20)) {
    try {
      if (wanted instanceof RegExp) assert.match(String(await read()), wanted);
      else assert.deepEqual(await read(), wanted);
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
