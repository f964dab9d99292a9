// Named bytes that outlive the page, and that all tabs share.
//
// The game sets data aside, from `game` to `game.waiting-1` say, and then replaces the original. So the writes to one
// family of names are stored together or not at all, and those that fail go along with the family's next.

import type { Batch, Entry } from './entry.js';
import { LargeStore } from './large.js';
import { dropSmall, readSmall, writeSmall } from './small.js';

const familyOf = (name: string): string => name.replace(/\..*/, '');

export class Shelf {
  readonly #large = new LargeStore();
  readonly #unsaved = new Map<string, Entry>();
  /** The families that will be stored when the running call ends. */
  readonly #due = new Set<string>();
  readonly #onFailure: () => void;

  constructor(onFailure: () => void) {
    this.#onFailure = onFailure;
  }

  open(): Promise<void> {
    return this.#large.open();
  }

  read(name: string): Uint8Array | undefined {
    return this.#latest(name)?.bytes;
  }

  write(name: string, bytes?: Uint8Array): void {
    this.#unsaved.set(name, { time: Math.max(Date.now(), (this.#latest(name)?.time ?? 0) + 1), bytes });
    const family = familyOf(name);
    if (!this.#due.has(family)) queueMicrotask(() => void this.#store(family));
    this.#due.add(family);
  }

  #latest(name: string): Entry | undefined {
    const copies = [this.#unsaved.get(name), readSmall(name), this.#large.read(name)];
    return copies.reduce((one, other) => (other && (!one || other.time > one.time) ? other : one));
  }

  async #store(family: string): Promise<void> {
    this.#due.delete(family);
    // Another tab may have written since one of ours failed.
    const isLatest = ([name, entry]: Batch[number]): boolean => entry === this.#latest(name);
    const batch = [...this.#unsaved].filter(([name]) => familyOf(name) === family).filter(isLatest);
    if (writeSmall(batch)) this.#large.drop(batch);
    else if (await this.#large.write(batch)) dropSmall(batch);
    else {
      this.#onFailure();
      return;
    }
    for (const [name, entry] of batch) if (this.#unsaved.get(name) === entry) this.#unsaved.delete(name);
  }
}
