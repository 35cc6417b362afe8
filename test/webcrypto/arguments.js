/**
 * Right and wrong arguments for the differential tests. Each variant is a function, since each side needs a value of its
 * own. A getter writes to `log`, so the two sides' readings can be compared.
 */

/** Copies the object, with a getter for each member. */
export function watched(object, log, onRead = () => {}) {
  const copy = {};
  for (const [name, value] of Object.entries(object)) {
    const get = () => {
      log.push(name);
      onRead();
      return value;
    };
    Object.defineProperty(copy, name, { get, enumerable: true });
  }
  return copy;
}

export function revoked() {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  return proxy;
}

const fail = () => {
  throw new RangeError('from a getter');
};

/** Spellings that splitpow must take on. */
export const PLAIN_ALGORITHMS = {
  'as it is': (usual) => ({ ...usual }),
  'in lower case': ({ name, hash }) => ({ name: name.toLowerCase(), hash: hash?.toLowerCase() }),
  'in upper case': (usual) => ({ ...usual, name: usual.name.toUpperCase() }),
  'with an object for its hash': (usual) => ({ ...usual, hash: { name: usual.hash } }),
  'with more members': (usual) => ({ ...usual, saltLength: 'x' }),
  'frozen, with no prototype': (usual) => Object.freeze({ __proto__: null, ...usual }),
};

export const ODD_ALGORITHMS = {
  'a string': ({ name }) => name,
  'a String': ({ name }) => new String(name),
  'with getters': (usual, log) => watched(usual, log),
  'with a getter in its hash': (usual, log) => ({ ...usual, hash: watched({ name: usual.hash }, log) }),
  'with getters that change the data': (usual, log, data) => watched(usual, log, () => data[0]++),
  'with a getter that throws': (usual) => Object.defineProperty({ ...usual }, 'name', { get: fail }),
  inherited: (usual) => Object.create(usual),
  'a function': (usual) => Object.defineProperties(() => {}, Object.getOwnPropertyDescriptors(usual)),
  'a Proxy with another hash': (usual) =>
    new Proxy(usual, { get: (_, name) => (name === 'hash' ? 'SHA-1' : usual[name]) }),
  'a revoked Proxy': revoked,
  'named by toString': (usual, log) => ({ ...usual, name: { toString: () => log.push('toString') && usual.name } }),
  'named with a space': (usual) => ({ ...usual, name: `${usual.name} ` }),
  'named with a long s': (usual) => ({ ...usual, name: 'ECDſA' }),
  ...Object.fromEntries(
    ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA-224', 'sha256', 'SHA3-256', 'MD5', '', null, undefined, {}].map(
      (hash) => [`with the hash ${JSON.stringify(hash)}`, (usual) => ({ ...usual, hash })],
    ),
  ),
  ...Object.fromEntries(
    ['ECDSA', 'Ed25519', 'EdDSA', 'ECDH', 'HMAC', 'RSA-PSS', 7, undefined].map((name) => [
      `named ${name}`,
      (usual) => ({ hash: 'SHA-256', ...usual, name }),
    ]),
  ),
  null: () => null,
  undefined: () => undefined,
  'a symbol': () => Symbol.iterator,
};

function within(buffer, bytes, offset = 0) {
  const view = new Uint8Array(buffer, offset, bytes.length);
  view.set(bytes);
  return view;
}

function detached(bytes, viewOf) {
  const { buffer } = bytes.slice();
  const view = viewOf(buffer);
  structuredClone(buffer, { transfer: [buffer] });
  return view;
}

const resizable = (bytes) => within(new ArrayBuffer(bytes.length, { maxByteLength: bytes.length + 8 }), bytes);
const padded = (bytes) => within(new ArrayBuffer(bytes.length + 16), bytes, 8);

/** Forms that splitpow must take on. The bytes have an even length. */
export const PLAIN_BYTES = {
  'a Uint8Array': (bytes) => bytes,
  'an ArrayBuffer': (bytes) => bytes.buffer,
  'part of a buffer': padded,
  'a DataView': (bytes) => new DataView(padded(bytes).buffer, 8, bytes.length),
  'an Int16Array': (bytes) => new Int16Array(padded(bytes).buffer, 8, bytes.length >> 1),
};

export const ODD_BYTES = {
  'a view that lies': (bytes) =>
    Object.defineProperties(padded(bytes), {
      byteLength: { value: 1 },
      byteOffset: { value: 0 },
      length: { value: 1 },
    }),
  'a Float64Array': (bytes) => new Float64Array(bytes.buffer, 0, bytes.length >> 3),
  'a byte short': (bytes) => bytes.subarray(1),
  'with a byte more': (bytes) => Uint8Array.of(...bytes, 0),
  'with a bit flipped': (bytes) => bytes.map((byte, i) => (i === 5 ? byte ^ 1 : byte)),
  zeros: (bytes) => new Uint8Array(bytes.length),
  empty: () => new Uint8Array(),
  resizable,
  shrunk(bytes) {
    const view = resizable(bytes);
    view.buffer.resize(0);
    return view;
  },
  'a detached buffer': (bytes) => detached(bytes, (buffer) => buffer),
  'a detached view': (bytes) => detached(bytes, (buffer) => new Uint8Array(buffer)),
  'a detached DataView': (bytes) => detached(bytes, (buffer) => new DataView(buffer)),
  // A page that is not isolated has no SharedArrayBuffer, except this way.
  'a shared view': (bytes) => within(sharedBuffer(), bytes),
  'a shared buffer': () => sharedBuffer(),
  'a look-alike': (bytes) => ({ buffer: bytes.buffer, byteOffset: 0, byteLength: bytes.length }),
  'an array': (bytes) => [...bytes],
  'a string': () => 'text',
  'a number': () => 64,
  undefined: () => undefined,
};

const sharedBuffer = () => new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer;
