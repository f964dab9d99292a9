// What the game needs of a browser.

/** A module of one function, which takes a 128-bit vector. */
const USES_SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0, 3, 2, 1, 0, 10, 4, 1, 2, 0, 11];

export function whatWasmLacks(): 'noWasm' | 'oldWasm' | undefined {
  if (typeof WebAssembly !== 'object') return 'noWasm';
  return WebAssembly.validate(new Uint8Array(USES_SIMD)) ? undefined : 'oldWasm';
}

/** A context is slow to make, so ask only once the game has failed to start. */
export function hasWebGl(): boolean {
  return ['webgl2', 'webgl'].some((kind) => document.createElement('canvas').getContext(kind) !== null);
}
