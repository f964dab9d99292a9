// Starts headless Chromium, and waits on its pages.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';

export function launch(args: string[] = []): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'google-chrome', 'chromium-browser'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = candidates.find(existsSync);
  assert.ok(executablePath, 'these tests need chromium on the PATH');
  return chromium.launch({ executablePath, args });
}

/** Gives the first answer that is truthy. */
export async function poll<Answer>(
  ask: () => Answer | Promise<Answer>,
  wanted = ask.toString(),
): Promise<NonNullable<Answer>> {
  const deadline = Date.now() + 60_000;
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    assert.ok(Date.now() < deadline, `never true: ${wanted}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** Playwright's own waiting polls by frames or by `eval`, and these pages may have neither. */
export async function until<Argument>(
  page: Page,
  holds: (argument: Argument) => boolean,
  argument?: Argument,
): Promise<void> {
  await poll(() => page.evaluate(holds as (argument: unknown) => boolean, argument), holds.toString());
}
