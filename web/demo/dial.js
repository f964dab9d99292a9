// A round pad that stands in for a phone's sensor: its knob shows where gravity points.

/** @type {Partial<Record<string, [number, number]>>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How far the knob goes from the middle, as a share of the dial's width. It matches wall.css. */
const TRAVEL = 0.29;

/**
 * @param {HTMLElement} dial
 * @param {(x: number, y: number) => void} onTilt In units of g, x right and y down.
 */
export function driveDial(dial, onTilt) {
  /** @type {(x: number, y: number) => void} */
  const point = (x, y) => {
    const length = Math.max(1, Math.hypot(x, y));
    dial.style.setProperty('--x', (x / length).toFixed(3));
    dial.style.setProperty('--y', (y / length).toFixed(3));
    onTilt(x / length, y / length);
  };
  /** @type {(event: PointerEvent) => void} */
  const follow = ({ clientX, clientY }) => {
    const { left, top, width } = dial.getBoundingClientRect();
    point(((clientX - left) / width - 0.5) / TRAVEL, ((clientY - top) / width - 0.5) / TRAVEL);
  };

  dial.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    dial.setPointerCapture(event.pointerId);
    follow(event);
  });
  dial.addEventListener('pointermove', (event) => {
    if (dial.hasPointerCapture(event.pointerId)) follow(event);
  });
  dial.addEventListener('keydown', (event) => {
    const toward = ARROWS[event.key];
    if (!toward || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    point(...toward);
  });
}
