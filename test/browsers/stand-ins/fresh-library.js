/** test/support/fresh-library.ts, for a page. Node finds the defect's target and bundles, and the copy runs here. */
import { bindingsFor } from '../../support/defects.js';
import { callNode } from '../bridge/client.js';

/** Unlike in Node, each entry point that is loaded is a copy of its own. */
export const freshLibrary = (defect) => (specifier) => {
  const module = { exports: {} };
  const bindings = { module, ...bindingsFor(defect) };
  new Function(...Object.keys(bindings), callNode('bundle', specifier, defect))(...Object.values(bindings));
  return module.exports;
};
