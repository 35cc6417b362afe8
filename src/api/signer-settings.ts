/** Turns the options of createSigner and createVerifier into a scheme and its typed settings. */
import type { HashFunction } from '../hash/hashes.js';
import { REGISTERED_ALGORITHM } from '../keys/containers/jwk.js';
import type { KeyMaterial, Restrictions } from '../keys/key-type.js';
import type { Alg, Scheme, Settings } from '../schemes/scheme.js';
import { eitherOf, invalidOption } from '../support/errors.js';
import { readBatch, readBudget } from './input/budget.js';
import {
  isOptionsObject,
  type Options,
  readChoice,
  readFlag,
  readHash,
  readKernelName,
  readOptions,
} from './input/options.js';

/** What an entry point offers. Ed25519 has no options of its own, so its entry point ships no reader of any. */
export interface Offer {
  readonly schemes: readonly Scheme[];
  readonly readOwnOptions?: (
    options: Options,
    scheme: Pick<Scheme, 'options' | 'encodings'>,
    key: Restrictions,
  ) => Settings;
}

function optionNames({ options, algs }: Scheme, role: 'signer' | 'verifier', ofTables: readonly string[]): string[] {
  const own = options.filter((name) => role === 'signer' || name !== 'deterministic');
  return [...own, ...ofTables, 'kernel', ...(algs ? ['alg'] : [])];
}

export function readSettings(
  given: unknown,
  key: KeyMaterial,
  role: 'signer' | 'verifier',
  { schemes, readOwnOptions }: Offer,
): { scheme: Scheme; settings: Settings } {
  // The option `scheme` is read before the rest, since it decides which others there are.
  const asked = isOptionsObject(given) ? given.scheme : undefined;
  const suitable = schemes.filter(({ keyTypes }) => keyTypes.includes(key.type));
  const scheme = suitable.find(({ name }) => name === asked) ?? suitable[0];
  if (given === undefined) return { scheme, settings: readOwnOptions?.({}, scheme, key) ?? {} };
  const known = optionNames(scheme, role, ['budget', 'batch']);
  const options = readOptions(given, known, `${scheme.title} ${role}`);
  readChoice(
    asked,
    'scheme',
    suitable.map(({ name }) => name),
  );

  const stated: Settings = {
    budget: options.budget === undefined ? undefined : readBudget(options.budget),
    batch: readBatch(options.batch),
    kernel: readKernelName(options.kernel),
    ...readOwnOptions?.(options, scheme, key),
  };
  return {
    scheme,
    settings: options.alg === undefined ? stated : withAlg(stated, options.alg, scheme.algs?.(key) ?? []),
  };
}

/**
 * Makes the reader of a verifier's options for keys that are not known yet. That throws only what no key could make right, and
 * gives a copy for `readSettings`, with the scheme that it names, if any.
 */
export function anyKeyOptionsFor(
  { schemes, readOwnOptions }: Offer,
  caller: string,
): (given: unknown) => { options: Options | undefined; named: Scheme | undefined } {
  const choices = schemes.filter(({ options }) => options.includes('scheme'));
  const choiceNames = choices.map(({ name }) => name);
  const namesOf = (scheme: Scheme): string[] => optionNames(scheme, 'verifier', []);
  const [allNames, ownNames] = [[...new Set(schemes.flatMap(namesOf))], choices.map(namesOf)];
  const encodings = [...new Set(schemes.flatMap((scheme) => scheme.encodings ?? []))];

  return (given) => {
    if (given === undefined) return { options: undefined, named: undefined };
    const asked = isOptionsObject(given) ? given.scheme : undefined;
    const place = choiceNames.indexOf(asked as string);
    const named: Scheme | undefined = choices[place];
    const options = named
      ? readOptions(given, ownNames[place], `${named.title} ${caller}`)
      : readOptions(given, allNames, caller);
    readChoice(asked, 'scheme', choiceNames);
    readKernelName(options.kernel);
    readOwnOptions?.(options, { options: [], encodings }, {});
    const { alg } = options;
    if (alg === undefined || (typeof alg === 'string' && REGISTERED_ALGORITHM.test(alg))) return { options, named };
    throw invalidOption(
      'alg',
      "alg must be the name in JOSE of a signature with a public key, such as 'ES256' or 'EdDSA'",
    );
  };
}

/** Makes the reader of the options that only some schemes have. Those that this scheme lacks have been refused already. */
export function ownOptionsFor(hashes: readonly HashFunction[]): Offer['readOwnOptions'] {
  return (options, scheme, key) => {
    const hash = options.hash === undefined ? undefined : readHash(options.hash, hashes);
    return {
      hash: scheme.options.includes('hash') ? boundHash(key, hash, hashes) : undefined,
      dsaEncoding: readChoice(options.dsaEncoding, 'dsaEncoding', scheme.encodings ?? []),
      deterministic: readFlag(options.deterministic, 'deterministic'),
      lowS: options.lowS === undefined ? undefined : readFlag(options.lowS, 'lowS'),
      padding: readChoice(options.padding, 'padding', ['pkcs1', 'pss']),
      saltLength: readSaltLength(options.saltLength),
    };
  };
}

function readSaltLength(value: unknown): Settings['saltLength'] {
  if (value === undefined || value === 'digest' || value === 'max' || value === 'auto') return value;
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0) return value;
  throw invalidOption('saltLength', "saltLength must be a whole number of bytes, 'digest', 'max' or 'auto'");
}

/** Adds the settings that the option `alg` stands for. `algs` are all that suit the key. */
function withAlg(stated: Settings, name: unknown, algs: readonly Alg[]): Settings {
  const implied = algs.find(({ alg }) => alg === name);
  if (!implied) {
    const choices = eitherOf(algs.map(({ alg }) => `'${alg}'`));
    throw invalidOption('alg', `for this key, alg must be ${choices || 'left out, as none suits it'}`);
  }
  for (const [field, value] of Object.entries(implied)) {
    const chosen = stated[field as keyof Settings];
    // A salt as long as the digest may also be given by its length.
    if (chosen === undefined || chosen === value || (value === 'digest' && chosen === implied.hash?.bytes)) continue;
    const shown = field === 'hash' ? implied.hash?.name : value;
    throw invalidOption(field, `alg ${name} sets ${field} to '${shown}'; leave out the option ${field}`);
  }
  return { ...stated, ...implied };
}

/** The hash that the key's own `alg` names, with which the chosen one must agree; or else the chosen one, if any. */
export function boundHash(
  { algorithm }: Restrictions,
  chosen: HashFunction | undefined,
  hashes: readonly HashFunction[],
): HashFunction | undefined {
  if (!algorithm?.hash) return chosen;
  if (!chosen || chosen.name === algorithm.hash) return readHash(algorithm.hash, hashes);
  const message = `this key's alg ${algorithm.name} uses ${algorithm.hash}, not ${chosen.name}; leave out the option hash`;
  throw invalidOption('hash', message, 'bound');
}
