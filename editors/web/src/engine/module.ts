// The engine, which the build stores in the page as gzip in base 64.

import { part } from "../dom.ts";
import { fromBase64 } from "../packing.ts";

export async function compileEngine(): Promise<WebAssembly.Module> {
  const holder = part("engine");
  const packed = new Blob([fromBase64(holder.textContent)]);
  holder.remove();
  const bytes = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}
