// The page's controls. The wall itself needs none of this.

import { driveDial } from './dial.js';

/** @typedef {import('../src/index.js').RoundelWall} RoundelWall */

/**
 * @template {HTMLElement} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function find(selector, kind) {
  const element = document.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${selector}.`);
}

await customElements.whenDefined('roundel-wall');
const wall = /** @type {RoundelWall} */ (find('roundel-wall', HTMLElement));
const dial = find('#dial', HTMLElement);
const allow = find('#tilt', HTMLButtonElement);
const pause = find('#pause', HTMLButtonElement);
const shake = find('#shake', HTMLButtonElement);
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
const hasMouse = matchMedia('(pointer: fine)');

/**
 * @param {string} caption
 * @param {string} story
 */
function say(caption, story) {
  find('#caption', HTMLElement).textContent = caption;
  find('#story', HTMLElement).textContent = story;
}

function showControls() {
  const [state, still] = [wall.tiltState, reducedMotion.matches];
  const lacksSensor = state === 'denied' || state === 'unavailable' || (state === 'unknown' && hasMouse.matches);
  dial.hidden = still || !lacksSensor;
  allow.hidden = still || state !== 'needs-permission';
  pause.disabled = still;
  pause.textContent = wall.paused ? 'Resume' : 'Pause';
  shake.disabled = still || wall.paused;

  if (still) say('Choose a medal', 'They lie still, as you prefer less motion.');
  else if (state === 'active') say('Tilt your phone', 'Or tap a medal, or let one fly.');
  else if (state === 'denied') say('Drag the dial to tilt', 'The browser keeps its sensors to itself.');
  else if (lacksSensor) say('Drag the dial to tilt', 'Or choose a medal, or let one fly.');
}

for (const medal of wall.querySelectorAll('button')) {
  medal.addEventListener('click', () => say(medal.querySelector('img')?.alt ?? '', medal.dataset.story ?? ''));
}
allow.addEventListener('click', () => void wall.requestTilt());
shake.addEventListener('click', () => wall.shake());
pause.addEventListener('click', () => {
  wall.paused = !wall.paused;
  showControls();
});
wall.addEventListener('roundel-tilt', showControls);
reducedMotion.addEventListener('change', showControls);
driveDial(dial, (x, y) => wall.setTilt(x, y));
showControls();
