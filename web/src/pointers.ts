// Fingers and the mouse: one grab a pointer. A tap clicks, and a drag does not.

import type { Call } from './engine.js';

/** A pointer that strays this many pixels is dragging. */
const TAP_SLOP = 8;

/** Returns a function that lets go of everything. `medalOf` gives nothing for what may not be grabbed. */
export function followPointers(
  box: HTMLElement,
  medalOf: (target: EventTarget) => number | undefined,
  send: (call: Call) => void,
  signal: AbortSignal,
): () => void {
  const releases = new Map<number, () => void>();
  let dragged = false;

  /** In the wall's own pixels, which differ from the page's under a zoom or a scale. */
  const pointOf = (event: PointerEvent): [number, number] => {
    const { left, top, width, height } = box.getBoundingClientRect();
    return [((event.clientX - left) * box.offsetWidth) / width, ((event.clientY - top) * box.offsetHeight) / height];
  };
  const grabbed = (event: Event): number | undefined =>
    event
      .composedPath()
      .map(medalOf)
      .find((id) => id !== undefined);

  const grab = (down: PointerEvent): void => {
    const [medal, pointer] = [grabbed(down), down.pointerId];
    dragged = false;
    if (medal === undefined || down.button !== 0) return;
    releases.get(pointer)?.();
    const holding = new AbortController();
    let strayed = false;
    const release = (): void => {
      holding.abort();
      releases.delete(pointer);
      send(['release', pointer]);
    };
    const follow = (event: PointerEvent): void => {
      if (event.pointerId !== pointer) return;
      strayed ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > TAP_SLOP;
      if (event.type === 'pointerup') dragged = strayed;
      // A move with no button down follows a release that a menu or a dialog swallowed.
      if (event.type === 'pointermove' && event.buttons) send(['drag', pointer, ...pointOf(event)]);
      else release();
    };
    for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
      addEventListener(type, follow, { capture: true, signal: holding.signal });
    }
    releases.set(pointer, release);
    send(['grab', pointer, medal, ...pointOf(down)]);
    // The innermost target captures, because the click goes to whatever does.
    if (down.isTrusted) (down.composedPath()[0] as Element).setPointerCapture(pointer);
  };

  const options = { capture: true, signal };
  box.addEventListener('pointerdown', grab, options);
  box.addEventListener(
    'dragstart',
    (event) => {
      if (grabbed(event) !== undefined) event.preventDefault();
    },
    options,
  );
  box.addEventListener(
    'click',
    (event) => {
      // A click from the keyboard has no count.
      if (!dragged || event.detail === 0) return;
      event.preventDefault();
      event.stopPropagation();
    },
    options,
  );
  return () => releases.forEach((release) => release());
}
