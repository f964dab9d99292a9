// All that the module may ask of the browser.

import type { Host, Tell } from './contract.js';
import { download, pickPictures, pickReplay } from './files.js';
import { share } from './share.js';
import type { Shelf } from './storage/shelf.js';
import { tiltWatcher } from './tilt.js';

export function createHost(shelf: Shelf, tell: Tell, fault: AbortSignal): Host {
  const touch = matchMedia('(pointer: coarse)').matches;
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return {
    query: location.search.slice(1),
    languages: [...navigator.languages],
    reducedMotion: matchMedia('(prefers-reduced-motion: reduce)').matches,
    touch,
    entropy: (high >>> 11) * 2 ** 32 + low,
    read: (name) => shelf.read(name),
    write(name, bytes) {
      // A module that has failed is not trusted with the save.
      if (!fault.aborted) shelf.write(name, bytes);
    },
    pickPictures: () => pickPictures(tell),
    pickReplay: () => pickReplay(tell),
    download,
    share: (query) => void share(query, touch, tell),
    watchTilt: tiltWatcher(tell),
    openMedalWall: () => location.assign('wall/'),
    show(title, language) {
      document.title = title;
      document.documentElement.lang = language;
    },
  };
}
