// Unpacks what `src/web/pack.rs` packs.

/** @import { Packed } from "./game.d.ts" */

/** @param {Packed} packed */
function inflate(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** @param {Packed} packed */
export function unpackJson(packed) {
  return inflate(packed).json();
}

/** @param {Packed} packed */
export async function unpackBytes(packed) {
  return new Uint8Array(await inflate(packed).arrayBuffer());
}

/** @param {Packed} packed */
export async function unpackValues(packed) {
  const bytes = await unpackBytes(packed);
  const values = new Uint16Array(bytes.length / 2);
  for (let tile = 0, value = 0; tile < values.length; tile++) {
    value = (value + bytes[tile] + (bytes[values.length + tile] << 8)) & 0xffff;
    values[tile] = value;
  }
  return values;
}
