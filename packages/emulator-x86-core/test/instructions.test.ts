import { loadX86 } from '@callframe/emulator-x86-core';
import { decode, formatInstruction, Mnemonic } from '@callframe/isa-x86';
import { MemoryHost } from '@callframe/machine';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeWith, scratchDirectory, seededRandom } from '#support';
import { tryCase } from './instructions/cases.ts';
import { differences } from './instructions/compare.ts';
import { everyForm, untested } from './instructions/forms.ts';
import { caseSize, casesAddress, recordSize } from './instructions/layout.ts';
import { buildAndRun } from './instructions/program.ts';
import { makePools } from './instructions/values.ts';

// For a longer run, set CASES_PER_FORM and SEED. ONLY is a pattern for the mnemonics to test.
const casesPerForm = Number(process.env.CASES_PER_FORM ?? 2);
const only = new RegExp(process.env.ONLY ?? '');
const seed = Number(process.env.SEED ?? 1);

describeWith(['x86-64-v3', 'gcc', 'gcc-m32'], 'single instructions against the real processor', () => {
  describe.each([64, 32])('x86-%i', (mode) => {
    const directory = scratchDirectory();
    const cases = [];
    let built;

    beforeAll(() => {
      const random = seededRandom(seed * mode);
      const pools = makePools(random);
      for (const form of everyForm(mode).filter(({ name }) => only.test(name))) {
        for (const end = cases.length + casesPerForm; cases.length < end; ) {
          const made = tryCase(form, mode, casesAddress + cases.length * caseSize, pools, random);
          if (made) cases.push(made);
        }
      }
      built = buildAndRun(directory, mode, cases);
    });

    it('leaves out no instruction', () => {
      const ofOtherWidth =
        mode === 64
          ? 'Pusha Popa Daa Das Aaa Aas Aam Aad Bound Into'
          : 'Movsxd Cmpxchg16b Cdqe Cqo Jrcxz Movsq Cmpsq Stosq Lodsq Scasq Rdsspq Pinsrq Pextrq Vpinsrq Vpextrq';
      const known = new Set([...cases.map(({ name }) => name), ...untested, ...ofOtherWidth.split(' ')]);
      expect(
        Object.values(Mnemonic).filter((name) => typeof name === 'string' && only.test(name) && !known.has(name)),
      ).toEqual([]);
    });

    it.each([
      ['interpreter', Number.POSITIVE_INFINITY],
      ['translator', 0],
    ])('the %s leaves the same state', (_, translateAfter) => {
      const host = new MemoryHost();
      const machine = loadX86(mode, built.program, { host, translateAfter });
      expect(machine.run(cases.length * 2000)).toEqual({
        kind: 'exit',
        status: 0,
      });
      const actual = host.bytes();
      expect(actual.length).toBe(cases.length * recordSize);
      const mismatches = new Map();
      for (const [index, testCase] of cases.entries()) {
        const [wanted, got] = [built.expected, actual].map((all) =>
          all.subarray(index * recordSize, (index + 1) * recordSize),
        );
        const found = differences(testCase, mode, wanted, got);
        if (found.length === 0) continue;
        const text = formatInstruction(decode(testCase.bytes, 0, mode), mode);
        mismatches.set(
          testCase.name,
          `${text} (${Buffer.from(testCase.bytes).toString('hex')}): ${found.slice(0, 3).join('; ')}`,
        );
      }
      expect([...mismatches.values()].join('\n')).toBe('');
    });
  });
});
