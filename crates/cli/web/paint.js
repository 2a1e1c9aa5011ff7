// Draws one moment of the game, in units of tiles.

import { distanceColour, groundColour, mix, teamColour } from "./colours.js";
import { ABSENT } from "./unpack.js";

/** @import { Building, Flag, Game, Moment, Pieces, Pos } from "./game.d.ts" */

const INK = "#0c0f14";

/**
 * The name of what shows on a tile: its resource, or else its terrain.
 * @param {Game} game
 * @param {number} byte
 */
export function groundName(game, byte) {
  return byte < 8 ? game.terrains[byte] : game.resources[(byte >> 3) - 1];
}

/**
 * The ground under its overlay, at a pixel a tile.
 * @param {Game} game
 * @param {Moment} moment
 */
export function groundImage(game, { ground, overlay }) {
  const image = new ImageData(game.width, game.height).data.fill(255);
  const farthest = overlay?.values.reduce(
    (far, at) => (at === ABSENT ? far : Math.max(far, at)),
    1,
  );
  ground.forEach((byte, tile) => {
    let colour = groundColour(groundName(game, byte));
    const value = overlay?.values[tile] ?? ABSENT;
    if (overlay?.kind === "gradient") {
      colour =
        value === ABSENT
          ? mix(colour, [0, 0, 0], 0.45)
          : mix(colour, distanceColour(value / (farthest ?? 1)), value % 4 === 3 ? 0.62 : 0.75);
    } else if (value !== ABSENT) {
      colour = mix(colour, [214, 60, 170], 0.45);
    }
    image.set(colour, 4 * tile);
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
function paintBuilding(pen, { at: [x, y], side, site, kind }, colour) {
  pen.fillStyle = site ? INK : colour;
  pen.strokeStyle = site ? colour : INK;
  pen.lineWidth = 0.16;
  pen.beginPath();
  pen.roundRect(x + 0.08, y + 0.08, side - 0.16, side - 0.16, 0.3);
  pen.fill();
  pen.stroke();
  // Browsers round tiny font sizes, so the label is drawn large and scaled down.
  pen.save();
  pen.translate(x + side / 2, y + side / 2);
  pen.scale(side / 40, side / 40);
  pen.fillStyle = pen.strokeStyle;
  pen.font = "bold 22px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(kind.charAt(0).toUpperCase() + kind.charAt(1), 0, 2);
  pen.restore();
}

/**
 * Workers are dots, explorers rings, and warriors diamonds with a white edge.
 * @param {CanvasRenderingContext2D} pen
 * @param {Pieces} pieces
 * @param {string} colour
 */
function paintUnits(pen, { workers, explorers, warriors }, colour) {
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
function paintFlag(pen, { at, radius, war }, colour) {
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
 * Points out a tile.
 * @param {CanvasRenderingContext2D} pen
 * @param {Pos} at
 */
export function paintMark(pen, at) {
  pen.strokeStyle = "#fff";
  pen.lineWidth = 0.35;
  pen.stroke(circle(at, 3));
  pen.stroke(circle(at, 0.5));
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
