// Runs the engine, which is written as if it could block. Asyncify lets it unwind its frames into
// memory and rewind them later. `engine/src/glue.rs` is the other side.

export interface Surroundings {
  send(message: string): void;
  /** The next message, or nothing if none comes in time. */
  receive(milliseconds: number): Promise<string | undefined>;
}

interface Exports {
  memory: WebAssembly.Memory;
  serve(): void;
  do_work(work: number): void;
  reserve(length: number): number;
  asyncify_start_unwind(data: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(data: number): void;
  asyncify_stop_rewind(): void;
  asyncify_get_state(): number;
}

type Reason = { waits: number } | { work: number };

/** A call into the engine, with its frames while it is suspended. */
interface Call {
  enter: () => void;
  frames?: Uint8Array;
}

const REWINDING = 2;
/** More than the frames that a browser's stack can hold. */
const FRAME_BYTES = 4 << 20;
/** Asyncify's data starts with where its frames end, and where they must. */
const HEADER_BYTES = 8;

/** It ends only by throwing. */
export async function serve(module: WebAssembly.Module, around: Surroundings): Promise<never> {
  let reason: Reason | undefined;
  let message = new Uint8Array();
  // JavaScript reads an address past 2 GB as negative.
  const bytes = (start: number, length: number): Uint8Array =>
    new Uint8Array(engine.memory.buffer, start >>> 0, length);
  const header = (): Uint32Array => new Uint32Array(engine.memory.buffer, data, 2);

  /** An import is called twice: to suspend the engine, and again when it is resumed. */
  function suspend(why: Reason): void {
    if (engine.asyncify_get_state() === REWINDING) {
      engine.asyncify_stop_rewind();
    } else {
      reason = why;
      header().set([frames, frames + FRAME_BYTES]);
      engine.asyncify_start_unwind(data);
    }
  }

  /** Runs it until it ends, or until it says why it is suspended. */
  function advance(call: Call): Reason | undefined {
    if (call.frames) {
      bytes(frames, call.frames.length).set(call.frames);
      header().set([frames + call.frames.length, frames + FRAME_BYTES]);
      engine.asyncify_start_rewind(data);
    }
    call.enter();
    const why = reason;
    reason = undefined;
    if (why) {
      engine.asyncify_stop_unwind();
      call.frames = bytes(frames, (header()[0] ?? frames) - frames).slice();
    }
    return why;
  }

  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  const page = {
    send(start: number, length: number): void {
      around.send(decoder.decode(bytes(start, length)));
    },
    wait(milliseconds: number): number {
      suspend({ waits: milliseconds });
      return message.length;
    },
    take(start: number): void {
      bytes(start, message.length).set(message);
    },
    now: (): number => performance.now(),
    start_afresh(work: number): void {
      suspend({ work });
    },
  };
  const engine = (await WebAssembly.instantiate(module, { page })).exports as unknown as Exports;
  const data = engine.reserve(HEADER_BYTES + FRAME_BYTES);
  const frames = data + HEADER_BYTES;

  const calls: Call[] = [{ enter: () => engine.serve() }];
  for (let call = calls.at(-1); call; call = calls.at(-1)) {
    const why = advance(call);
    if (!why) {
      calls.pop();
    } else if ("work" in why) {
      calls.push({ enter: () => engine.do_work(why.work) });
    } else {
      message = encoder.encode(await around.receive(why.waits));
    }
  }
  throw new Error("the engine has stopped serving");
}
