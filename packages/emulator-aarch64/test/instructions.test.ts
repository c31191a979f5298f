// Runs random instructions of every form from random states, here and under qemu, and compares all that they change.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAArch64 } from '@callframe/emulator-aarch64';
import { MemoryHost } from '@callframe/machine';
import { expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory } from '#support';
import { drawCases } from './cases.ts';
import { buildProgram, differences, RECORD_SIZE } from './program.ts';

const ROUNDS = Number(process.env.CALLFRAME_ROUNDS ?? 1);
const ONLY = new RegExp(process.env.CALLFRAME_MNEMONICS ?? '');

describeWith(['qemu-aarch64'], 'every form', () => {
  const cases = drawCases(Number(process.env.CALLFRAME_SEED ?? 1), ROUNDS, ONLY);
  const bytes = buildProgram(cases);
  const path = join(scratchDirectory(), 'cases');
  let expected;

  it.each([
    ['interpreted', Infinity],
    ['translated', 0],
  ])(
    'agrees with qemu when %s',
    (_, translateAfter) => {
      if (!expected) {
        writeFileSync(path, bytes, { mode: 0o755 });
        const { stdout, status } = execute('qemu-aarch64', ['-cpu', 'neoverse-n1', path], {
          encoding: 'buffer',
          maxBuffer: 2 ** 30,
        });
        expect(status).toBe(0);
        expected = stdout;
      }
      const parts = [];
      const host = Object.assign(new MemoryHost(), { write: (_, part) => parts.push(part.slice()) && part.length });
      const stop = loadAArch64(bytes, { host, translateAfter }).run();
      expect(stop).toEqual({ kind: 'exit', status: 0 });
      const actual = Buffer.concat(parts);
      expect(actual.length).toBe(expected.length);
      expect(actual.length).toBeGreaterThanOrEqual(cases.length * RECORD_SIZE);
      expect(differences(cases, actual, expected).slice(0, 30).join('\n')).toBe('');
    },
    600_000,
  );
});
