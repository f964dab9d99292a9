// IndexedDB, for what localStorage cannot take. The game cannot wait for a read, so all of it is mirrored in memory.

import { createStore, delMany, entries, promisifyRequest, type UseStore } from 'idb-keyval';
import { within } from '../patience.js';
import { attempt, type Batch, type Entry, SPACE } from './entry.js';

const OPEN_MS = 3000;
const WRITE_MS = 20_000;

export class LargeStore {
  readonly #mirror = new Map<string, Entry>();
  readonly #otherTabs = attempt(() => new BroadcastChannel(SPACE));
  #database: UseStore | undefined;

  /** Never fails, and never waits long. A database that is late is left alone, since we do not know what it holds. */
  async open(): Promise<void> {
    this.#otherTabs?.addEventListener('message', ({ data }) => this.#learn(data as Batch));
    const database = createStore(SPACE, 'files');
    const reading = attempt(() => entries<string, Entry>(database));
    const stored = reading && (await within(OPEN_MS, reading));
    if (!stored) return;
    this.#database = database;
    this.#learn(stored);
  }

  read(name: string): Entry | undefined {
    return this.#mirror.get(name);
  }

  /** Writes all or nothing, and says which. */
  async write(batch: Batch): Promise<boolean> {
    const writing = this.#database?.('readwrite', async (store) => {
      try {
        for (const [name, entry] of batch) store.put(entry, name);
      } catch (error) {
        store.transaction.abort();
        throw error;
      }
      // Without this the write waits for the page, which may be closing.
      store.transaction.commit();
      await promisifyRequest(store.transaction);
      return true;
    });
    if (!writing || !(await within(WRITE_MS, writing))) return false;
    this.#learn(batch);
    this.#otherTabs?.postMessage(batch);
    return true;
  }

  /** Frees the room of the copies that these replace. */
  drop(batch: Batch): void {
    const names = batch.map(([name]) => name).filter((name) => this.#mirror.delete(name));
    if (names.length > 0 && this.#database) delMany(names, this.#database).catch(() => undefined);
  }

  #learn(batch: Batch): void {
    for (const [name, entry] of batch) if (entry.time > (this.read(name)?.time ?? 0)) this.#mirror.set(name, entry);
  }
}
