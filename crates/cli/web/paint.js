// Draws one moment of the game, in units of tiles.

import { groundColour, mix, teamColour } from "./colours.js";
import { LOOKS, tickAt } from "./overlays.js";
import { groundName, initials } from "./words.js";

/** @import { Area, Building, Flag, Game, Moment, Overlay, Pieces, Pos } from "./game.d.ts" */

const INK = "#0c0f14";

/**
 * The ground under its overlay, at a pixel a tile.
 * @param {Game} game
 * @param {Moment} moment
 */
export function groundImage(game, { ground, overlay }) {
  const image = new ImageData(game.width, game.height).data.fill(255);
  ground.forEach((byte, tile) => {
    const colour = groundColour(groundName(game, byte));
    const [x, y] = [tile % game.width, Math.floor(tile / game.width)];
    const isKept = overlay && tickAt(game, overlay, [x, y]) !== undefined;
    const tint = isKept && LOOKS[overlay.kind].tint(overlay.values[tile], overlay.range);
    image.set(tint ? mix(colour, ...tint) : colour, 4 * tile);
  });
  const canvas = new OffscreenCanvas(game.width, game.height);
  canvas.getContext("2d")?.putImageData(new ImageData(image, game.width), 0, 0);
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Pieces[]} teams
 * @param {{ flags: boolean, units: boolean }} show
 */
export function paintPieces(pen, teams, show) {
  teams.forEach((pieces, team) => {
    const colour = teamColour(team);
    // Units come first, so that a building hides those inside it.
    if (show.units) paintUnits(pen, pieces, colour);
    for (const building of pieces.buildings) paintBuilding(pen, building, colour);
    if (show.flags) for (const flag of pieces.flags) paintFlag(pen, flag, colour);
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Building} building
 * @param {string} colour
 */
export function paintBuilding(pen, { area: [x, y, across, down], site, kind }, colour) {
  const side = Math.min(across, down);
  pen.fillStyle = site ? INK : colour;
  pen.strokeStyle = site ? colour : INK;
  pen.lineWidth = 0.16;
  pen.beginPath();
  pen.roundRect(x + 0.08, y + 0.08, across - 0.16, down - 0.16, 0.3);
  pen.fill();
  pen.stroke();
  // Browsers round tiny font sizes, so the label is drawn large and scaled down.
  pen.save();
  pen.translate(x + across / 2, y + down / 2);
  pen.scale(side / 40, side / 40);
  pen.fillStyle = pen.strokeStyle;
  pen.font = "bold 22px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(initials(kind), 0, 2);
  pen.restore();
}

/**
 * Workers are dots, explorers rings, and warriors diamonds with a white edge.
 * @param {CanvasRenderingContext2D} pen
 * @param {Partial<Pieces>} pieces
 * @param {string} colour
 */
export function paintUnits(pen, { workers = [], explorers = [], warriors = [] }, colour) {
  pen.fillStyle = colour;
  pen.strokeStyle = colour;
  pen.lineWidth = 0.15;
  for (const at of explorers) pen.stroke(circle(at, 0.4));
  pen.strokeStyle = INK;
  for (const dot of workers.map((at) => circle(at, 0.36))) {
    pen.stroke(dot);
    pen.fill(dot);
  }
  pen.strokeStyle = "#fff";
  for (const [x, y] of warriors) {
    const diamond = new Path2D(`M${x + 0.5} ${y - 0.05}l.55 .55 -.55 .55 -.55 -.55z`);
    pen.fill(diamond);
    pen.stroke(diamond);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Flag} flag
 * @param {string} colour
 */
export function paintFlag(pen, { at, radius, war }, colour) {
  const reach = circle(at, radius + 0.5);
  pen.save();
  pen.fillStyle = colour;
  pen.strokeStyle = colour;
  pen.lineWidth = war ? 0.25 : 0.15;
  pen.fill(new Path2D(`M${at[0] + 0.4} ${at[1] + 0.5}v-2.4l1.7 .65 -1.45 .6v1.15z`));
  pen.setLineDash(war ? [] : [0.7, 0.7]);
  pen.stroke(reach);
  pen.globalAlpha = war ? 0.18 : 0.05;
  pen.fill(reach);
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Overlay["passes"]} passes
 */
export function paintPasses(pen, passes = []) {
  pen.strokeStyle = pen.fillStyle = "#fff";
  pen.lineWidth = 0.2;
  for (const { at, width } of passes) {
    pen.stroke(circle(at, width / 2));
    pen.fill(circle(at, 0.4));
  }
}

/**
 * Frames some tiles, so that it shows on any ground.
 * @param {CanvasRenderingContext2D} pen
 * @param {Area} area
 * @param {{ colour?: string, dashed?: boolean }} style
 */
export function paintFrame(pen, [x, y, across, down], { colour = "#fff", dashed = false } = {}) {
  const pixel = devicePixelRatio / pen.getTransform().a;
  pen.save();
  pen.setLineDash(dashed ? [5 * pixel, 4 * pixel] : []);
  for (const { style, pixels } of [
    { style: INK, pixels: 4 },
    { style: colour, pixels: 2 },
  ]) {
    pen.strokeStyle = style;
    pen.lineWidth = pixels * pixel;
    pen.strokeRect(x - 2 * pixel, y - 2 * pixel, across + 4 * pixel, down + 4 * pixel);
  }
  pen.restore();
}

/**
 * The two edges at which the map wraps.
 * @param {CanvasRenderingContext2D} pen
 * @param {Game} game
 */
export function paintSeams(pen, { width, height }) {
  pen.strokeStyle = "#fff6";
  pen.lineWidth = devicePixelRatio / pen.getTransform().a;
  pen.stroke(new Path2D(`M${width} 0H0V${height}`));
}

/**
 * @param {Pos} at
 * @param {number} radius
 */
function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
  return path;
}
