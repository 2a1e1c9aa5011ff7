// The packed archive, installed outside the checkout, runs the examples of its README and the manual.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import test, { after, before } from "node:test";
import { pathIn } from "./built.js";

const folder = mkdtempSync(join(tmpdir(), "margrave-"));

/** @type {(program: string, ...args: string[]) => string} */
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });

before(() => {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  const archive = resolve(pathIn("BUILT"), `margrave-${process.env.npm_package_version}.tgz`);
  run("npm", "install", "--offline", "--no-audit", "--no-fund", archive);
});
after(() => rmSync(folder, { recursive: true }));

for (const page of [join(folder, "node_modules/margrave/README.md"), "../../docs/javascript.md"]) {
  test(`the examples of ${page.split("/").at(-1)} print what they say, and pass tsc`, () => {
    const blocks = readFileSync(page, "utf8").matchAll(/^```js\n(.*?)^```/gms);
    const code = Array.from(blocks, ([, block]) => block).join("\n");
    const said = Array.from(code.matchAll(/console\.log\(.*\/\/ (.*)/g), ([, line]) => line);
    assert.ok(said.length > 0);
    for (const file of ["example.js", "example.ts"]) writeFileSync(join(folder, file), code);
    assert.deepEqual(run(process.execPath, "example.js").trimEnd().split("\n"), said);
    run(
      resolve("node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "example.ts",
    );
  });
}
