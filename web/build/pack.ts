// The other half of src/packing.ts.

import { code, unpack } from '../src/packing.js';

/** The Base64 text that `unpack` turns back into these bytes. */
export function pack(bytes: Uint8Array): string {
  const packed: number[] = [];
  // A few bits more than the input settle the last of its own.
  const bitAt = (position: number): number => ((bytes[position >> 3] ?? position * 73) >> (7 - (position & 7))) & 1;
  code(
    bytes.length + 16,
    (_, position) => bitAt(position),
    (byte) => packed.push(byte),
  );
  const text = Buffer.from(packed).toString('base64');
  if (!Buffer.from(bytes).equals(unpack(text, bytes.length))) throw new Error('the packed module does not unpack');
  return text;
}
