import { workerData } from 'piscina';
import { createSigner } from 'splitpow/sign';

// Threads share no signers or tables. Each is sent the key as PEM, and builds its table once, for batches.
const signer = createSigner(workerData.pem, { budget: '4 MiB', batch: 256 });

export default function signAll(messages) {
  return signer.signMany(messages).map((signature) => Buffer.from(signature).toString('base64'));
}
