// esbuild's `binary` loader puts a file's bytes into the script.
declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
