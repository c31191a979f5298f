// Vectors on the real processor, at each level of extensions that changes how they are selected.
// VECTOR_SAMPLE=1 runs every case, and VECTOR_EXPRESSIONS sets how many random ones there are.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { x86_32 } from '@callframe/backend-x86-32';
import { x86_64 } from '@callframe/backend-x86-64';
import { build } from '@callframe/driver';
import { parseModule, Type } from '@callframe/ir';
import { expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory } from '#support';
import { ALL_PASSED, batchProgram } from '../../packages/conformance/src/batch.ts';
import { vectorExpressionCases } from '../../packages/conformance/src/families/vector-expressions.ts';
import { vectorCases } from '../../packages/conformance/src/families/vectors.ts';

const path = join(scratchDirectory(), 'case');
const every = Number(process.env.VECTOR_SAMPLE ?? 72);
const values = {
  name: 'values',
  modules: () => [
    parseModule(readFileSync(new URL('../../packages/conformance/cases/vectors/values.ir', import.meta.url), 'utf8')),
  ],
  describe: (check) => `check ${check}`,
};
const cases = [...vectorCases(), ...vectorExpressionCases(Number(process.env.VECTOR_EXPRESSIONS ?? 100), 18)];
const LEVELS = ['sse2', 'ssse3', 'sse4.1', 'sse4.2', 'avx', 'avx2'];

/** Runs the cases as one program, and if that fails, each by itself. */
async function failuresOf(batch, options) {
  const { artifact } = await build([batchProgram(batch, Type.I32)], { ...options, frontends: [], verify: true });
  writeFileSync(path, artifact.files[0].bytes, { mode: 0o777 });
  const { status, signal } = execute(path);
  if (status === ALL_PASSED) return [];
  if (batch.length === 1) return [`${batch[0].name}: ${signal ?? batch[0].describe(status)}`];
  const failures = [];
  for (const each of batch) failures.push(...(await failuresOf([each], options)));
  return failures.length > 0 ? failures : ['they fail only together'];
}

for (const backend of [x86_64, x86_32])
  describeWith(['x86-64-v3'], backend.name, () => {
    it.each(LEVELS)(
      'computes with vectors using %s',
      async (extension) => {
        const phase = 2 * LEVELS.indexOf(extension) + Number(backend === x86_32);
        for (const level of [0, 2]) {
          const sample = cases.filter((_, index) => (index + phase + 18 * level) % every === 0);
          const options = { target: { backend }, level, settings: { extension: [extension] } };
          expect(await failuresOf([values, ...sample], options)).toEqual([]);
        }
      },
      600_000,
    );
  });
