// The module is part of the script and starts as it is imported. So there is nothing to await, no
// second file to serve, and nothing that a bundler has to know.

import { initSync } from "../generated/wasm.js";
import module from "../generated/wasm_bg.wasm";

initSync({ module });

export * from "../generated/wasm.js";
