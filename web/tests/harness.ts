// Opens pages that hold a wall in headless Chromium. Nothing is fetched: every request is answered here.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import { buildSync } from 'esbuild';
import type { Browser, BrowserContextOptions, CDPSession, Page } from 'playwright-core';
import { launch, until } from './chromium.js';
import type { Disc } from './probe.js';

export { until };

export const BUNDLE = 'dist/roundel-wall.js';
export const STRICT_POLICY = "default-src 'self' 'wasm-unsafe-eval'";
const ORIGIN = 'https://localhost';
const STYLE =
  'body{margin:0;height:3000px}roundel-wall{width:360px;height:400px}roundel-wall>*{display:block;width:48px;height:48px}';
const PROBE = buildSync({ entryPoints: ['tests/probe.ts'], bundle: true, write: false }).outputFiles[0]?.text ?? '';

let launching: Promise<Browser> | undefined;
const errors: string[] = [];

afterEach(async () => {
  for (const context of (await launching)?.contexts() ?? []) await context.close();
  assert.deepEqual(errors.splice(0), []);
});
after(async () => (await launching)?.close());

export function wall(count: number, attributes = ''): string {
  const medals = Array.from({ length: count }, (_, index) => `<a href="#${index}">${index}</a>`);
  return `<roundel-wall ${attributes}>${medals.join('')}</roundel-wall>`;
}

export interface Tab {
  page: Page;
  cdp: CDPSession;
  warnings: string[];
}

interface Options {
  context?: BrowserContextOptions;
  headers?: Record<string, string>;
  /** Serves this folder in place of the body. */
  site?: string;
  /** For a page whose wall is not expected to start. */
  plain?: boolean;
  prepare?: (tab: Tab) => Promise<unknown>;
}

export async function open(body: string, { context, headers, site, plain, prepare }: Options = {}): Promise<Tab> {
  const browser = await (launching ??= launch());
  const page = await browser.newPage({ viewport: { width: 800, height: 900 }, ...context });
  const tab: Tab = { page, cdp: await page.context().newCDPSession(page), warnings: [] };
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (['warning', 'error'].includes(message.type())) tab.warnings.push(message.text());
  });
  await page.route('**/*', (route) => {
    const path = new URL(route.request().url()).pathname;
    if (path === '/favicon.ico') return route.fulfill({ status: 204 });
    if (site) return route.fulfill({ headers, path: join(site, path === '/' ? 'index.html' : path) });
    if (path === '/wall.js') return route.fulfill({ contentType: 'text/javascript', body: readFileSync(BUNDLE) });
    if (path === '/page.css') return route.fulfill({ contentType: 'text/css', body: STYLE });
    const head =
      '<!doctype html><meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/page.css">';
    return route.fulfill({
      headers,
      contentType: 'text/html',
      body: `${head}<script type="module" src="/wall.js"></script>${body}`,
    });
  });
  await page.addInitScript(PROBE);
  await prepare?.(tab);
  await page.goto(ORIGIN);
  if (plain) return tab;
  await until(page, () => document.querySelector('roundel-wall') !== null && probe.isLive(probe.wall()));
  await observed(page);
  return tab;
}

export const observed = (page: Page): Promise<void> => page.evaluate(() => probe.observed());
export const discs = (page: Page, index = 0): Promise<Disc[]> => page.evaluate((index) => probe.discs(index), index);
export const run = (page: Page, seconds: number): Promise<number> =>
  page.evaluate((seconds) => probe.run(seconds), seconds);

export async function disc(page: Page, index = 0): Promise<Disc> {
  const found = (await discs(page))[index];
  assert.ok(found);
  return found;
}

/** Runs until the wall asks for no frame, and returns the simulated seconds. */
export async function rest(page: Page): Promise<number> {
  await observed(page);
  const seconds = await run(page, 30);
  assert.ok(seconds < 30, 'the wall never came to rest');
  return seconds;
}

export function count(page: Page, type: string): Promise<number> {
  return page.evaluate((type) => probe.events.filter((event) => event.type === type).length, type);
}

export function near(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export async function assertInside(page: Page): Promise<void> {
  const protrusion = await page.evaluate(() => probe.protrusion());
  assert.ok(protrusion < 0.05, `a medal pokes out by ${protrusion} px`);
}

export async function restyle(page: Page, style: string): Promise<void> {
  await page.evaluate((style) => void (probe.wall().style.cssText = style), style);
  await observed(page);
}
