// The engine, which the build stores in the page.

import { takePacked } from "../packing.ts";

export async function compileEngine(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await takePacked("engine").arrayBuffer());
}
