import { spawnSync } from 'node:child_process';
import { describe, it } from 'vitest';

/** Oracles that take more than a program on the path, each with a shell command that succeeds where it works. */
const probes = {
  'x86-linux': 'test "$(uname -sm)" = "Linux x86_64"',
  'torture-tests': 'test -d "$CALLFRAME_CORPORA/torture"',
  'gcc-m32': 'test -f "$(gcc -m32 -print-file-name=crt1.o)" && test -d /usr/lib32',
};

const known = new Map();

/** Whether a program on the path, or one of the probes above, is there to compare with. */
export function hasOracle(name) {
  if (!known.has(name)) known.set(name, spawnSync(probes[name] ?? `command -v ${name}`, { shell: true }).status === 0);
  return known.get(name);
}

/** A suite that needs outside tools. Without them it is skipped and listed; under CI it fails. */
export function describeWith(oracles, title, body) {
  const missing = oracles.filter((name) => !hasOracle(name)).join(', ');
  if (!missing) return describe(title, body);
  return describe(title, () => {
    it(`needs ${missing}`, (test) => {
      if (process.env.CI) throw new Error(`missing oracle: ${missing}`);
      test.skip();
    });
  });
}
