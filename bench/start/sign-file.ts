import { createReadStream, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { createSigner, createVerifier, importKey } from 'splitpow/sign';

/** Prints the signature as base64 on standard output, and all else on standard error. It writes no file. */
export async function signFile(keyPath: string, messagePath: string): Promise<void> {
  // npm runs scripts in the package's folder, but a path is meant from where the command was typed.
  const [keyFile, path] = [keyPath, messagePath].map((given) => resolve(process.env.INIT_CWD ?? '', given));
  const key = importKey(readFileSync(keyFile), { passphrase: process.env.SPLITPOW_PASSPHRASE });
  const [signer, verifier] = [createSigner(key), createVerifier(key)];
  let signature: Uint8Array;
  let isRight: boolean;
  if (signer.hash) {
    signature = await signer.signStream(createReadStream(path));
    // A pipe cannot be read a second time.
    isRight = !statSync(path).isFile() || (await verifier.verifyStream(createReadStream(path), signature));
  } else {
    // Ed25519 takes only whole messages.
    const message = readFileSync(path);
    signature = signer.sign(message);
    isRight = verifier.verify(message, signature);
  }
  if (!isRight) throw new Error('the signature does not fit the file, which may have changed');
  const kind = key.curve ?? `${key.bits}-bit ${key.type.toUpperCase()}`;
  console.error(`Signed with this ${kind} key${signer.hash ? ` and ${signer.hash}` : ''}. In base64:`);
  console.log(Buffer.from(signature).toString('base64'));
}
