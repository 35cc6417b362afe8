// A viem account that signs with splitpow, and the addresses of many signers recovered in one call. viem's own account
// checks every result. splitpow is not audited, so do not give it a key that guards funds.
import assert from 'node:assert/strict';
import { createSigner, exportKey, recoverPublicKeys } from 'splitpow/secp256k1';
import {
  bytesToHex,
  hashMessage,
  hashTypedData,
  hexToBytes,
  isHex,
  keccak256,
  parseSignature,
  parseTransaction,
  recoverMessageAddress,
  serializeTransaction,
} from 'viem';
import { generatePrivateKey, privateKeyToAccount, publicKeyToAddress, toAccount } from 'viem/accounts';
import { hashAuthorization } from 'viem/utils';

// Ethereum's last byte, v, is the recovery byte plus 27.
const V_OFFSET = 27;

const addressOf = (key) => publicKeyToAddress(bytesToHex(exportKey(key, 'raw')));

/** viem's hexToBytes would pad a value that has lost a digit, and quote a malformed key in its error. */
function bytes32(hex) {
  if (!isHex(hex) || hex.length !== 66) throw new TypeError('expected 0x and 64 hex digits');
  return hexToBytes(hex);
}

/** Serves wherever the result of viem's privateKeyToAccount does. */
function splitpowAccount(privateKey, { nonceManager } = {}) {
  // On this curve s is low by default, as Ethereum demands of a transaction.
  const signer = createSigner({ d: bytes32(privateKey) }, { dsaEncoding: 'recoverable', deterministic: true });
  function sign(hash) {
    const signature = signer.signDigest(bytes32(hash));
    signature[64] += V_OFFSET;
    return bytesToHex(signature);
  }
  return toAccount({
    address: addressOf(signer.publicKey),
    nonceManager,
    sign: async ({ hash }) => sign(hash),
    signMessage: async ({ message }) => sign(hashMessage(message)),
    signTypedData: async (typedData) => sign(hashTypedData(typedData)),
    async signTransaction(transaction, { serializer = serializeTransaction } = {}) {
      // What is signed has neither an earlier signature nor the sidecars of its blobs.
      const { r, s, v, yParity, ...unsigned } = transaction;
      if (unsigned.type === 'eip4844' || unsigned.blobs || unsigned.sidecars) unsigned.sidecars = false;
      // parseSignature gives both v and yParity, and the serializer takes the one that the type of transaction needs.
      return serializer(transaction, parseSignature(sign(keccak256(await serializer(unsigned)))));
    },
    async signAuthorization({ contractAddress, address, chainId, nonce }) {
      const authorization = { address: contractAddress ?? address, chainId, nonce };
      return { ...authorization, ...parseSignature(sign(hashAuthorization(authorization))) };
    },
  });
}

/** Gives r, s and the recovery byte. Like viem, it takes a v of 0, 1, 27 or 28. Otherwise it gives no bytes, which recover no key. */
function recoverable(signature) {
  if (!isHex(signature) || !/^.{130}(00|01|1b|1c)$/i.test(signature)) return new Uint8Array();
  const bytes = hexToBytes(signature);
  bytes[64] %= V_OFFSET;
  return bytes;
}

/** For each message, the signer's address, or null if no key has this signature. */
function recoverMessageAddresses(signed) {
  const pairs = signed.map(({ message, signature }) => [hashMessage(message, 'bytes'), recoverable(signature)]);
  return recoverPublicKeys(pairs).map((key) => key && addressOf(key));
}

// The glue ends here, and the rest tries it out.
const privateKey = generatePrivateKey();
const [ours, theirs] = [splitpowAccount(privateKey), privateKeyToAccount(privateKey)];
assert.equal(ours.address, theirs.address);

const to = `0x${'11'.repeat(20)}`;
const payment = { to, value: 10n ** 18n, nonce: 7, gas: 21_000n };
const modern = { ...payment, chainId: 1, maxFeePerGas: 30n, maxPriorityFeePerGas: 2n };
const delegation = { address: to, chainId: 1, nonce: 8 };
const sidecar = { blob: '0x01', commitment: '0x02', proof: '0x03' };
const letter = {
  domain: { name: 'Post', chainId: 1 },
  types: { Letter: [{ name: 'to', type: 'address' }] },
  primaryType: 'Letter',
  message: { to },
};
const CALLS = {
  sign: [{ hash: keccak256('0x') }, { hash: `0x${'ff'.repeat(32)}` }],
  signMessage: ['Meet me at noon.', 'Grüße', '', { raw: '0x00ff' }].map((message) => ({ message })),
  signTypedData: [letter],
  signAuthorization: [delegation, { contractAddress: to, chainId: 0, nonce: 0 }],
  signTransaction: [
    { ...payment, gasPrice: 30n },
    { ...payment, gasPrice: 30n, chainId: 137 },
    { ...payment, gasPrice: 30n, chainId: 1, accessList: [{ address: to, storageKeys: [] }] },
    modern,
    { ...modern, blobVersionedHashes: [`0x01${'00'.repeat(31)}`], maxFeePerBlobGas: 1n, sidecars: [sidecar] },
    { ...modern, authorizationList: [await theirs.signAuthorization(delegation)] },
    { ...parseTransaction(await theirs.signTransaction(modern)), nonce: 9 },
  ],
};
for (const [method, inputs] of Object.entries(CALLS)) {
  for (const input of inputs) assert.deepEqual(await ours[method](input), await theirs[method](input));
  console.log(`${method}: ${inputs.length} of ${inputs.length} the same as viem's`);
}

for (const open of [splitpowAccount, privateKeyToAccount]) {
  for (const bad of [privateKey.slice(0, -1), `0x${'00'.repeat(32)}`, `0x${'ff'.repeat(32)}`])
    assert.throws(() => open(bad));
  await assert.rejects(open(privateKey).sign({ hash: keccak256('0x').slice(0, -1) }));
  await assert.rejects(open(privateKey).signTransaction({ ...modern, to: '0x11' }));
  await assert.rejects(open(privateKey).signTypedData({ ...letter, primaryType: 'Parcel' }));
}

const message = 'Meet me at noon.';
const signature = await ours.signMessage({ message });
const signed = [
  { message, signature },
  { message: 'Meet me at one.', signature },
  ...['00', '01', '02', '1b', '1C', '1d', '25', '36', ''].map((v) => ({
    message,
    signature: signature.slice(0, -2) + v,
  })),
  ...[`0x${'00'.repeat(64)}1b`, 'not hex', null].map((signature) => ({ message, signature })),
];
const addresses = recoverMessageAddresses(signed);
assert.deepEqual(addresses, await Promise.all(signed.map((one) => recoverMessageAddress(one).catch(() => null))));
assert.equal(addresses[0], ours.address);
// Another message gives another address, and no error. So always compare it with the one that you expect.
assert.ok(addresses[1] !== null && addresses[1] !== ours.address);
console.log(`Of ${signed.length} signatures, ${addresses.filter(Boolean).length} give an address, as they do in viem`);
