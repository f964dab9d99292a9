// The other half of src/packing.ts.

import { code, unpack } from '../src/packing.js';

/** The Base64 text that `unpack` turns back into these bytes. */
export async function pack(bytes: Uint8Array): Promise<string> {
  const packed: number[] = [];
  // A few bits more than the input settle the last of its own.
  const bitAt = (position: number): number => ((bytes[position >> 3] ?? position * 73) >> (7 - (position & 7))) & 1;
  const slices = code(
    bytes.length + 16,
    (_, position) => bitAt(position),
    (byte) => packed.push(byte),
  );
  while (!slices.next().done);
  const text = Buffer.from(packed).toString('base64');
  const unpacked = await unpack(text, bytes.length);
  if (!Buffer.from(bytes).equals(unpacked)) throw new Error('the packed module does not unpack');
  return text;
}
