import { join } from 'node:path';
import { expect, it } from 'vitest';
import { callframe, describeWith, execute, scratchDirectory } from '#support';

const cwd = scratchDirectory();

describeWith(['x86-linux', 'gcc', 'gcc-m32'], 'the emulated x87', () => {
  it.each([32, 64])('rounds to integers and takes remainders as the processor does on x86-%d', (width) => {
    const source = join(import.meta.dirname, 'programs/x87-integers.c');
    expect(execute('gcc', [`-m${width}`, '-O1', '-static', source, '-o', 'program'], { cwd }).stderr).toBe('');
    const { stdout } = execute(join(cwd, 'program'));
    expect(stdout.split('\n')).toHaveLength(11);
    expect(callframe(['run', 'program', '-t', `x86-${width}`], { cwd })).toMatchObject({ status: 0, stdout });
  });
});
