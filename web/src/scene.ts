// A wall while it is in a page: its observers and its frames.

import { readNumber, warnOnce } from './attributes.js';
import { type Call, Engine, type Module } from './engine.js';
import { emit } from './events.js';
import { Medals } from './medals.js';
import { followPointers } from './pointers.js';
import { cornerRadius } from './shadow.js';

export class Scene {
  readonly #wall: HTMLElement;
  readonly #box: HTMLSlotElement;
  readonly #engine: Engine;
  readonly #medals: Medals;
  readonly #releaseAll: () => void;
  readonly #life = new AbortController();
  readonly #sizes = new ResizeObserver((entries) => this.#measure(entries));
  readonly #view = new IntersectionObserver((entries) => {
    this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
    this.#schedule();
  });
  #size: [number, number] = [0, 0];
  #onScreen = false;
  #paused = false;
  #reducedMotion = false;
  #movedSinceRest = false;
  #frame = 0;
  #lastFrameTime: number | undefined;

  constructor(wall: HTMLElement, box: HTMLSlotElement, module: Module) {
    const { signal } = this.#life;
    this.#wall = wall;
    this.#box = box;
    this.#engine = new Engine(module, readNumber(wall, 'seed'));
    this.#medals = new Medals(this.#engine, this.#sizes);
    const medalOf = (target: EventTarget): number | undefined =>
      this.#isLively ? this.#medals.idOf(target) : undefined;
    this.#releaseAll = followPointers(box, medalOf, (call) => this.send(call), signal);

    const followChildren = (): void => {
      this.#medals.setChildren(box.assignedElements({ flatten: true }));
      this.#sync();
    };
    box.addEventListener('slotchange', followChildren, { signal });
    box.addEventListener(
      'transitionend',
      ({ target }) => {
        if (target === box) this.#measure([]);
      },
      { signal },
    );
    document.addEventListener('visibilitychange', () => this.#schedule(), { signal });
    box.classList.add('live');
    this.#sizes.observe(box);
    this.#view.observe(wall);
    followChildren();
  }

  close(): void {
    this.#releaseAll();
    this.#life.abort();
    this.#medals.setChildren([]);
    this.#sizes.disconnect();
    this.#view.disconnect();
    this.#box.className = '';
    this.#engine.call('free');
    this.#schedule();
  }

  setMode(paused: boolean, reducedMotion: boolean): void {
    this.#paused = paused;
    this.#reducedMotion = reducedMotion;
    if (!this.#box.classList.toggle('moving', this.#isLively)) this.#releaseAll();
    this.#schedule();
  }

  /** Passes a call to the engine, and starts the frames if it needs them. */
  send(call: Call): void {
    // A shake that nobody could see must not be saved up for later.
    if ((call[0] === 'shake' || call[0] === 'feel_motion') && !(this.#isLively && this.#isSeen)) return;
    this.#engine.call(...call);
    this.#schedule();
  }

  get #isLively(): boolean {
    return !this.#paused && !this.#reducedMotion;
  }

  get #isSeen(): boolean {
    return this.#onScreen && !document.hidden && !this.#life.signal.aborted;
  }

  #measure(entries: ResizeObserverEntry[]): void {
    for (const entry of entries) {
      if (entry.target === this.#box) this.#size = [entry.contentRect.width, entry.contentRect.height];
      else this.#medals.measure(entry);
    }
    this.#engine.call('resize', ...this.#size, cornerRadius(this.#wall, ...this.#size));
    this.#sync();
    // This runs just before the page is painted, so a new medal is never seen out of place.
    this.#step(0);
  }

  #sync(): void {
    // The children of a hidden wall have no size either, but they are still there.
    if (this.#size.every(Boolean) && !this.#medals.sync()) warnOnce(this.#wall, 'hides the medals past its limit.');
    this.#schedule();
  }

  #schedule(): void {
    if (this.#isSeen && !this.#paused && !this.#engine.call('is_at_rest')) {
      this.#frame ||= requestAnimationFrame((time) => {
        const seconds = (time - (this.#lastFrameTime ?? time)) / 1000;
        [this.#frame, this.#lastFrameTime] = [0, time];
        this.#step(seconds);
      });
    } else {
      cancelAnimationFrame(this.#frame);
      [this.#frame, this.#lastFrameTime] = [0, undefined];
    }
  }

  #step(seconds: number): void {
    if (this.#reducedMotion) this.#engine.call('settle');
    else this.#engine.call('advance', seconds);
    const [poses, hits] = this.#engine.read();
    if (this.#medals.draw(poses) && this.#size.every(Boolean)) this.#movedSinceRest = true;
    const cameToRest = this.#movedSinceRest && this.#size.every(Boolean) && this.#engine.call('is_at_rest');
    if (cameToRest) this.#movedSinceRest = false;
    if (!this.#reducedMotion) this.#schedule();
    // Events come last, since a listener may do anything to the wall.
    for (const [medal, other, x, y, speed, strength] of hits) {
      emit(this.#wall, 'roundel-impact', { medals: this.#medals.elementsOf(medal, other), strength, speed, x, y });
    }
    if (cameToRest) emit(this.#wall, 'roundel-rest', null);
  }
}
