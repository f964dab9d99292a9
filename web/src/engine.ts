// The WebAssembly module of crates/roundel-wall. All walls on a page share one instance.

import { unpack } from './packing.js';

// The build fills these in.
declare const PACKED_MODULE: string;
declare const MODULE_LENGTH: number;

/** What each exported `wall_…` function takes after its handle. */
interface Calls {
  free: [];
  resize: [width: number, height: number, cornerRadius: number];
  configure: [gravity: number, bounce: number, wallBounce: number, friction: number, upright: number];
  add: [diameter: number];
  set_diameter: [medal: number, diameter: number];
  remove: [medal: number];
  tilt: [x: number, y: number];
  orientation: [beta: number, gamma: number, screenAngle: number];
  acceleration: [x: number, y: number, screenAngle: number];
  feel_motion: [x: number, y: number, z: number];
  shake: [strength: number];
  grab: [pointer: number, medal: number, x: number, y: number];
  drag: [pointer: number, x: number, y: number];
  release: [pointer: number];
  advance: [seconds: number];
  settle: [];
  is_at_rest: [];
  snapshot: [];
}

export type Call = { [Name in keyof Calls]: [Name, ...Calls[Name]] }[keyof Calls];
export type Pose = [medal: number, unused: number, x: number, y: number, angle: number, scale: number];
export type Hit = [medal: number, other: number, x: number, y: number, speed: number, strength: number];
export type Module = Record<`wall_${keyof Calls | 'new'}`, (...numbers: number[]) => number> & {
  memory: WebAssembly.Memory;
};

const ROW = 6;
let loading: Promise<Module | undefined> | undefined;

async function instantiate(): Promise<Module | undefined> {
  try {
    const bytes = await unpack(PACKED_MODULE, MODULE_LENGTH);
    return (await WebAssembly.instantiate(bytes)).instance.exports as Module;
  } catch (error) {
    console.warn('<roundel-wall> shows a plain list, because WebAssembly is blocked or too old.', error);
    return undefined;
  }
}

/** The module, or nothing where it cannot run. */
export function loadModule(): Promise<Module | undefined> {
  return (loading ??= instantiate());
}

/** One wall in the module's memory. */
export class Engine {
  readonly #module: Module;
  #handle: number;

  constructor(module: Module, seed: number) {
    this.#module = module;
    this.#handle = module.wall_new(seed);
  }

  /** Does nothing after `free`, since a page's listener may remove the wall at any moment. */
  call(...[name, ...numbers]: Call): number {
    const result = this.#handle && this.#module[`wall_${name}`](this.#handle, ...numbers);
    if (name === 'free') this.#handle = 0;
    return result;
  }

  read(): [Pose[], Hit[]] {
    const address = this.call('snapshot');
    const { buffer } = this.#module.memory;
    const [poses = 0, hits = 0] = new Float64Array(buffer, address, 2);
    const rows = Array.from({ length: poses + hits }, (_, row) => [
      ...new Float64Array(buffer, address + 8 * (2 + ROW * row), ROW),
    ]);
    return [rows.slice(0, poses) as Pose[], rows.slice(poses) as Hit[]];
  }
}
