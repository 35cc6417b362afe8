/** npm start: a short showcase. npm start -- KEY FILE: signs the file with the key. */
import { parseArgs } from 'node:util';
import { SplitpowError } from 'splitpow';
import { showcase } from './showcase.js';
import { signFile } from './sign-file.js';

// There are no options, so any that is given, such as --help, leads to the usage.
const { values, positionals: paths } = parseArgs({ strict: false });
const isPlain = Object.keys(values).length === 0;
try {
  if (isPlain && paths.length === 0) await showcase();
  else if (isPlain && paths.length === 2) await signFile(paths[0], paths[1]);
  else {
    console.error('Usage: npm start             times signing, singly and in batches, beside node:crypto');
    console.error('       npm start -- KEY FILE  signs FILE with the private key in KEY');
    console.error("A key's passphrase is read from the variable SPLITPOW_PASSPHRASE.");
    process.exitCode = 2;
  }
} catch (error) {
  const isFileError =
    error instanceof Error && ('syscall' in error || ('code' in error && error.code === 'ERR_FS_FILE_TOO_LARGE'));
  if (!(error instanceof SplitpowError || isFileError)) throw error;
  console.error(`Cannot sign: ${error.message}`);
  if (error instanceof SplitpowError && (error.code === 'ENCRYPTED_KEY' || error.field === 'passphrase')) {
    console.error('This command reads the passphrase from the variable SPLITPOW_PASSPHRASE.');
  }
  process.exitCode = 1;
}
