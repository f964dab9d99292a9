// What both stores hold.

import { HOME } from '../tab.js';

/** Two copies of the game on one host keep apart. */
export const SPACE = `roundel ${HOME.pathname}`;

export interface Entry {
  /** Tells which store has the later copy. */
  time: number;
  /** None once removed. */
  bytes?: Uint8Array;
}

export type Batch = [name: string, entry: Entry][];

/** Even naming a store throws where it is blocked. */
export function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
