// What the server says of any room, and what a game gives to the page.

export interface Message {
  code: string;
  text: string;
  details: Record<string, any> | null;
  /** The lines that explain a ruling, each in English and in Chinese. */
  grounds?: [string, string][];
}

export interface Seat {
  isMine: boolean;
  isTaken: boolean;
  isPresent: boolean;
  /** The seat's token, which the host sees until a guest has used it. */
  invitation: string | null;
  /** The same, for good. */
  token: string | null;
}

export interface Proposal {
  id: number;
  type: string;
  /** The seats of whoever asks. */
  by: number[];
  /** Those that it would take back or play again, each in its game's own form. */
  moves: any[];
  isMine: boolean;
  awaitsMe: boolean;
  isDeclined: boolean;
}

export interface View<Table = any> {
  game: string;
  revision: number;
  seats: Seat[];
  proposals: Proposal[];
  /** The rooms that now hold the games which this one has replaced. They take the same token. */
  earlier: string[];
  /** Why the computer could not move, if it could not. */
  failure: string | null;
  isStored: boolean;
  table: Table;
}

export interface Ticket {
  room: string;
  token: string | null;
}

/** A game on the page. */
export interface Screen {
  element: HTMLElement;
  menu: HTMLElement[];
  show(view: View): void;
  /** Whether it is a record or an exercise, of which a user may open hundreds. */
  isPassing(): boolean;
  nameOf(seat: number): string;
  moveText(move: any): string;
  /** Tells the invitations apart, in a game that can have several. */
  seatName?(seat: number): string;
  close(): void;
}

/** A kind of game. */
export interface Kind {
  Screen: new (connection: import("./connection.js").Connection) => Screen;
  createFirst(): Promise<Ticket>;
  /** A headline and some facts, for the list of games. */
  describe(summary: any): string[];
}

/** A game in that list. Only the person at the server's machine is given its token. */
export interface Entry extends Ticket {
  game: string;
  time: number;
  /** Whether it is still as the file had it. */
  isCopy: boolean;
  summary: any;
}

/** Each text in English and in Chinese. `{name}` stands for a detail. */
export type Words = Record<string, [string, string]>;
