// The download, and the packed package as an app installs it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { assertInside, BUNDLE, discs, near, open, rest, STRICT_POLICY, until, wall } from './harness.js';

test('the single file is at most 46 kB gzipped', () => {
  const size = gzipSync(readFileSync(BUNDLE)).length;
  assert.ok(size <= 46_000, `it is ${size} bytes`);
});

test('the packed package imports under Node, and runs in a Vite and React app under a strict policy', async (context) => {
  const app = mkdtempSync(join(tmpdir(), 'roundel-app-'));
  context.after(() => rmSync(app, { recursive: true }));
  const inApp = (program: string, ...words: string[]): string =>
    execFileSync(program, words, { cwd: app, encoding: 'utf8' });
  cpSync('tests/app', app, { recursive: true });
  writeFileSync(join(app, 'package.json'), '{ "private": true, "type": "module" }');
  const archive = inApp('npm', 'pack', '--silent', '--ignore-scripts', resolve('.')).trim();
  inApp('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${archive}`);
  // The app's other packages are the locked ones, so that the test needs no network.
  mkdirSync(join(app, 'node_modules/@types'));
  for (const name of ['react', 'react-dom', '@types/react', '@types/react-dom']) {
    symlinkSync(resolve('node_modules', name), join(app, 'node_modules', name), 'junction');
  }

  assert.equal(
    inApp('node', '--input-type=module', '-e', "console.log(typeof (await import('roundel-wall')).RoundelWall)"),
    'function\n',
  );
  inApp('node', resolve('node_modules/typescript/bin/tsc'));
  inApp('node', resolve('node_modules/vite/bin/vite.js'), 'build');

  const { page, warnings } = await open('', {
    site: join(app, 'dist'),
    headers: { 'content-security-policy': STRICT_POLICY },
  });
  await rest(page);
  // The app adds a medal when it hears of the first rest.
  await until(page, () => probe.wall().children.length === 4);
  await rest(page);
  await assertInside(page);
  assert.ok((await discs(page)).every(({ y }) => y > 200));
  near(await page.evaluate(() => probe.wall().wallBounce), 0.5, 0);
  assert.deepEqual(warnings, []);
});

for (const [lack, options] of Object.entries({
  JavaScript: { context: { javaScriptEnabled: false } },
  WebAssembly: { headers: { 'content-security-policy': "default-src 'self'" } },
})) {
  test(`without ${lack} the children are a plain list`, async () => {
    const { page, warnings } = await open(wall(5), { ...options, plain: true });
    while (lack === 'WebAssembly' && !warnings.some((warning) => warning.includes('plain list')))
      await page.waitForEvent('console');
    const boxes = await Promise.all((await page.getByRole('link').all()).map((link) => link.boundingBox()));
    const places = boxes.map((box) => (box?.x ?? NaN) + (box?.y ?? NaN));
    assert.equal(places.length, 5);
    assert.ok(places.every((place, index) => place >= (places[index - 1] ?? -48) + 48));
  });
}

test('the demo page shows its medals at rest, with no warning', async () => {
  const { page, warnings } = await open('', { site: '../dist/wall' });
  await rest(page);
  await assertInside(page);
  assert.ok((await discs(page)).length >= 12);
  assert.deepEqual(warnings, []);
});
