// What `src/report/` writes into the page.

/** Bytes, deflated with zlib and written in base 64. */
export type Packed = string;

export interface Game {
  title: string;
  outcome: string;
  width: number;
  height: number;
  /** Each team's AI. */
  teams: string[];
  /** Names, by the numbers that `Scene.ground` uses. */
  terrains: string[];
  resources: string[];
  counts: { tick: number; teams: Counts[] }[];
  scenes: Scene[];
  overlays: { tick: number; teams: Overlay[][] }[];
  /** JSON of `Decision[]`, oldest first. */
  decisions: Packed;
  /** Orders given, which in a very long game is more than are listed. */
  orders: number;
}

export interface Counts {
  population: number;
  warriors: number;
  food: number;
  buildings: number;
}

export interface Scene {
  tick: number;
  /** A byte a tile: the terrain, plus 8 times one more than the resource. */
  ground: Packed;
  /** JSON of `Pieces[]`. */
  teams: Packed;
}

export interface Pieces {
  buildings: Building[];
  flags: Flag[];
  workers: Pos[];
  explorers: Pos[];
  warriors: Pos[];
  /** A kind of building, and the reason not to build one. */
  refusals: [string, string][];
}

export type Pos = [number, number];

export interface Building {
  kind: string;
  at: Pos;
  side: number;
  site: boolean;
  detail: string;
}

export interface Flag {
  at: Pos;
  radius: number;
  war: boolean;
  detail: string;
}

export interface Overlay {
  name: string;
  kind: "tiles" | "gradient";
  /** Each tile's 16-bit difference from the tile before: all the low bytes, then the high ones. */
  values: Packed;
}

export interface Decision {
  tick: number;
  team: number;
  module: string;
  order: string;
  reason: string;
  routine: boolean;
  at: Pos | null;
}

/** One scene and one overlay, unpacked. */
export interface Moment {
  tick: number;
  ground: Uint8Array;
  teams: Pieces[];
  overlay?: Pick<Overlay, "name" | "kind"> & { tick: number; values: Uint16Array };
}
