// The module's files. Tabs share all but the game.

import type { Host } from '../contract.js';
import type { Shelf } from './shelf.js';
import { Slot } from './slots.js';

export type Files = Pick<Host, 'read' | 'write'>;

export async function openFiles(shelf: Shelf, onFailure: () => void): Promise<Files> {
  shelf.onFailure = onFailure;
  const slot = await Slot.claim(shelf);
  return {
    read: (name) => (name === 'game' ? slot.read() : shelf.read(name)?.bytes),
    write(name, bytes) {
      if (name === 'game') slot.write(bytes);
      else if (bytes) shelf.write(name, bytes);
      else shelf.remove(name);
    },
  };
}
