import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { x86_32 } from '@callframe/backend-x86-32';
import { x86_64 } from '@callframe/backend-x86-64';
import { interpret } from '@callframe/ir';
import { expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory } from '#support';
import { addCheckingMain, randomFunctions } from './random-functions.ts';

const FUNCTIONS = 12;
const program = join(scratchDirectory(), 'random');

describeWith(['x86-linux'], 'random IR on the real processor', () => {
  it.each([x86_64, x86_32])('gives what the interpreter gives on $name', (backend) => {
    for (let seed = 1; seed <= 6; seed++) {
      const reference = randomFunctions(backend, seed, FUNCTIONS);
      const expected = Array.from({ length: FUNCTIONS }, (_, index) => interpret(reference, `run${index}`).value);
      for (const level of [0, 2]) {
        const module = randomFunctions(backend, seed, FUNCTIONS);
        addCheckingMain(module, expected);
        writeFileSync(program, backend.compile(module, { level, verify: true }).files[0].bytes, { mode: 0o755 });
        expect(execute(program).status, `seed ${seed} at level ${level}`).toBe(0);
      }
    }
  });
});
