/** Writers of DER and of SSH's formats that share nothing with the library's, for building odd and broken keys. */
import { toBytes } from '../support/reference.js';

export const hex = (text) => Buffer.from(text, 'hex');
export const magnitude = (x) => Buffer.from(toBytes(x, Math.ceil(x.toString(16).length / 2)));
const signed = (x) => Buffer.from(toBytes(x, (x.toString(2).length >> 3) + 1));

export function tlv(tag, ...parts) {
  const content = Buffer.concat(parts);
  const long = magnitude(BigInt(content.length));
  const length = content.length < 128 ? [content.length] : [0x80 | long.length, ...long];
  return Buffer.concat([Buffer.from([tag, ...length]), content]);
}

export const integer = (x) => tlv(2, signed(x));
export const sequence = (...members) => tlv(0x30, ...members.map((m) => (typeof m === 'bigint' ? integer(m) : m)));
export const octets = (bytes) => tlv(4, bytes);
export const bits = (bytes) => tlv(3, hex('00'), bytes);

export const OID = {
  rsa: hex('06092a864886f70d010101'),
  dsa: hex('06072a8648ce380401'),
  ec: hex('06072a8648ce3d0201'),
  primeField: hex('06072a8648ce3d0101'),
  p256: hex('06082a8648ce3d030107'),
  p384: hex('06052b81040022'),
  ed25519: hex('06032b6570'),
  commonName: hex('0603550403'),
};

export function pem(label, bytes, width = 64) {
  const lines = Buffer.from(bytes)
    .toString('base64')
    .match(new RegExp(`.{1,${width}}`, 'g'));
  return `-----BEGIN ${label}-----\n${lines.join('\n')}\n-----END ${label}-----\n`;
}

/** An X.509 certificate for a KeyObject, with a signature of zeros. Its names are PrintableStrings. */
export function certificate(publicKey, { subject = 'leaf', issuer = subject, version = 3 } = {}) {
  const name = (text) => sequence(tlv(0x31, sequence(OID.commonName, tlv(0x13, Buffer.from(text)))));
  const time = tlv(0x17, Buffer.from('300101000000Z'));
  const spki = publicKey.export({ type: 'spki', format: 'der' });
  const head = version === 3 ? [tlv(0xa0, integer(2n))] : [];
  const body = sequence(...head, 1n, sequence(OID.ed25519), name(issuer), sequence(time, time), name(subject), spki);
  return sequence(body, sequence(OID.ed25519), bits(Buffer.alloc(64)));
}

/** SSH's wire format: a number is a uint32, a bigint an mpint, and the rest are strings. */
export function wire(...values) {
  return Buffer.concat(
    values.map((value) => {
      if (typeof value === 'number') return toBytes(BigInt(value), 4);
      const bytes = typeof value === 'bigint' ? signed(value) : Buffer.from(value);
      return Buffer.concat([wire(bytes.length), bytes]);
    }),
  );
}

/** The bytes of a coordinate, from the bits in the curve's name. */
export const widthOf = (curve) => Math.ceil(/\d{3}/.exec(curve)[0] / 8);

export function uncompressed({ curve, x, y }) {
  const width = widthOf(curve);
  return Buffer.concat([hex('04'), toBytes(x, width), toBytes(y, width)]);
}

/** The members of a key's public and private forms. `key` is its numbers, with qi for RSA. */
export function sshMembers(key) {
  if (key.type === 'rsa') {
    return { open: ['ssh-rsa', key.e, key.n], secret: ['ssh-rsa', key.n, key.e, key.d, key.qi, key.p, key.q] };
  }
  const name = key.curve?.replace('P-', 'nistp');
  const [open, secret] = {
    dsa: () => [['ssh-dss', key.p, key.q, key.g, key.y], key.x],
    ec: () => [[`ecdsa-sha2-${name}`, name, uncompressed(key)], key.d],
    ed25519: () => [['ssh-ed25519', key.publicKey], Buffer.concat([key.seed, key.publicKey])],
  }[key.type]();
  return { open, secret: [...open, secret] };
}

export const sshLine = ({ open }) => `${open[0]} ${wire(...open).toString('base64')} user@example.com\n`;

/** `encrypt` is given the private section, in blocks of 16 bytes. */
export function sshFile({ open, secret }, cipher = 'none', options = '', encrypt = (section) => section) {
  const section = wire(7, 7, ...secret, 'a comment');
  const padding = Buffer.from(Array.from({ length: -section.length & (cipher === 'none' ? 7 : 15) }, (_, i) => i + 1));
  const rest = wire(
    cipher,
    cipher === 'none' ? 'none' : 'bcrypt',
    options,
    1,
    wire(...open),
    encrypt(Buffer.concat([section, padding])),
  );
  return Buffer.concat([Buffer.from('openssh-key-v1\0'), rest]);
}
