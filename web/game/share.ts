// Hands a challenge link to a friend.

import type { Tell } from './contract.js';
import { within } from './patience.js';
import { HOME } from './tab.js';

const COPY_MS = 3000;

/** Whether the share sheet opened, even if the player then closed it. */
async function offerSheet(url: string): Promise<boolean> {
  try {
    await navigator.share({ title: 'Roundel · 合成大西瓜', url });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === 'AbortError';
  }
}

async function copy(link: string): Promise<boolean> {
  await navigator.clipboard.writeText(link);
  return true;
}

export async function share(query: string, prefersSheet: boolean, tell: Tell): Promise<void> {
  const link = new URL(`?${query}`, HOME).href;
  if (prefersSheet && 'share' in navigator && (await offerSheet(link))) return;
  const copied = (await within(COPY_MS, copy(link))) ?? false;
  tell((game) => game.shared(copied, link));
}
