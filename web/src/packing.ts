// The module travels inside the script, arithmetic-coded: which leaves it smaller than gzip can.
// Each bit is predicted from the few bytes before it. The build's packer uses the same model.

/** Which of the last eight bytes each predictor looks at: a mask of the latest four, and one of the four before. */
const RECENT = Int32Array.of(0, 0xff, 0xffff, 0xffffff, 0xffffffff, 0xff00ff00);
const OLDER = Int32Array.of(0, 0, 0, 0, 0xff, 0);
const PREDICTORS = RECENT.length;
const TABLE_BITS = 23;
const LEARNING_RATE = 0.01;
/** A counter averages over about this many sightings. */
const MEMORY = 7;

/** The model pauses after this many bits, a few milliseconds' work, so that the page stays responsive. */
const SLICE_BITS = 1 << 15;

/** The logistic function from -8 to 8 in 4,096 steps, and its inverse. `Math.exp` differs between browsers. */
function logisticTables(): [chances: Float32Array, logOdds: Float32Array] {
  const [chances, logOdds] = [new Float32Array(4096), new Float32Array(4096)];
  for (let step = 0, odds = 0.000335; step < 4096; step++, odds *= 1.003914) {
    const before = chances[step - 1] ?? 0;
    chances[step] = odds / (1 + odds);
    logOdds.fill(step / 256 - 8, 4096 * before, step < 4095 ? 4096 * (odds / (1 + odds)) + 1 : 4096);
  }
  return [chances, logOdds];
}

/** Codes one bit, given where a range of 32-bit numbers splits: 1 is at or below `split`. */
export type CodeBit = (split: number, position: number) => number;

/**
 * Runs the model over `length` bytes and returns them. `shift` gets each leading byte of the range once it is settled.
 * Only exactly rounded arithmetic is used, so that every browser predicts as the build did.
 */
export function* code(
  length: number,
  codeBit: CodeBit,
  shift: (byte: number) => void,
): Generator<void, Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(length);
  const [chances, logOdds] = logisticTables();
  // Twelve bits of chance, and four that count sightings.
  const counters = new Uint16Array(1 << TABLE_BITS).fill(0x8000);
  // A predictor's weight is one part for its count of sightings, and one for the previous byte.
  const weights = new Float64Array(PREDICTORS * (16 + 256)).fill(0.2);
  const buckets = new Int32Array(PREDICTORS);
  let [low, high, recent, older, partial] = [0, 0xffffffff, 0, 0, 1];
  for (let position = 0; position < 8 * length; position++) {
    if (position % SLICE_BITS === 0) yield;
    // A context's counters for half a byte lie together, in one line of the cache.
    const within = position & 3;
    const offset = (1 << within) | (partial & ((1 << within) - 1));
    const byByte = PREDICTORS * (16 + (recent & 255));
    let sum = 0;
    for (let i = 0; i < PREDICTORS; i++) {
      if (within === 0) {
        const hash =
          Math.imul(recent & (RECENT[i] ?? 0), 0x2f0b4c47) +
          Math.imul(older & (OLDER[i] ?? 0), 0x632be5ab) +
          64 * i +
          partial;
        buckets[i] = (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> (36 - TABLE_BITS)) << 4;
      }
      const counter = counters[(buckets[i] ?? 0) + offset] ?? 0;
      sum +=
        (logOdds[counter >> 4] ?? 0) * ((weights[PREDICTORS * (counter & 15) + i] ?? 0) + (weights[byByte + i] ?? 0));
    }
    const chance = chances[Math.min(Math.max(256 * sum + 2048, 0), 4095) | 0] ?? 0;
    const split = low + Math.floor((high - low) * chance);
    const bit = codeBit(split, position);
    if (bit) high = split;
    else low = split + 1;
    while ((low ^ high) >>> 24 === 0) {
      shift(low >>> 24);
      low = (low << 8) >>> 0;
      high = ((high << 8) | 255) >>> 0;
    }
    for (let i = 0; i < PREDICTORS; i++) {
      const slot = (buckets[i] ?? 0) + offset;
      const counter = counters[slot] ?? 0;
      const own = counter >> 4;
      const seen = counter & 15;
      const change = LEARNING_RATE * (bit - chance) * (logOdds[own] ?? 0);
      weights[PREDICTORS * seen + i] = (weights[PREDICTORS * seen + i] ?? 0) + change / 4;
      weights[byByte + i] = (weights[byByte + i] ?? 0) + change;
      counters[slot] = ((own + (((4095 * bit - own) / (seen + 1.5)) | 0)) << 4) | Math.min(seen + 1, MEMORY);
    }
    partial = 2 * partial + bit;
    if (partial > 255) {
      bytes[position >> 3] = partial;
      older = (older << 8) | (recent >>> 24);
      recent = (recent << 8) | (partial & 255);
      partial = 1;
    }
  }
  return bytes;
}

/** The `length` bytes that were packed into this Base64 text. */
export async function unpack(text: string, length: number): Promise<Uint8Array<ArrayBuffer>> {
  const packed = atob(text);
  let [value, read] = [0, 0];
  const shift = (): void => {
    value = ((value << 8) | packed.charCodeAt(read++)) >>> 0;
  };
  while (read < 4) shift();
  const slices = code(length, (split) => (value <= split ? 1 : 0), shift);
  // A message lets other tasks run, and unlike a timer it is not slowed in a background tab.
  const { port1, port2 } = new MessageChannel();
  for (;;) {
    const slice = slices.next();
    if (slice.done) {
      port1.close();
      return slice.value;
    }
    await new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(0);
    });
  }
}
