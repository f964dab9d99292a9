// The wall's own DOM: a slot for the medals, and a button that asks for the sensors.

// The slot's transition exists to fire an event, since nothing else reports a change of border-radius.
const RULES = [
  ':host{display:block;position:relative;height:320px}',
  ':host([hidden]){display:none}',
  '#box{display:flex;flex-wrap:wrap;align-items:center;align-content:start;gap:8px;position:absolute;inset:0;',
  'overflow:auto;border-radius:inherit;transition:border-radius 1ms;isolation:isolate}',
  '#box.live{display:block;overflow:clip;overflow-clip-margin:8px}',
  '.live::slotted(*){position:absolute!important;inset:0 auto auto 0!important;margin:0!important;border-radius:50%}',
  '.moving::slotted(*){touch-action:none;-webkit-user-select:none;user-select:none;-webkit-touch-callout:none;',
  'cursor:grab;will-change:transform}',
  'button{position:absolute;top:12px;left:50%;translate:-50%;padding:.6em 1.2em;font:inherit}',
].join('');

let sheet: CSSStyleSheet | undefined;

export interface Shadow {
  box: HTMLSlotElement;
  button: HTMLButtonElement;
}

/** Uses no markup and no style element, which a strict Content Security Policy would refuse. */
export function createShadow(wall: HTMLElement): Shadow {
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(RULES);
  const box = Object.assign(document.createElement('slot'), { id: 'box' });
  const label = Object.assign(document.createElement('slot'), { name: 'tilt-button', textContent: 'Enable tilt' });
  const button = Object.assign(document.createElement('button'), { hidden: true, type: 'button' });
  button.part.add('tilt-button');
  button.append(label);
  const root = wall.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  root.append(box, button);
  return { box, button };
}

/** The engine has one radius for all corners, so this is the largest. */
export function cornerRadius(wall: Element, width: number, height: number): number {
  const style = getComputedStyle(wall);
  const corners = [
    style.borderTopLeftRadius,
    style.borderTopRightRadius,
    style.borderBottomLeftRadius,
    style.borderBottomRightRadius,
  ];
  const pixels = (text: string): number =>
    (parseFloat(text) || 0) * (text.endsWith('%') ? Math.max(width, height) / 100 : 1);
  const outer = Math.max(...corners.flatMap((corner) => corner.split(' ')).map(pixels));
  return Math.min(Math.max(outer - wall.clientLeft, 0), width, height);
}
