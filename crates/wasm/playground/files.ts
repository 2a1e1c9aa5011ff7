// Dropped files. Maps go to the project's own readers, and pictures to the browser's.

import { initSync, read } from "../generated/readers.js";
import module from "../generated/readers_bg.wasm";
import { context } from "./dom.js";
import { type Ground, OPEN, WALL } from "./level.js";

const MOST_MIB = 32;
/** 2048 by 2048. The package takes more, but the page would answer too slowly to be of use. */
const MOST_TILES = 2 ** 22;

export async function readFiles(files: File[]): Promise<Ground> {
  if (files.length > 1) throw new Error("open one map at a time");
  const [file] = files;
  if (file.size > MOST_MIB * 2 ** 20) throw new Error(`the limit is ${MOST_MIB} MiB`);
  return await (file.type.startsWith("image/") ? fromPicture(file) : fromMap(file));
}

function checkSize(width: number, height: number): void {
  if (width * height <= MOST_TILES) return;
  throw new Error(`it is ${width} × ${height}, and this page takes ${MOST_TILES} tiles at most`);
}

/** Unlike `Blob.text`, a `FileReader` heeds a byte order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("it cannot be read"));
    reader.readAsText(file);
  });
}

async function fromMap(file: File): Promise<Ground> {
  initSync({ module });
  const found = read(new Uint8Array(await file.arrayBuffer()), await textOf(file));
  const { width, costs: data } = found;
  found.free();
  checkSize(width, data.length / width);
  return { width, height: data.length / width, data };
}

/** Dark is wall. What is transparent counts as white. */
async function fromPicture(file: File): Promise<Ground> {
  const picture = await createImageBitmap(file);
  const { width, height } = picture;
  checkSize(width, height);
  const pad = context(Object.assign(document.createElement("canvas"), { width, height }));
  pad.fillStyle = "white";
  pad.fillRect(0, 0, width, height);
  pad.drawImage(picture, 0, 0);
  const pixels = pad.getImageData(0, 0, width, height).data;
  const data = new Uint8Array(width * height).map((_, at) => {
    return pixels[4 * at] + pixels[4 * at + 1] + pixels[4 * at + 2] < 384 ? WALL : OPEN;
  });
  return { width, height, data };
}
