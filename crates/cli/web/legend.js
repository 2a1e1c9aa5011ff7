// The key to all that the map draws.

import { groundColour, mix } from "./colours.js";
import { element, swatch } from "./dom.js";
import { CURSOR } from "./map.js";
import { HIGHEST, LOOKS } from "./overlays.js";
import { paintBuilding, paintFlag, paintFrame, paintPasses, paintUnits } from "./paint.js";

/** @import { Game, Moment } from "./game.d.ts" */

const ICON_PIXELS = 20;
const NO_TEAM = "#c4ccd6";

/**
 * An entry whose picture is drawn as the map's is.
 * @param {string} text
 * @param {number} tiles how many the picture spans, around the tile (0, 0)
 * @param {(pen: CanvasRenderingContext2D) => void} paint
 */
function icon(text, tiles, paint) {
  const canvas = element("canvas", "icon");
  canvas.width = canvas.height = ICON_PIXELS * devicePixelRatio;
  const [pen, scale] = [canvas.getContext("2d"), canvas.width / tiles];
  const shift = (canvas.width - scale) / 2;
  pen?.setTransform(scale, 0, 0, scale, shift, shift);
  if (pen) paint(pen);
  return element("span", "", canvas, text);
}

/** @param {Game} game */
export function legendRows({ terrains, resources, kinds }) {
  /** @type {(text: string, kind: string, site: boolean) => HTMLElement} */
  const building = (text, kind, site) =>
    icon(text, 2, (pen) => {
      paintBuilding(pen, { area: [-0.5, -0.5, 2, 2], kind, site, detail: "" }, NO_TEAM);
    });
  /** @type {(text: string, war: boolean) => HTMLElement} */
  const flag = (text, war) =>
    icon(text, 5.4, (pen) => paintFlag(pen, { at: [0, 0], radius: 2, war, detail: "" }, NO_TEAM));
  /** @type {(text: string, style: Parameters<typeof paintFrame>[2]) => HTMLElement} */
  const frame = (text, style) => icon(text, 2, (pen) => paintFrame(pen, [0, 0, 1, 1], style));
  const units = ["worker", "explorer", "warrior"].map((role) =>
    icon(role, 1.6, (pen) => paintUnits(pen, { [`${role}s`]: [[0, 0]] }, NO_TEAM)),
  );
  const rows = [
    [...units, flag("war flag", true), flag("other flag", false)],
    [...kinds.map((kind) => building(kind, kind, false)), building("site", "", true)],
    [...terrains, ...resources].map((name) => swatch(`rgb(${groundColour(name)})`, name)),
    [
      frame("chosen order", {}),
      frame("room to grow", { dashed: true }),
      frame("tile read out", { colour: CURSOR }),
      element("span", "", "A thin line is the seam where the map wraps."),
    ],
  ];
  return rows.map((entries) => element("p", "bar", ...entries));
}

/** @param {Moment["overlay"]} overlay */
export function overlayKey(overlay) {
  if (!overlay) return [];
  const { kind, name, range, unit = 1, passes } = overlay;
  const { samples, tint, reading } = LOOKS[kind];
  const grass = groundColour("grass");
  const entries = samples(range).map((value) => {
    const shade = tint(value, range);
    const words = kind === "tiles" || kind === "imap" ? name : reading(value, unit);
    const text = kind === "scores" ? labelled(words, value, range) : words;
    return swatch(`rgb(${shade ? mix(grass, ...shade) : grass})`, text);
  });
  const pass = icon("pass", 3.4, (pen) => paintPasses(pen, [{ at: [0, 0], width: 3 }]));
  return passes ? [...entries, pass] : entries;
}

/**
 * A score in the key, with which end of the scale it is.
 * @param {string} words
 * @param {number} value
 * @param {[number, number]} range
 */
function labelled(words, value, [low, high]) {
  if (value > HIGHEST) return words;
  return `score ${words}${{ [high]: " (worst)", [low]: " (best)" }[value] ?? ""}`;
}
