import { runTestScript } from '@callframe/emulator-hack';
import { assemble } from '@callframe/isa-hack';
import { describe, expect, it } from 'vitest';

const DOUBLE = assemble({ name: 'Double.asm', content: '@0\nD=M\nD=D+M\n@1\nM=D' });

function run(content, table = '', maxSteps = undefined) {
  return runTestScript(
    { name: 't.tst', content },
    {
      load: (name) => (name ? DOUBLE : { files: [{ name: 'A.vm', content: 'push argument 1\nneg' }] }),
      read: () => new TextEncoder().encode(table),
      maxSteps,
    },
  );
}

const SCRIPT = `load Double.asm, compare-to t.cmp, /* two columns */
  output-list RAM[0]%D2.6.2 RAM[1]%X1.4.1;
  set RAM[0] 21, repeat 5 { ticktock; } output;`;

describe('a test script', () => {
  it('passes against a table with CRLF and wildcards', () => {
    expect(run(SCRIPT, '|  RAM[0]  |RAM[1]|\r\n|      21  | **2a |\r\n')).toMatchObject({ status: 'passed', steps: 5 });
  });

  it('shows the first cell that differs', () => {
    const { status, difference } = run(SCRIPT, '|  RAM[0]  |RAM[1]|\n|      21  | 002b |\n');
    expect([status, difference]).toEqual(['failed', { line: 2, column: 'RAM[1]', expected: '002b', actual: '002a' }]);
  });

  it("keeps a long value's right end and a long header's left", () => {
    expect(run('load Double.asm, set RAM[100] 12345, output-list RAM[100]%D1.3.1 RAM[100], output;').output).toBe(
      '|RAM[1|RAM|\n| 345 | 1 |\n',
    );
  });

  it("sets the VM's segments, and loops while a condition holds", () => {
    const script =
      'load, set argument 400, set argument[1] 5, while sp = 256 { vmstep; } vmstep; output-list RAM[256]%D0.2.0, output;';
    expect(run(script).output).toBe('|RA|\n|-5|\n');
  });

  it.each([
    ['load Double.asm\noutput;', 'error', "t.tst:2:1: 'load' takes 1 operands"],
    ['ticktock;', 'error', 'no program is loaded'],
    ['load Double.asm, while RAM[5] = 0 { ticktock; }', 'error', 'does not end within 1000 steps'],
    ['load Double.asm, repeat { ticktock; }', 'skipped', 'for a person to watch'],
    ['load And.hdl;', 'skipped', 'a chip'],
  ])('does not pass %j', (script, status, message) => {
    expect(run(script, '', 1000)).toMatchObject({ status, message: expect.stringContaining(message) });
  });
});
