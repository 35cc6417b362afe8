/** Which kernels this engine can run, found without the library, so that the tests notice if it loses one. */

/** (func (export "f") (param f64 f64 f64) (result f64)): f64x2.relaxed_madd of the three, in lane 0. */
const PROBE = Uint8Array.from(
  [
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [1, 8, 1, 0x60, 3, 0x7c, 0x7c, 0x7c, 1, 0x7c],
    [3, 2, 1, 0],
    [7, 5, 1, 1, 0x66, 0, 0],
    [10, 22, 1, 20, 0],
    ...[0, 1, 2].map((parameter) => [0x20, parameter, 0xfd, 0x14]),
    [0xfd, 0x87, 0x02, 0xfd, 0x21, 0, 0x0b],
  ].flat(),
);

/** (1 + 2^-52)(1 - 2^-52) is 1 once it is rounded, so only a fused multiply-add sees that it is less. */
function fuses() {
  if (!WebAssembly.validate(PROBE)) return false;
  const { f } = new WebAssembly.Instance(new WebAssembly.Module(PROBE)).exports;
  return f(1 + 2 ** -52, 1 - 2 ** -52, -1) < 0;
}

/** Both on Node 22 and later, if the processor can fuse. The best comes last. */
export const kernels = fuses() ? ['integer', 'fma'] : ['integer'];
