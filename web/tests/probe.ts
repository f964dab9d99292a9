// Runs in the page before anything else: a simulated clock for frames, and ways to read a wall as a user sees it.

import type { RoundelWall } from '../src/index.js';

export interface Disc {
  x: number;
  y: number;
  radius: number;
}

declare global {
  const probe: typeof tools;
}

const callbacks = new Map<number, FrameRequestCallback>();
const realFrame = requestAnimationFrame.bind(window);
let now = 0;

const tools = {
  /** How many frames have ever been asked for. */
  requests: 0,
  events: [] as { type: string; time: number; detail: unknown }[],
  memory: undefined as WebAssembly.Memory | undefined,
  pending: (): number => callbacks.size,
  wall: (index = 0): RoundelWall => document.querySelectorAll('roundel-wall')[index] as RoundelWall,
  isLive: (wall: Element): boolean => wall.shadowRoot?.querySelector('.live') != null,

  /** Waits for real frames, in which the browser tells its observers. */
  async observed(): Promise<void> {
    for (let count = 0; count < 3; count++) await new Promise(realFrame);
  },

  frame(milliseconds = 1000 / 60): void {
    now += milliseconds;
    const due = [...callbacks.values()];
    callbacks.clear();
    for (const callback of due) callback(now);
  },

  /** Runs frames until none is asked for, and returns the simulated seconds. */
  run(mostSeconds = 30, rate = 60): number {
    let frames = 0;
    for (; callbacks.size > 0 && frames < mostSeconds * rate; frames++) tools.frame(1000 / rate);
    return frames / rate;
  },

  discs(index = 0): Disc[] {
    const wall = tools.wall(index);
    const origin = wall.getBoundingClientRect();
    return [...wall.children].map((child) => {
      const { left, top, width, height } = child.getBoundingClientRect();
      const style = getComputedStyle(child);
      const radius = ((parseFloat(style.width) || 0) * Number(style.scale.replace('none', '1'))) / 2;
      return { x: left + width / 2 - origin.left, y: top + height / 2 - origin.top, radius };
    });
  },

  /** The farthest that any medal pokes out of the wall. */
  protrusion(): number {
    const { width, height } = tools.wall().getBoundingClientRect();
    return Math.max(...tools.discs().map(({ x, y, radius }) => radius - Math.min(x, y, width - x, height - y)));
  },

  overlap(): number {
    const depth = (a: Disc, b: Disc): number => a.radius + b.radius - Math.hypot(a.x - b.x, a.y - b.y);
    return Math.max(...tools.discs().flatMap((a, index, all) => all.slice(0, index).map((b) => depth(a, b))));
  },
};

window.requestAnimationFrame = (callback) => {
  callbacks.set(++tools.requests, callback);
  return tools.requests;
};
window.cancelAnimationFrame = (request) => void callbacks.delete(request);

const instantiate = WebAssembly.instantiate.bind(WebAssembly);
Object.assign(WebAssembly, {
  async instantiate(bytes: BufferSource) {
    const source = await instantiate(bytes);
    tools.memory = source.instance.exports.memory as WebAssembly.Memory;
    return source;
  },
});

for (const type of ['roundel-impact', 'roundel-rest', 'roundel-tilt', 'click', 'deviceorientation', 'devicemotion']) {
  addEventListener(type, (event) => tools.events.push({ type, time: now, detail: (event as CustomEvent).detail }));
}

// The test runner's compiler wraps named functions in `__name`, including those that it sends to the page.
Object.assign(window, { probe: tools, __name: (named: unknown) => named });
