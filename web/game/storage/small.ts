// localStorage: the only store that surely takes a write from a closing page, and that shows another tab's at once.

import { attempt, type Batch, type Entry, SPACE } from './entry.js';

const MOST_BYTES = 400_000;

const keyOf = (name: string): string => `${SPACE} ${name}`;

function encode({ time, bytes }: Entry): string {
  return bytes ? `${time} ${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}` : String(time);
}

export function readSmall(name: string): Entry | undefined {
  return attempt(() => {
    const [time, text] = localStorage.getItem(keyOf(name))?.split(' ') ?? [];
    if (time === undefined) return undefined;
    const bytes = text === undefined ? undefined : Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return { time: Number(time) || 0, bytes };
  });
}

/** Writes all or nothing, and says which. */
export function writeSmall(batch: Batch): boolean {
  if (batch.some(([, { bytes }]) => bytes && bytes.length > MOST_BYTES)) return false;
  const replaced: [key: string, value: string | null][] = [];
  try {
    for (const [name, entry] of batch) {
      const old = localStorage.getItem(keyOf(name));
      localStorage.setItem(keyOf(name), encode(entry));
      replaced.unshift([keyOf(name), old]);
    }
    return true;
  } catch {
    for (const [key, old] of replaced) {
      attempt(() => (old === null ? localStorage.removeItem(key) : localStorage.setItem(key, old)));
    }
    return false;
  }
}

/** Frees the room of copies that are older than these. */
export function dropSmall(batch: Batch): void {
  for (const [name, { time }] of batch) {
    if ((readSmall(name)?.time ?? Infinity) < time) localStorage.removeItem(keyOf(name));
  }
}
