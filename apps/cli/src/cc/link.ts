import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BuildOptions } from '@callframe/driver';
import { compileError, type NamedFile } from '@callframe/ir';
import { buildAndReport } from '../compile.ts';
import { namedFile } from '../inputs.ts';
import { writeArtifact } from '../outputs.ts';
import { Rejection, UsageError } from '../report.ts';
import { is32Bit } from './options.ts';
import type { Request } from './request.ts';
import { forDriver, isSource, readOperand } from './sources.ts';

/** Our C library is all of these. */
const BUILT_IN = ['c', 'm', 'dl', 'rt', 'pthread', 'gcc'];
/** What these ask for, a static link with unused code dropped either does anyway or has no use for. */
const HARMLESS =
  /^(--?(no-)?(as-needed|gc-sections|export-dynamic|undefined|warn-.*|fatal-warnings)|--(start|end)-group|--(sort-common|build-id|hash-style|strip-all).*|-[sSE()]|-O\d|-B(static|dynamic)|-z.*|--?rpath.*|[^-].*)$/s;

function findLibrary(name: string, request: Request): NamedFile[] {
  const paths = request.all('-L').map((folder) => join(folder, name[0] === ':' ? name.slice(1) : `lib${name}.a`));
  const found = paths.find(existsSync);
  if (found || BUILT_IN.includes(name)) return found ? [namedFile(found)] : [];
  throw compileError('missing-library', `cannot find -l${name}; to use the system's libraries, give --libc system`);
}

export async function linkOurselves(request: Request, options: BuildOptions, output: string): Promise<void> {
  if (request.has('-shared')) throw new UsageError('-shared needs --libc system');
  const inputs = request.operands.flatMap((operand) => {
    if (operand.kind === 'file') return [forDriver(readOperand(operand), options)];
    if (operand.kind === 'library') return findLibrary(operand.name, request);
    const refused = operand.words.find((word) => !HARMLESS.test(word));
    if (refused) throw new UsageError(`the linker option '${refused}' needs --libc system`);
    return [];
  });
  const freestanding = options.freestanding || request.has('-nostdlib');
  const { artifact } = await buildAndReport(inputs, { ...options, freestanding });
  writeArtifact(
    output,
    artifact,
    options.target,
    inputs.map(({ name }) => name),
  );
}

export async function linkThroughSystem(request: Request, options: BuildOptions, output: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'callframe-'));
  try {
    const words = request.flags.filter((flag) =>
      /^-(static.*|shared|rdynamic|(no-)?pie|pthread|nostdlib|s)$/.test(flag),
    );
    // Our 32-bit code has absolute addresses.
    if (is32Bit(request)) words.push('-m32', ...(request.has('-shared') ? [] : ['-no-pie']));
    words.push(...request.all('-L').map((each) => `-L${each}`));
    for (const [index, operand] of request.operands.entries()) {
      if (operand.kind === 'library') words.push(`-l${operand.name}`);
      else if (operand.kind === 'linker') words.push(...operand.words.flatMap((word) => ['-Xlinker', word]));
      else {
        const file = readOperand(operand);
        const path = isSource(file) ? join(folder, `${index}.o`) : operand.path;
        words.push(path);
        if (!isSource(file)) continue;
        const { artifact } = await buildAndReport([forDriver(file, options)], { ...options, emit: 'obj' });
        writeFileSync(path, artifact.files[0].bytes);
      }
    }
    const { error, status } = spawnSync('cc', [...words, '-o', output], { stdio: 'inherit' });
    if (error) throw error;
    if (status !== 0) throw new Rejection();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
