// The phone's sensors, and the permission to read them.

import type { Call } from './engine.js';
import type { TiltState } from './events.js';

/** A frame whose policy blocks the sensors is granted permission and then hears nothing. */
const SILENCE_MS = 1500;

interface Guarded {
  requestPermission?: () => Promise<string>;
}

/** An iPad counts `screen.orientation` from landscape, and its sensors do not. */
function screenAngle(): number {
  const { orientation } = window as { orientation?: unknown };
  return typeof orientation === 'number' ? orientation : screen.orientation.angle;
}

export class Sensor {
  state: TiltState = 'unknown';
  readonly #onReading: (call: Call) => void;
  readonly #onState: () => void;
  #listening: AbortController | undefined;
  #waiting: ((state: TiltState) => void)[] = [];
  #timer = 0;

  constructor(onReading: (call: Call) => void, onState: () => void) {
    this.#onReading = onReading;
    this.#onState = onState;
  }

  get isOn(): boolean {
    return this.#listening !== undefined;
  }

  start(): void {
    const { signal } = (this.#listening = new AbortController());
    let last: ['orientation' | 'acceleration', number, number] | undefined;
    let lacksOrientation = false;
    const report = (): void => {
      if (last) this.#onReading([...last, screenAngle()]);
    };
    const accept = (reading: typeof last): void => {
      last = reading;
      report();
      this.#become('active');
    };
    addEventListener(
      'deviceorientation',
      ({ beta, gamma }) => {
        if (beta === null || gamma === null) lacksOrientation = true;
        else accept(['orientation', beta, gamma]);
      },
      { signal },
    );
    addEventListener(
      'devicemotion',
      (event) => {
        const { x, y, z } = event.accelerationIncludingGravity ?? {};
        if (x == null || y == null || z == null) return;
        this.#onReading(['feel_motion', x, y, z]);
        // iOS negates these, but it always has an orientation.
        if (lacksOrientation && last?.[0] !== 'orientation') accept(['acceleration', x, y]);
      },
      { signal },
    );
    addEventListener('orientationchange', report, { signal });
    screen.orientation.addEventListener('change', report, { signal });
    void this.request();
  }

  stop(): void {
    this.#listening?.abort();
    this.#listening = undefined;
    this.#become(this.state);
  }

  /** Asks for permission, which a browser grants only within a click, and waits to see whether readings come. */
  async request(): Promise<TiltState> {
    const kinds = globalThis as Partial<Record<'DeviceOrientationEvent' | 'DeviceMotionEvent', Guarded>>;
    const listening = this.#listening;
    kinds.DeviceMotionEvent?.requestPermission?.().catch(() => undefined);
    const answer = await (kinds.DeviceOrientationEvent?.requestPermission?.().catch(() => 'prompt') ?? 'granted');
    if (!listening || listening !== this.#listening || this.state === 'active') return this.state;
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      clearTimeout(this.#timer);
      if (answer === 'granted') this.#timer = window.setTimeout(() => this.#become('unavailable'), SILENCE_MS);
      else this.#become(answer === 'denied' ? 'denied' : 'needs-permission');
    });
  }

  #become(state: TiltState): void {
    clearTimeout(this.#timer);
    for (const resolve of this.#waiting.splice(0)) resolve(state);
    if (state === this.state) return;
    this.state = state;
    this.#onState();
  }
}
