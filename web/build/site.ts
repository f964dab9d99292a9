// The site as a whole: its files, its size, and the service worker that lists them.

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

export const SITE = '../dist';
const WORKER = 'worker.js';

export function sha256(content: string | Uint8Array, encoding: 'base64' | 'hex'): string {
  return createHash('sha256').update(content).digest(encoding);
}

/** As a Content-Security-Policy and a request's `integrity` want it. */
export function integrity(content: string | Uint8Array): string {
  return `sha256-${sha256(content, 'base64')}`;
}

function filesOf(site: string): string[] {
  const paths = readdirSync(site, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll(sep, '/'));
  // Hosts do not serve hidden files.
  return paths.filter((path) => statSync(join(site, path)).isFile() && !/(^|\/)\./.test(path)).sort();
}

/** Each file by itself, at gzip's default level. */
export function gzippedSize(site: string): number {
  return filesOf(site).reduce((sum, path) => sum + gzipSync(readFileSync(join(site, path))).length, 0);
}

export function writeWorker(site: string): void {
  const paths = filesOf(site).filter((path) => path !== WORKER);
  // A page goes by its folder, to which some hosts redirect it.
  const hashes = paths.map((path) => [path.replace(/index\.html$/, ''), integrity(readFileSync(join(site, path)))]);
  const files = JSON.stringify(Object.fromEntries(hashes));
  buildSync({
    entryPoints: ['game/worker/worker.ts'],
    outfile: join(site, WORKER),
    bundle: true,
    minify: true,
    target: 'es2020',
    define: { FILES: files, VERSION: JSON.stringify(sha256(files, 'hex').slice(0, 12)) },
  });
}
