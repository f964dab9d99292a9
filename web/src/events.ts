// What a wall tells its page.

/** `unknown` lasts until the sensor or the browser has answered. */
export type TiltState = 'unknown' | 'needs-permission' | 'active' | 'denied' | 'unavailable';

export interface ImpactDetail {
  /** The two medals that met, or the one that hit a wall. */
  medals: Element[];
  /** From 0 to 1, where 1 is about a fall through the whole wall. */
  strength: number;
  /** How fast they closed, in pixels a second. */
  speed: number;
  /** Where they met, in pixels from the wall's left. */
  x: number;
  /** Where they met, in pixels from the wall's top. */
  y: number;
}

export interface RoundelWallEventMap {
  /** A hit worth a sound. There are at most 15 a second. */
  'roundel-impact': CustomEvent<ImpactDetail>;
  /** The medals have stopped. */
  'roundel-rest': CustomEvent<null>;
  /** `tiltState` has changed. */
  'roundel-tilt': CustomEvent<{ state: TiltState }>;
}

export function emit<Name extends keyof RoundelWallEventMap>(
  wall: Element,
  name: Name,
  detail: RoundelWallEventMap[Name]['detail'],
): void {
  wall.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
}
