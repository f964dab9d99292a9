// The attributes that hold numbers.

/** Each one's default and its largest value. The smallest is 0. They match `Settings` in roundel-medals. */
export const NUMBERS = {
  gravity: [1, 10],
  bounce: [0.3, 1],
  'wall-bounce': [0.8, 1],
  friction: [0.4, 10],
  seed: [0, 0xffffffff],
} as const;

export type NumberName = keyof typeof NUMBERS;

const warned = new WeakMap<Element, Set<string>>();

export function warnOnce(wall: Element, message: string): void {
  const messages = warned.get(wall) ?? new Set();
  if (!messages.has(message)) console.warn(`<roundel-wall> ${message}`);
  warned.set(wall, messages.add(message));
}

export function readNumber(wall: Element, name: NumberName): number {
  const [fallback, most] = NUMBERS[name];
  const text = wall.getAttribute(name);
  if (text === null) return fallback;
  const [value, whole] = [text.trim() ? Number(text) : NaN, name === 'seed'];
  if (value >= 0 && value <= most && (!whole || Number.isInteger(value))) return value;
  warnOnce(
    wall,
    `${name}="${text}" is not a ${whole ? 'whole ' : ''}number from 0 to ${most}, so ${fallback} is used.`,
  );
  return fallback;
}

export function writeNumber(wall: Element, name: NumberName, value: number | null | undefined): void {
  if (value == null) wall.removeAttribute(name);
  else wall.setAttribute(name, String(value));
}
