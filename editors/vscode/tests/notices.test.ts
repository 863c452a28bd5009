import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { inProject } from "../../web/build/paths.ts";

const READ =
  "import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile(sys.argv[1]).read(sys.argv[2]))";

test("the package has the notices of what it bundles, and not of its tools", () => {
  const [vsix, file] = [
    "editors/vscode/dist/allumette.vsix",
    "extension/dist/THIRD-PARTY-NOTICES.txt",
  ];
  const notices = execFileSync("python3", ["-c", READ, inProject(vsix), file], {
    encoding: "utf8",
  });
  for (const name of ["vscode-languageclient", "vscode-jsonrpc", "minimatch", "semver"]) {
    assert.match(notices, new RegExp(`^==== ${name} \\d`, "m"));
  }
  assert.match(notices, /Copyright \(c\) Microsoft Corporation.*Permission is hereby granted/s);
  assert.doesNotMatch(notices, /^==== (esbuild|typescript|Rust) /m);
});
