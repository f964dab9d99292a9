// The browser's events that a running game must hear of, and those that it must be spared.

import type { Game } from './contract.js';
import { canvas, mirrorNotices } from './cover.js';

const MIRROR_MS = 500;
/** Browsers differ in which of these may start sound. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown'];
/** The long-press menu, and the pinch that Safari allows whatever the styles say. */
const STRAYS = ['contextmenu', 'gesturestart'];

export function attend(game: Game, signal: AbortSignal): void {
  const listen = (type: string, listener: (event: Event) => void): void =>
    addEventListener(type, listener, { signal, capture: true });

  for (const type of GESTURES) listen(type, () => game.unlockSound());
  for (const type of STRAYS) listen(type, (event) => event.preventDefault());
  listen('pagehide', () => game.save());
  listen('visibilitychange', () => {
    if (document.hidden) game.save();
  });
  const takeKeys = (): void => {
    if (document.activeElement === document.body) canvas.focus();
  };
  addEventListener('focus', takeKeys, { signal });

  const timer = setInterval(() => {
    if (!document.hidden) mirrorNotices(game.notices());
  }, MIRROR_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
}
