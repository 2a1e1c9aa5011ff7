// What `cargo xtask ci wasm` has built for the tests.

/** @param {"ANSWERS" | "BUILT"} name */
export function pathIn(name) {
  const path = process.env[name];
  if (!path) throw new Error(`${name} is not set; run these tests with: cargo xtask ci wasm`);
  return path;
}
