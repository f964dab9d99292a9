// A static host on this machine, which gzips and revalidates as real ones do.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sha256, SITE } from '../../build/site.js';

export const PATH = '/games/roundel/';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};
const packed = new Map<string, Buffer>();

export class Server {
  /** The folder behind each path. */
  readonly sites = new Map([[PATH, SITE]]);
  /** The paths asked for that no site has. */
  readonly missed: string[] = [];
  origin = '';
  /** Sends a file's gzipped bytes. A test may replace it, to be slow or to fail. */
  send = (_path: string, body: Buffer, response: ServerResponse): void => void response.end(body);

  readonly #http = createServer((request, response) => {
    const path = new URL(request.url ?? '', this.origin).pathname.replace(/\/$/, '/index.html');
    const files = [...this.sites].filter(([at]) => path.startsWith(at));
    const file = files.map(([at, folder]) => join(folder, path.slice(at.length))).find(existsSync);
    if (file === undefined) {
      this.missed.push(path);
      response.writeHead(404).end();
      return;
    }
    const bytes = readFileSync(file);
    const etag = `"${sha256(bytes, 'hex')}"`;
    if (request.headers['if-none-match'] === etag) {
      response.writeHead(304).end();
      return;
    }
    const body = packed.get(etag) ?? gzipSync(bytes, { level: 1 });
    packed.set(etag, body);
    const type = TYPES[extname(file)] ?? 'application/octet-stream';
    response.writeHead(200, { etag, 'cache-control': 'max-age=600', 'content-type': type, 'content-encoding': 'gzip' });
    this.send(path, body, response);
  });

  async start(): Promise<this> {
    await once(this.#http.listen(0, '127.0.0.1'), 'listening');
    this.origin = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.#http.close();
    this.#http.closeAllConnections();
  }
}
