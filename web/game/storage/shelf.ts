// Named bytes that outlive the page. Small ones go to localStorage, the only store that surely takes a write from a
// closing page and that shows another tab's at once. IndexedDB takes the rest.

import { createStore, del, entries, promisifyRequest, type UseStore } from 'idb-keyval';
import { within } from '../patience.js';
import { HOME } from '../tab.js';

/** Two copies of the game on one host keep apart. */
const PREFIX = `roundel ${HOME.pathname} `;
const MOST_SMALL_BYTES = 400_000;
const OPEN_MS = 3000;
const WRITE_MS = 20_000;

export interface Entry {
  /** Tells which store has the later copy. */
  time: number;
  bytes: Uint8Array;
}

/** Even naming `localStorage` throws where it is blocked. */
function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function readSmall(name: string): Entry | undefined {
  return attempt(() => {
    const [time, text] = localStorage.getItem(PREFIX + name)?.split(' ') ?? [];
    if (text === undefined) return undefined;
    return { time: Number(time) || 0, bytes: Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)) };
  });
}

function writeSmall(name: string, { time, bytes }: Entry): true | undefined {
  if (bytes.length > MOST_SMALL_BYTES) return undefined;
  return attempt(() => {
    const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    localStorage.setItem(PREFIX + name, `${time} ${text}`);
    return true;
  });
}

function removeSmall(name: string): void {
  attempt(() => localStorage.removeItem(PREFIX + name));
}

export class Shelf {
  onFailure = (): void => undefined;
  readonly #database: UseStore | undefined;
  /** What the database holds, or would if it worked. */
  readonly #large: Map<string, Entry>;

  private constructor(database: UseStore | undefined, large: [string, Entry][]) {
    this.#database = database;
    this.#large = new Map(large);
  }

  /** Never fails, and never waits long. */
  static async open(): Promise<Shelf> {
    const database = attempt(() => createStore(PREFIX.trim(), 'files'));
    const reading = database && attempt(() => entries<string, Entry>(database));
    const large = reading && (await within(OPEN_MS, reading));
    return new Shelf(large && database, large ?? []);
  }

  names(): string[] {
    const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...keys.map((key) => key.slice(PREFIX.length)), ...this.#large.keys()])];
  }

  read(name: string): Entry | undefined {
    const [small, large] = [readSmall(name), this.#large.get(name)];
    return small && (!large || small.time >= large.time) ? small : large;
  }

  /** Returns the entry's time. */
  write(name: string, bytes: Uint8Array): number {
    // The bytes may be a view of the module's memory.
    const entry = { time: Math.max(Date.now(), (this.read(name)?.time ?? 0) + 1), bytes: bytes.slice() };
    if (writeSmall(name, entry)) this.#removeLarge(name);
    else void this.#writeLarge(name, entry);
    return entry.time;
  }

  remove(name: string): void {
    removeSmall(name);
    this.#removeLarge(name);
  }

  async #writeLarge(name: string, entry: Entry): Promise<void> {
    this.#large.set(name, entry);
    const writing = this.#database?.('readwrite', async (store) => {
      store.put(entry, name);
      // Without this the write waits for the page, which may be closing.
      store.transaction.commit();
      await promisifyRequest(store.transaction);
      return true;
    });
    if (!(await (writing && within(WRITE_MS, writing)))) this.onFailure();
    else if ((readSmall(name)?.time ?? Infinity) < entry.time) removeSmall(name);
  }

  #removeLarge(name: string): void {
    if (this.#large.delete(name) && this.#database) del(name, this.#database).catch(() => this.onFailure());
  }
}
