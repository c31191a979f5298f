// Links through the system's `cc`, for `--libc system`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Target } from '@callframe/driver';
import { refuseInputs } from '../outputs.ts';
import { Rejection, UsageError } from '../report.ts';
import { buildOptionsFor, widthOptionOf } from './build-options.ts';
import { libraryPaths, objectOf } from './link.ts';
import type { Request } from './request.ts';
import { type Input, readOperand } from './sources.ts';

/** What an object calls for atomic objects that are not lock-free. Not every system has libatomic, which defines them. */
const LIBATOMIC_FUNCTIONS = ['load', 'store', 'exchange', 'compare_exchange'].map((name) => `__atomic_${name}\0`);

/** The files that the system's linker may read because of `-l` and `-Wl,`. The value of `-soname` is only a name. */
function filesNamedToLinker(request: Request): string[] {
  const words = request.operands.flatMap((operand) => (operand.kind === 'linker' ? operand.words : []));
  return words.flatMap((word, index) => {
    if (word.startsWith('-l')) return libraryPaths(request, word.slice(2), ['.so', '.a']);
    return /^--?(soname|h)$/.test(words[index - 1])
      ? []
      : word.replace(/^--?(version-script|script|dynamic-list)=/, '');
  });
}

export function runSystemCompiler(target: Target, words: readonly string[]): void {
  const { error, status } = spawnSync('cc', [widthOptionOf(target) ?? '', ...words], { stdio: 'inherit' });
  if (error) throw new UsageError(`--libc system needs the system's cc: ${error.message}`);
  if (status !== 0) throw new Rejection();
}

/** Links with the system's `cc`, and gives the sources that it compiled. */
export async function linkThroughSystem(request: Request, target: Target, output: string): Promise<Input[]> {
  const { linkModes, libraryDirectories, operands, isVerbose, flags } = request;
  if (request.launcher) throw new UsageError('--launcher does not go with --libc system');
  const options = await buildOptionsFor(request, target);
  const words = [...linkModes, ...libraryDirectories.map((each) => `-L${each}`)];
  if (isVerbose) words.push('-v');
  if (flags.includes('-pthread')) words.push('-pthread');
  // Unless it is position-independent, our 32-bit code has absolute addresses, which the system's default would refuse.
  const choosesLayout = linkModes.some((mode) => /^-(shared|r|(static-)?pie)$/.test(mode));
  if (widthOptionOf(target) === '-m32' && !choosesLayout) words.push('-no-pie');
  const sources: Input[] = [];
  let needsLibatomic = false;
  const folder = mkdtempSync(join(tmpdir(), 'callframe-'));
  try {
    for (const operand of operands) {
      if (operand.kind === 'linker') {
        words.push(...operand.words.flatMap((word) => (word.startsWith('-l') ? word : ['-Xlinker', word])));
        continue;
      }
      const input = readOperand(operand);
      const path = input.language ? join(folder, `${sources.push(input)}.o`) : operand.path;
      const bytes = Buffer.from(input.language ? await objectOf(input, options) : input.bytes);
      if (input.language) writeFileSync(path, bytes);
      needsLibatomic ||= LIBATOMIC_FUNCTIONS.some((name) => bytes.includes(name));
      words.push(path);
    }
    if (needsLibatomic && !linkModes.some((mode) => /^-(r|nostdlib|nodefaultlibs)$/.test(mode))) words.push('-latomic');
    refuseInputs([output], [...request.responseFiles, ...filesNamedToLinker(request)]);
    runSystemCompiler(target, [...words, '-o', output]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return sources;
}
