// Keeps the engine's medals in step with the wall's children, and moves the children to match.

import type { Engine, Pose } from './engine.js';

interface Medal {
  element: Element & Partial<ElementCSSInlineStyle>;
  diameter: number;
  /** The engine's number for it. A child with no size, or past the limit, has none. */
  id?: number;
  drawn?: string;
}

/** The separate properties leave `transform` to the page, for a hover effect, say. */
function place({ element }: Medal, translate = '', rotate = '', scale = ''): void {
  if (element.style) Object.assign(element.style, { translate, rotate, scale });
}

/** A child that moves between walls may join the new one before it leaves the old. */
const owners = new WeakMap<Element, Medals>();

export class Medals {
  readonly #engine: Engine;
  readonly #sizes: ResizeObserver;
  readonly #byElement = new Map<EventTarget, Medal>();
  readonly #byId = new Map<number, Medal>();

  constructor(engine: Engine, sizes: ResizeObserver) {
    this.#engine = engine;
    this.#sizes = sizes;
  }

  idOf(target: EventTarget): number | undefined {
    return this.#byElement.get(target)?.id;
  }

  elementsOf(...ids: number[]): Element[] {
    return ids.flatMap((id) => this.#byId.get(id)?.element ?? []);
  }

  setChildren(children: Element[]): void {
    const present = new Set(children);
    for (const medal of this.#byElement.values()) {
      if (present.delete(medal.element)) continue;
      this.#retire(medal);
      this.#byElement.delete(medal.element);
      this.#sizes.unobserve(medal.element);
      if (owners.get(medal.element) === this && owners.delete(medal.element)) place(medal);
    }
    for (const element of present) {
      owners.set(element, this);
      this.#byElement.set(element, { element, diameter: 0 });
      this.#sizes.observe(element, { box: 'border-box' });
    }
  }

  measure({ target, borderBoxSize: [size] }: ResizeObserverEntry): void {
    const medal = this.#byElement.get(target);
    if (medal && size) medal.diameter = Math.max(size.inlineSize, size.blockSize);
  }

  /** Gives the engine the latest sizes. Returns whether it had room for all. */
  sync(): boolean {
    let fits = true;
    for (const medal of this.#byElement.values()) {
      if (medal.diameter === 0) this.#retire(medal);
      else if (medal.id !== undefined) this.#engine.call('set_diameter', medal.id, medal.diameter);
      else fits = this.#enlist(medal) && fits;
    }
    return fits;
  }

  /** Returns whether anything moved. */
  draw(poses: Pose[]): boolean {
    let moved = false;
    for (const [id, , x, y, angle, scale] of poses) {
      const medal = this.#byId.get(id);
      const translate = `calc(${x.toFixed(2)}px - 50%) calc(${y.toFixed(2)}px - 50%)`;
      const styles = [translate, `${angle.toFixed(3)}rad`, scale === 1 ? '' : scale.toFixed(5)];
      if (!medal || medal.drawn === styles.join()) continue;
      medal.drawn = styles.join();
      place(medal, ...styles);
      moved = true;
    }
    return moved;
  }

  #enlist(medal: Medal): boolean {
    const id = this.#engine.call('add', medal.diameter);
    if (id < 0) place(medal, '', '', '0');
    else this.#byId.set((medal.id = id), medal);
    return id >= 0;
  }

  #retire(medal: Medal): void {
    if (medal.id === undefined) return;
    this.#engine.call('remove', medal.id);
    this.#byId.delete(medal.id);
    medal.id = medal.drawn = undefined;
  }
}
