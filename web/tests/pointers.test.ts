// Real mouse, wheel, keyboard and touch input.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertInside, count, disc, near, observed, open, rest, run, type Tab, until, wall } from './harness.js';

const TOUCH = { context: { hasTouch: true } };

async function touch(
  { page, cdp }: Tab,
  type: 'touchStart' | 'touchMove' | 'touchEnd',
  ...points: { x: number; y: number }[]
): Promise<void> {
  await cdp.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(({ x, y }, id) => ({ x, y, id })) });
  await observed(page);
}

async function swipeUp(tab: Tab, { x, y }: { x: number; y: number }): Promise<void> {
  await touch(tab, 'touchStart', { x, y });
  for (const rise of [40, 80, 120]) await touch(tab, 'touchMove', { x, y: y - rise });
  await touch(tab, 'touchEnd');
}

test('no drag or fling takes a medal out of the wall', async () => {
  const { page } = await open(wall(20));
  await rest(page);
  for (const [x, y] of [
    [790, 10],
    [790, 890],
    [0, 890],
    [0, 0],
  ] as const) {
    const from = await disc(page);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(x, y);
    await run(page, 0.05);
    await assertInside(page);
    await page.mouse.up();
    const farthest = await page.evaluate(() =>
      Math.max(...Array.from({ length: 60 }, () => (probe.frame(), probe.protrusion()))),
    );
    assert.ok(farthest < 0.05);
  }
});

test('a medal that is let go in motion flies on, and one that had stopped drops', async () => {
  const { page } = await open(wall(1));
  for (const [holdSeconds, flies] of [
    [0.04, true],
    [1, false],
  ] as const) {
    await rest(page);
    const from = await disc(page);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(from.x, from.y - 120);
    await run(page, holdSeconds);
    await page.mouse.up();
    await run(page, 0.1);
    assert.equal((await disc(page)).y < from.y - 125, flies);
  }
});

test('a click and a tap follow the link, and a drag does not', async () => {
  const { page } = await open(wall(2), TOUCH);
  await rest(page);
  const [first, second] = [await disc(page, 0), await disc(page, 1)];
  await page.mouse.click(first.x, first.y);
  await until(page, () => location.hash === '#0');
  await page.touchscreen.tap(second.x, second.y);
  await until(page, () => location.hash === '#1');

  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  await page.mouse.move(180, 100, { steps: 3 });
  await run(page, 0.5);
  near((await disc(page)).y, 100, 1);
  await page.mouse.up();
  await observed(page);
  assert.equal(await count(page, 'click'), 2);
  assert.equal(await page.evaluate(() => location.hash), '#1');
});

test('the keyboard reaches the medals in DOM order', async () => {
  const { page } = await open(wall(3));
  await rest(page);
  for (const index of [0, 1, 2]) {
    await page.keyboard.press('Tab');
    assert.equal(await page.evaluate(() => document.activeElement?.textContent), String(index));
  }
  await page.keyboard.press('Enter');
  await until(page, () => location.hash === '#2');
});

test('two fingers hold a medal each', async () => {
  const tab = await open(wall(2), TOUCH);
  await rest(tab.page);
  const from = [await disc(tab.page, 0), await disc(tab.page, 1)];
  const to = from.map(({ x }, index) => ({ x, y: 100 + 100 * index }));
  await touch(tab, 'touchStart', ...from);
  await touch(tab, 'touchMove', ...to);
  await run(tab.page, 1);
  for (const [index, { y }] of to.entries()) near((await disc(tab.page, index)).y, y, 1);
  await touch(tab, 'touchEnd');
  await rest(tab.page);
});

test('a release outside the wall ends the grab', async () => {
  const { page } = await open(wall(1));
  await rest(page);
  const from = await disc(page);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(700, 50);
  await run(page, 0.5);
  near((await disc(page)).x, 336, 1);
  await page.mouse.up();
  await page.mouse.move(100, 100);
  await rest(page);
  near((await disc(page)).y, 376, 0.1);
});

test('the wheel scrolls the page over a medal', async () => {
  const { page } = await open(wall(5));
  await rest(page);
  const { x, y } = await disc(page);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 100);
  await until(page, () => scrollY > 0);
});

test('a finger scrolls the page in a gap, and not on a medal', async () => {
  const tab = await open(wall(1), TOUCH);
  await rest(tab.page);
  await swipeUp(tab, await disc(tab.page));
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
  await rest(tab.page);
  await swipeUp(tab, { x: 180, y: 200 });
  await until(tab.page, () => scrollY > 0);
});

test('a page can let fingers scroll on the medals too', async () => {
  const tab = await open(`<style>a{touch-action:pan-y}</style>${wall(1)}`, TOUCH);
  await rest(tab.page);
  await swipeUp(tab, await disc(tab.page));
  await until(tab.page, () => scrollY > 0);
  await rest(tab.page);
});
