// Takes out of the module what only a panic's message needs. A panic still traps; nothing could have printed it.

import binaryen from 'binaryen';

const PANICS =
  /core\d+panicking|std\d+panicking|slice_index_fail|unwrap_failed|expect_failed|assert_failed|panic_on_ord|handle_alloc_error|capacity_overflow|raw_vec\d+handle_error/;

// Binaryen's types lack these.
interface Functions {
  Function: { setBody(reference: number, body: number): void };
}
interface Segments {
  getDataSegmentInfo(segment: number): { offset: number; data: ArrayBuffer };
}

/** Blanks Rust's source locations, which also name folders of the machine that built it. */
function blankLocations(file: Buffer): void {
  const module = binaryen.readBinary(file);
  const { offset, data } = (module as unknown as Segments).getDataSegmentInfo(module.getDataSegment('.rodata'));
  const constants = Buffer.from(data);
  const start = file.indexOf(constants);
  if (start < 0) throw new Error("cannot find the module's constants");
  // A location is four numbers: the address and length of a path, a line and a column.
  for (let at = 0; at + 16 <= constants.length; at += 4) {
    const [path, length] = [constants.readUInt32LE(at) - offset, constants.readUInt32LE(at + 4)];
    if (path >= 0 && /^[^\0]+\.rs\0$/.test(constants.toString('latin1', path, path + length + 1))) {
      file.fill(0, start + at, start + at + 16).fill(0, start + path, start + path + length);
    }
  }
  module.dispose();
}

export function shrink(file: Buffer): Uint8Array {
  blankLocations(file);
  const module = binaryen.readBinary(file);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const reference = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.getFunctionInfo(reference).name))
      (binaryen as unknown as Functions).Function.setBody(reference, module.unreachable());
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  module.optimize();
  module.optimize();
  module.runPasses(['strip-debug', 'strip-producers', 'strip-target-features']);
  if (!module.validate()) throw new Error('the shrunken module is not valid');
  return module.emitBinary();
}
