// `node build.js FOLDER` bundles the package into dist/, and the playground into one file in the folder.
// `cargo xtask wasm` runs this once it has filled generated/.

import { execSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const BUNDLE = {
  bundle: true,
  format: "esm",
  loader: { ".wasm": "binary" },
  target: "es2022",
};

rmSync("dist", { recursive: true, force: true });
buildSync({ ...BUNDLE, entryPoints: ["js/index.ts"], outfile: "dist/index.js" });
execSync("tsc --project js", { stdio: "inherit" });
// npm packs no symbolic link.
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(`../../${licence}`, `dist/${licence}`);
}

/** @param {string} file */
function bundled(file) {
  const entryPoints = [`playground/${file}`];
  return buildSync({ ...BUNDLE, entryPoints, minify: true, write: false }).outputFiles[0].text;
}

const page = readFileSync("playground/page.html", "utf8")
  .replace(
    '<link rel="stylesheet" href="style.css">',
    () => `<style>${bundled("style.css")}</style>`,
  )
  .replace(' src="main.ts">', () => `>${bundled("main.ts")}`);
writeFileSync(join(process.argv[2], "playground.html"), page);
