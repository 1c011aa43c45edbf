// What the server says of a game of Chinese checkers. Seats are numbered clockwise, in the order of play.

/** The holes that a marble visits. */
export type Route = string[];

export interface Player {
  color: string;
  /** `host`, `guest`, or a computer such as `level2`. */
  kind: string;
  name: string;
}

export interface Standing {
  seat: number;
  place: number;
  /** Null once the player has finished. */
  distance: number | null;
}

export interface Position {
  ply: number;
  text: string;
  /** The colour in each occupied hole. */
  marbles: Record<string, string>;
  turn: number;
  lastRoute: Route;
  /** The moves that this viewer may make. */
  routes: Route[];
  /** Under `start-hole`, where the marble from `start` can hop once it stands on `hole`. */
  hops: Record<string, string[]>;
  ranking: Standing[];
  idleRounds: number;
  ending: "finished" | "stalled" | "tooLong" | null;
}

export interface Table {
  players: Player[];
  start: string;
  ply: number;
  /** Each turn's seat and move, with those that were undone. */
  line: [number, string][];
  position: Position;
  isOver: boolean;
  isPaused: boolean;
  isThinking: boolean;
  mostIdleRounds: number;
  may: Record<"undo" | "redo" | "restart" | "pause" | "hint", boolean>;
}

export interface Summary {
  players: Player[];
  plies: number;
  winners: number[] | null;
}

export interface Catalogue {
  levels: number;
  /** The colours for each number of players. */
  seatings: string[][];
}
