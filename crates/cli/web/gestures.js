// Turns a mouse, fingers and keys into moves of the map.

/** @import { Pos } from "./game.d.ts" */

/**
 * @typedef {object} Moves
 * @property {(from: Pos, to: Pos, factor: number) => void} drag pans and zooms, in pixels
 * @property {(pixel: Pos) => void} point
 * @property {(by: Pos) => void} step moves the cursor, in tiles
 * @property {(factor: number) => void} magnify
 * @property {() => void} reset
 */

export const ZOOM_STEP = 1.25;
const LONG_STEP = 8;

/** @type {Partial<Record<string, Pos>>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The middle of one or two pointers, and how far apart they are.
 * @param {Map<number, Pos>} pointers
 * @returns {[Pos, number]}
 */
function grip(pointers) {
  const [[x, y], [u, v] = [x, y]] = pointers.values();
  return [[(x + u) / 2, (y + v) / 2], Math.max(Math.hypot(x - u, y - v), 1)];
}

/**
 * @param {HTMLElement} target
 * @param {Moves} moves
 */
export function followPointers(target, moves) {
  /** Those that are down. @type {Map<number, Pos>} */
  const pointers = new Map();
  /** @type {(event: MouseEvent) => Pos} */
  const pixel = ({ offsetX, offsetY }) => [offsetX, offsetY];

  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixel(event));
    if (pointers.size === 1) moves.point(pixel(event));
  });
  target.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return moves.point(pixel(event));
    const [from, before] = grip(pointers);
    const [to, after] = grip(pointers.set(event.pointerId, pixel(event)));
    moves.drag(from, to, after / before);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    target.addEventListener(end, ({ pointerId }) => pointers.delete(pointerId));
  }
  /** @param {WheelEvent} event */
  const turn = (event) => {
    event.preventDefault();
    moves.drag(pixel(event), pixel(event), ZOOM_STEP ** -Math.sign(event.deltaY));
  };
  target.addEventListener("wheel", turn, { passive: false });
}

/**
 * @param {HTMLElement} target
 * @param {Moves} moves
 */
export function followKeys(target, moves) {
  target.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, tiles] = [ARROWS[event.key], event.shiftKey ? LONG_STEP : 1];
    if (arrow) moves.step([arrow[0] * tiles, arrow[1] * tiles]);
    else if (event.key === "+" || event.key === "=") moves.magnify(ZOOM_STEP);
    else if (event.key === "-") moves.magnify(1 / ZOOM_STEP);
    else if (event.key === "0") moves.reset();
    else return;
    event.preventDefault();
  });
}
