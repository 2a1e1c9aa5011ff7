// What `src/report/` writes into the page.

/** Bytes, deflated with zlib and written in base 64. */
export type Packed = string;

export interface Game {
  title: string;
  outcome: string;
  width: number;
  height: number;
  teams: Team[];
  /** Names, by the numbers that `Scene.ground` uses. */
  terrains: string[];
  resources: string[];
  /** The kinds of building. */
  kinds: string[];
  counts: { tick: number; teams: Counts[] }[];
  scenes: Scene[];
  /** Samples, each with some of every team's overlays. */
  overlays: { tick: number; teams: Overlay[][] }[];
  /** JSON of each `Decision` by its number, which is left out of it. */
  decisions: Packed;
  /** Decisions made, which in a very long game is more than are listed. */
  decided: number;
  /** JSON of a `CloseUp` for some decisions, by number. */
  closeUps: Packed;
  /** JSON of a `Siting` for some decisions, by number. */
  sitings: Packed;
  /** JSON of an `Overlay` for some of those: the scores on the whole map. */
  scores: Packed;
  /** JSON of an `Overlay[]` for some of those: the gradients and regions near the site. */
  fields: Packed;
}

export interface Team {
  ai: string;
  /** The other teams of its side. */
  allies: number[];
  /** A tick by which it had lost. */
  lost: number | null;
}

export interface Counts {
  population: number;
  warriors: number;
  food: number;
  buildings: number;
  money: number;
  /** Units that have come over from other teams, and gone over to them. */
  converts: number;
  deserters: number;
}

export interface Scene {
  tick: number;
  /** A byte a tile: the terrain, plus 8 times one more than the resource. */
  ground: Packed;
  /** JSON of `Pieces[]`. */
  teams: Packed;
  /** JSON of `Card[]`. */
  cards: Packed;
}

/** What a team's card says besides its pieces. */
export interface Card extends Pick<Counts, "converts" | "deserters"> {
  /** Kinds of building, each with the reason not to build one. */
  refusals: [string, string][];
  /** The teams that it shows its inns. */
  guests: number[];
}

export interface Pieces {
  buildings: Building[];
  flags: Flag[];
  workers: Pos[];
  explorers: Pos[];
  warriors: Pos[];
}

export type Pos = [number, number];

/** The top left tile, the width and the height. It may cross a seam. */
export type Area = [number, number, number, number];

export interface Building {
  kind: string;
  area: Area;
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
  kind: "tiles" | "gradient" | "threat" | "regions" | "scores" | "imap";
  /** Each tile's 16-bit difference from the tile before: all the low bytes, then the high ones. */
  values: Packed;
  /** What a value of 1 stands for, if not for 1. */
  unit?: number;
  /** The part that was kept, if not the whole map: `values` has only its tiles. */
  within?: Area;
  passes?: { at: Pos; width: number }[];
}

/** The orders that one module gave in one turn, for one reason and about one tile. */
export interface Decision {
  number: number;
  tick: number;
  team: number;
  module: string;
  title: string;
  reason: string;
  routine: boolean;
  area: Area | null;
  orders: { words: string; fate: string; failed: boolean }[];
}

/** The surroundings of a decision, just after its last order. */
export interface CloseUp {
  tick: number;
  area: Area;
  /** As in a `Scene`, row by row. */
  ground: Packed;
  teams: Pieces[];
}

/** What the bot saw when it chose a site. */
export interface Siting {
  room: Area;
  /** How many places there were, and what decided between them. */
  story: string[];
  /** The chosen site, and the next best if there was one. */
  places: { at: Pos; score: number; terms: { name: string; steps: string; score: number }[] }[];
  /** Those near the site. */
  scores: Overlay;
}

/** An overlay as it was at some tick. */
export type Dated = Overlay & { tick: number };

/** What the map shows, unpacked. */
export interface Moment {
  /** The tick of the scene. */
  tick: number;
  ground: Uint8Array;
  teams: Pieces[];
  /** The part that shows another tick. */
  closeUp?: CloseUp;
  overlay?: Omit<Dated, "values"> & {
    values: Uint16Array;
    range: [number, number];
    /** The tick of the values outside `within`, if there are any. */
    restTick?: number;
  };
}
