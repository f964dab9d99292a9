// Gives each tab a saved game of its own: after a reload the same one, and otherwise the newest that no tab has open.

import { within } from '../patience.js';
import { HOME, recall, remember } from '../tab.js';
import type { Shelf } from './shelf.js';

const PREFIX = 'slot-';
const MOST_SLOTS = 8;
/** After a reload, the old page may hold its lock a little longer. */
const HANDOVER_MS = 2000;

export function newSlot(): string {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/** Holds the slot until the page closes. Where there are no locks, as over plain http, every slot seems free. */
async function lock(name: string, waits = false): Promise<boolean> {
  if (!('locks' in navigator)) return true;
  const late = new AbortController();
  const options = waits ? { signal: late.signal } : { ifAvailable: true };
  const locking = new Promise<boolean>((resolve) => {
    const hold = (held: Lock | null): Promise<unknown> | undefined => {
      resolve(held !== null);
      return held ? new Promise((release) => addEventListener('pagehide', release)) : undefined;
    };
    navigator.locks.request(`roundel ${HOME.pathname} ${name}`, options, hold).catch(() => resolve(true));
  });
  const isOurs = await within(HANDOVER_MS, locking);
  if (isOurs === undefined) late.abort();
  return isOurs ?? !waits;
}

export class Slot {
  readonly #shelf: Shelf;
  #name: string;
  /** When this tab last saw the slot written. Any other time means that another tab has written it. */
  #time: number | undefined;

  private constructor(shelf: Shelf, name: string) {
    this.#shelf = shelf;
    this.#name = name;
    this.#time = shelf.read(name)?.time;
    remember({ slot: name });
  }

  static async claim(shelf: Shelf): Promise<Slot> {
    const own = recall().slot;
    if (own !== undefined && (await lock(own, true))) return new Slot(shelf, own);
    const saved = shelf.names().filter((name) => name.startsWith(PREFIX));
    const times = new Map(saved.map((name) => [name, shelf.read(name)?.time ?? 0]));
    saved.sort((one, other) => (times.get(other) ?? 0) - (times.get(one) ?? 0));
    for (const name of saved.splice(MOST_SLOTS)) shelf.remove(name);
    for (const name of saved) if (await lock(name)) return new Slot(shelf, name);
    const name = newSlot();
    void lock(name);
    return new Slot(shelf, name);
  }

  read(): Uint8Array | undefined {
    return this.#shelf.read(this.#name)?.bytes;
  }

  write(bytes?: Uint8Array): void {
    const time = this.#shelf.read(this.#name)?.time;
    if (time !== undefined && time !== this.#time) {
      this.#name = newSlot();
      void lock(this.#name);
      remember({ slot: this.#name });
    }
    if (bytes) this.#time = this.#shelf.write(this.#name, bytes);
    else this.#shelf.remove(this.#name);
  }
}
