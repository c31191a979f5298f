// Seeded samples of the long checks in tools/. A failure prints the shrunk program.
import { expect, it } from 'vitest';
import { describeWith, execute, inRepository } from '#support';

function outputOf(tool, ...args) {
  const { status, stdout, stderr } = execute(process.execPath, [inRepository(`tools/dist/${tool}.js`), ...args]);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

it('keeps the meaning of generated IR through each pass', () => {
  expect(outputOf('fuzz-ir', '--count', '800')).toMatch(/^8\d\d functions keep their meaning/);
});

describeWith(['gcc', 'x86-linux'], 'generated loops', () => {
  it('agree with gcc natively', () => {
    expect(outputOf('fuzz-c', '--count', '500')).toMatch(/^x86-64 -O2: 5\d\d loops agree/);
  });

  it('agree with gcc on the other targets', () => {
    const output = outputOf('fuzz-c', '--seed', '1000', '--count', '60', '-t', 'x86-32,jvm,wasm,hack', '--emulate');
    expect(output.match(/loops agree/g)).toHaveLength(4);
  });
});

describeWith(['torture-tests', 'x86-linux'], "GCC's torture tests", () => {
  it('pass, in a sample of one in 25', () => {
    const output = outputOf('torture', process.env.CALLFRAME_CORPORA, '--every', '25', '-t', 'x86-64', '-O', '2');
    const [, passed] = output.match(/(\d+) passed, \d+ refused, 0 crashed, 0 wrong/);
    expect(Number(passed), output).toBeGreaterThanOrEqual(55);
  });
});
