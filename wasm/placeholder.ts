/**
 * What `#wasm/NAME` stands for under tsc and tsx, by the `paths` of tsconfig.json. The wasm build reads a curve's
 * definition, which imports the very module that is still to be built. dist/ and the tests get the real text.
 */
export const integer: string = '';
export const fma: string = '';
