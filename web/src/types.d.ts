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
}

export interface Proposal {
  id: number;
  type: string;
  isMine: boolean;
  awaitsMe: boolean;
  isDeclined: boolean;
}

export interface View<Table = any> {
  game: string;
  revision: number;
  seats: Seat[];
  proposal: Proposal | null;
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
  /** A line by which to know the game among the recent ones. */
  label(): string;
  /** Tells the invitations apart, in a game that can have several. */
  seatName?(seat: number): string;
  close(): void;
}

/** Each text in English and in Chinese. `{name}` stands for a detail. */
export type Words = Record<string, [string, string]>;
