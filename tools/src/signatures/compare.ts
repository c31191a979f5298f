import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { loadTarget, referenceFor } from '../corpora/selection.ts';
import { randomSignature } from './generate.ts';
import { harnessSource, isClean } from './harness.ts';
import { type Side, sourceOf } from './sources.ts';
import type { Subject } from './subjects.ts';

export interface Comparison {
  /** A line for each call that went wrong. */
  readonly failures: string[];
  /** The seeds left out because the peer fails with them against its own code, or against gcc's, which we follow. */
  readonly unusable: number[];
}

/** Makes each call with `peer` on one side and us on the other, in both directions and at both levels. */
export async function compareSignatures(
  subject: Subject,
  seeds: readonly number[],
  peer: string,
  directory: string,
): Promise<Comparison> {
  const run = (program: string, ...args: string[]): string =>
    execFileSync(program, args, { cwd: directory, encoding: 'utf8', maxBuffer: 1 << 28 });
  const target = await loadTarget(subject.target);
  const {
    gcc: [gcc, ...machine],
    runner,
  } = referenceFor(target);
  const flags = [...machine, '-w', '-Wno-psabi', '-Wno-packed-bitfield-compat', '-fno-pie', '-c'];
  const [compiler, ...triple] =
    peer === 'gcc' ? [gcc] : [peer, ...(gcc === 'gcc' ? [] : [`--target=${gcc.replace('-gcc', '')}`])];
  const [program, ...words] = [...runner, './calls'];
  const signatures = seeds.map((seed) => randomSignature(seed));
  writeFileSync(join(directory, 'harness.c'), harnessSource(subject, seeds));
  run(gcc, ...flags, 'harness.c');
  for (const side of ['caller', 'callee'] satisfies Side[]) {
    const source = { name: `${side}.c`, bytes: new TextEncoder().encode(sourceOf(side, signatures, subject)) };
    writeFileSync(join(directory, source.name), source.bytes);
    run(compiler, ...triple, ...flags, '-O1', source.name, '-o', `${side}-peer.o`);
    if (peer !== 'gcc') run(gcc, ...flags, '-O1', source.name, '-o', `${side}-gcc.o`);
    for (const level of [0, 2] as const) {
      const { artifact } = await build([source], { target, frontends: [c], level, emit: 'obj', verify: true });
      writeFileSync(join(directory, `${side}-O${level}.o`), artifact.files[0].bytes);
    }
  }
  const outcomes = (caller: string, callee: string): Map<number, string> => {
    run(gcc, ...machine, '-no-pie', 'harness.o', `caller-${caller}.o`, `callee-${callee}.o`, '-o', 'calls');
    return new Map(
      [...run(program, ...words).matchAll(/^(\d+) (.*)$/gm)].map(([, seed, line]) => [Number(seed), line]),
    );
  };

  const expected = outcomes('peer', 'peer');
  const controls = peer === 'gcc' ? [expected] : [expected, outcomes('peer', 'gcc'), outcomes('gcc', 'peer')];
  const usable = seeds.filter((seed) => controls.every((control) => isClean(control.get(seed))));
  const failures = ['peer O0', 'peer O2', 'O0 peer', 'O2 peer'].flatMap((pairing) => {
    const [caller, callee] = pairing.split(' ');
    const found = outcomes(caller, callee);
    return usable
      .filter((seed) => found.get(seed) !== expected.get(seed))
      .map((seed) => `${subject.convention} seed ${seed}, ${caller} calls ${callee}: ${found.get(seed) ?? 'crashed'}`);
  });
  return { failures, unusable: seeds.filter((seed) => !usable.includes(seed)) };
}
