// The app's icons, from the game's own watermelon.

import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import upng from 'upng-js';

const FRUIT = '../crates/roundel-art/art/fruit/10-half-watermelon.svg';
/** A palette makes the files a third of the size. */
const COLOURS = 64;

export async function writeIcons(site: string): Promise<void> {
  const fruit = readFileSync(FRUIT, 'utf8');
  writeFileSync(join(site, 'icon.svg'), fruit);
  // A launcher may cut away all but the middle four fifths.
  const padded = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    ${fruit.replace('<svg ', '<svg x="12" y="12" width="76" height="76" ')}</svg>`;
  await initWasm(readFileSync(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));
  for (const side of [192, 512]) {
    const picture = new Resvg(padded, { background: '#17614b', fitTo: { mode: 'width', value: side } }).render();
    const png = upng.encode([new Uint8Array(picture.pixels).buffer], side, side, COLOURS);
    writeFileSync(join(site, `icon-${side}.png`), new Uint8Array(png));
  }
}
