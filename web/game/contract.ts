// What the page and the module of crates/roundel-web ask of each other.

/** The page. No call waits; answers go to the `Game`. */
export interface Host {
  /** The challenge, such as `seed=7&rules=suika&board=720x860`, or nothing. */
  readonly query: string;
  readonly languages: string[];
  readonly reducedMotion: boolean;
  readonly touch: boolean;
  /** A random whole number below 2^53. */
  readonly entropy: number;
  read(name: string): Uint8Array | undefined;
  /** Never throws or waits. No bytes removes. The page keeps the array. */
  write(name: string, bytes?: Uint8Array): void;
  pickPictures(): void;
  pickReplay(): void;
  download(name: string, bytes: Uint8Array): void;
  share(query: string): void;
  watchTilt(on: boolean): void;
  openMedalWall(): void;
  show(title: string, language: string): void;
}

export interface Game {
  /** Has effect only within a gesture. */
  unlockSound(): void;
  /** Writes now, and pauses. */
  save(): void;
  storageFailed(): void;
  /** Straight alpha, at most 1,024 pixels a side. */
  addPicture(name: string, width: number, height: number, rgba: Uint8Array): void;
  skipPicture(name: string): void;
  wearPictures(): void;
  openReplay(name: string, bytes: Uint8Array): void;
  shared(copied: boolean, link: string): void;
  /** From -1, left, to 1. */
  tilt(value: number): void;
  tiltUnavailable(): void;
  /** The last frame's buttons, as JSON: `[{label, x, y, width, height}]` in the canvas's CSS pixels. */
  controls(): string;
  notices(): string[];
}

/** Runs an action once the game has started, and never after it has crashed. */
export type Tell = (action: (game: Game) => void) => void;

declare global {
  interface Window {
    /** For tests, which cannot read a canvas. */
    roundel?: Pick<Game, 'controls' | 'notices'>;
  }
}
