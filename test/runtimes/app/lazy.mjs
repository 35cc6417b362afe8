/** Prints what is asked of WebAssembly and of web streams by importing every entry point, and then by a first power. */
const uses = [];
globalThis.WebAssembly = new Proxy(WebAssembly, {
  get(target, name) {
    uses.push(name);
    return target[name];
  },
});
// Node loads its web streams when one of their globals is read, which takes a tenth of a cold start.
for (const name of ['TextDecoderStream', 'TextEncoderStream', 'ReadableStream']) {
  Object.defineProperty(globalThis, name, { get: () => void uses.push(name) });
}

await import('./imported.mjs');
await import('./required.cjs');
const onImport = uses.splice(0);
(await import('splitpow')).modPow(2, 10, 1019);
console.log(JSON.stringify({ onImport, onFirstCall: uses }));
