/** What the Sign view asks for, and what it gets back. A job lists every input that its answer depends on. */
import type { Key } from 'splitpow/sign';

export type Padding = 'pkcs1' | 'pss';

/** The hash and padding, which signer and verifier must agree on. An empty one stands for the key's default. */
export interface Options {
  readonly hash: string;
  readonly padding: Padding | '';
}

/** A typed message, or a file in its place. */
export type Message = string | File;

export type Job =
  // A new key replaces the text in the key's box, so that text counts among its inputs.
  | { readonly kind: 'generate'; readonly scheme: string; readonly replaces: string }
  | { readonly kind: 'inspect'; readonly key: string }
  | ({ readonly kind: 'sign'; readonly key: string; readonly message: Message } & Options)
  | ({
      readonly kind: 'verify';
      readonly key: string;
      readonly message: Message;
      readonly signature: string;
    } & Options);

/** How a key signs. Ed25519 has no hash to choose, and only RSA has a padding. */
export interface Method {
  readonly type: Key['type'];
  readonly hash: string | undefined;
  readonly padding: Padding | undefined;
}

export interface Answers {
  generate: string;
  inspect: { readonly description: string; readonly isPrivate: boolean; readonly usual: Method };
  sign: {
    readonly signature: string;
    readonly method: Method;
    readonly publicPem: string;
    /** The public key in a form that keeps any hash and padding that the private key is bound to. */
    readonly publicKey: string;
  };
  verify: { readonly valid: boolean; readonly method: Method; readonly clue: string | undefined };
}

/** The control that a visitor must change. */
export type Field = 'key' | 'message' | 'hash' | 'padding' | 'signature' | 'action';

export interface Outcome<Kind extends Job['kind'] = Job['kind']> {
  readonly answer?: Answers[Kind];
  readonly refusal?: { readonly field: Field; readonly text: string };
}

export interface Watch {
  readonly signal: AbortSignal;
  /** It gets no fraction during work that cannot tell how far it is. */
  onProgress(fraction?: number): void;
}

export type Report = { readonly fraction: number | undefined } | { readonly outcome: Outcome };

/** Names the inputs in which two jobs of one kind differ. */
export function differences(a: Job, b: Job): string[] {
  return (Object.keys(a) as (keyof Job)[]).filter((name) => a[name] !== b[name]);
}
