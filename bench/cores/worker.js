/** The signing service's worker, on node:crypto. */
import { createPrivateKey, sign } from 'node:crypto';
import { workerData } from 'piscina';

const key = createPrivateKey(workerData.pem);

export default function signAll(messages) {
  return messages.map((message) => sign('sha256', message, key).toString('base64'));
}
