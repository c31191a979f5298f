import { fileURLToPath } from 'node:url';
import { execute } from './processes.ts';

/** A path in the repository. */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Runs the built command line. */
export function callframe(args, options = {}) {
  return execute(process.execPath, [inRepository('apps/cli/dist/cli.js'), ...args], options);
}
