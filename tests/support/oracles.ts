import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { describe, it } from 'vitest';

const isX86Linux = process.platform === 'linux' && process.arch === 'x64';

/** Elsewhere a program of one of these names is another program, or is for another processor or file format. */
const X86_LINUX_TOOLS = /^(gcc|as|ld|objcopy|objdump|gdb)$/;

/** Oracles that take more than a program on the path. */
const probes = {
  'x86-linux': () => isX86Linux,
  'x86-64-v3': () => isX86Linux && /\bavx2\b/.test(readFileSync('/proc/cpuinfo', 'utf8')),
  linux: () => process.platform === 'linux',
  'torture-tests': () => existsSync(join(process.env.CALLFRAME_CORPORA ?? '', 'torture')),
  'gcc-m32': () =>
    hasOracle('gcc') &&
    existsSync('/usr/lib32') &&
    existsSync(spawnSync('gcc', ['-m32', '-print-file-name=crt1.o'], { encoding: 'utf8' }).stdout.trim()),
  // macOS has stand-ins for these, which only offer to install Java.
  java: () => spawnSync('java', ['-version']).status === 0,
  javac: () => isOnPath('javac') && hasOracle('java'),
  'symbolic-links': canMakeLinks,
};

function isOnPath(name) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, file)));
}

/** Windows lets only some users make them. */
function canMakeLinks() {
  const folder = mkdtempSync(join(tmpdir(), 'callframe-'));
  try {
    symlinkSync('target', join(folder, 'link'));
    return true;
  } catch {
    return false;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const known = new Map();

/** Whether a program on the path, or one of the probes above, is there to compare with. */
export function hasOracle(name) {
  if (!known.has(name))
    known.set(name, probes[name]?.() ?? ((isX86Linux || !X86_LINUX_TOOLS.test(name)) && isOnPath(name)));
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
