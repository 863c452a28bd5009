// Compiles the engine, and makes it able to suspend itself.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { inProject } from "./paths.ts";

export const CRATE = "allumette-engine";
export const TARGET = "wasm32-unknown-unknown";

/** For deep recursion. Only the pages that a run touches take memory. */
const STACK_BYTES = 96 << 20;

/**
 * Asyncify slows and swells each function that may be on the stack when the engine is suspended.
 * These never are, since they never run a program. They are named as the compiler mangles them.
 */
const NEVER_SUSPENDED = [
  ...["6syntax", "7resolve", "4load", "10diagnostic", "5tools6python", "5tools9flowchart"].map(
    (module) => `_ZN9allumette${module}*`,
  ),
  ...["chumsky", "serde", "toml", "hashbrown", "dashu"].map((crate) => `*${crate}*`),
  ...["drop_in_place", "drop_slow", "panic", "alloc_error"].map((name) => `*${name}*`),
  // A fast path's operand cannot change the machine, and so cannot reach its world.
  "*operands..Operand*3get17h*",
  ...["4read", "5write"].map((method) => `*places..Place*${method}17h*`),
  // These only fall back on code that makes no call, and that the engine does not suspend.
  ...["*assignments..Assigning*", "*11assignments8updating*", "*11assignments6Sequel5after*"],
  ...["4core3fmt", "core..fmt..", "5alloc3fmt", "4core5slice4sort"].map((module) => `*${module}*`),
];

/** Asyncify comes first: optimising merges functions, and the names above would then mislead. */
const OPTIONS = [
  "--asyncify",
  "--pass-arg=asyncify-imports@page.wait,page.start_afresh",
  `--pass-arg=asyncify-removelist@${NEVER_SUSPENDED.join(",")}`,
  "-O2",
  // Inlined, a large function would swell each frame of its recursive caller.
  "--one-caller-inline-max-function-size=20",
  "--strip-debug",
  "--strip-producers",
];

function compiled(): string {
  const build = `rustc --locked --package ${CRATE} --profile web --target ${TARGET}`;
  const report = execFileSync(
    "cargo",
    [
      ...build.split(" "),
      "--message-format=json-render-diagnostics",
      "--",
      `-Clink-arg=-zstack-size=${STACK_BYTES}`,
    ],
    { cwd: inProject(""), encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] },
  );
  const messages = report
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as { filenames?: string[] });
  const module = messages
    .flatMap((message) => message.filenames ?? [])
    .find((file) => file.endsWith(".wasm"));
  if (module === undefined) throw new Error("cargo made no WebAssembly module");
  return module;
}

/** It takes a minute, so its result is kept beside its input. */
function suspendable(module: string): string {
  const wasmOpt = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));
  const digest = createHash("sha256")
    .update(readFileSync(module))
    .update(OPTIONS.join())
    .digest("hex");
  const result = `${module}.${digest.slice(0, 16)}`;
  if (!existsSync(result)) {
    execFileSync(process.execPath, [wasmOpt, module, ...OPTIONS, "-o", `${result}.part`], {
      stdio: "inherit",
    });
    renameSync(`${result}.part`, result);
  }
  return result;
}

export function engine(): Buffer {
  return readFileSync(suspendable(compiled()));
}
