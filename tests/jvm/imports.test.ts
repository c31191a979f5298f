import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { callframe, describeWith, inRepository, scratchDirectory } from '#support';
import { jarOf, java } from './java.ts';
import { javac } from './javac.ts';

const directory = scratchDirectory();
const here = (name) => join(import.meta.dirname, 'programs', name);

const IMPORTS_OUTPUT = `1.5 4 10 true 200
-1099511627775 0 0 1
[één, null]/true 2 0 2 10 interface java.util.List
eilnst 6 ablnst 6 lon a
1 1 99
`;

it('calls each kind of Java member in the emulator', () => {
  const { stdout, stderr } = callframe(['run', here('imports.c'), '-t', 'jvm', '-O0']);
  expect(stdout).toBe(IMPORTS_OUTPUT);
  expect(stderr).toContain('NumberFormatException');
});

describeWith(['java', 'javac'], 'C and Java calling each other', () => {
  it('calls each kind of Java member, also after a trip through Jasmin', () => {
    const listing = join(directory, 'imports.j');
    expect(callframe(['build', here('imports.c'), '-t', 'jvm', '--emit', 'asm', '-o', listing]).stderr).toBe('');
    const { stdout, stderr } = java(['-jar', jarOf(directory, listing)]);
    expect(stdout).toBe(IMPORTS_OUTPUT);
    expect(stderr).toContain('NumberFormatException');
  });

  it('keeps a library whole under threads, crashes and calls back', () => {
    const jar = jarOf(directory, here('library.c'), '--class', 'Lib');
    const { folder } = javac(directory, [here('Caller.java')], '-cp', jar);
    expect(java(['-cp', [jar, folder].join(delimiter), 'Caller'])).toMatchObject({
      stderr: '',
      stdout: `threads [true, true, true, true]
after 200 crashes, handle 1
fields 1 true true
0 1 thrown
0 1 2
`,
    });
  });

  it("keeps a library's heap and streams whole when the stack overflows inside them", () => {
    const jar = jarOf(directory, here('interrupted.c'), '--class', 'Heap');
    const { folder } = javac(directory, [here('Interrupter.java')], '-cp', jar);
    expect(java(['-Xint', '-cp', [jar, folder].join(delimiter), 'Interrupter'])).toMatchObject({
      stderr: '',
      stdout: 'true 1 1\n',
    });
  });

  it('runs the example', () => {
    const jar = jarOf(directory, inRepository('examples/java/packer.c'), '--class', 'com.example.Packer');
    const { stdout } = java(['-cp', jar, inRepository('examples/java/RoundTrip.java')]);
    const [, before, after] = stdout.match(/^(\d+) bytes packed to (\d+), and restored: true\n/).map(Number);
    expect(after).toBeLessThan(before / 4);
    expect(stdout).toContain(`${after} bytes sent to a stream, whose checksum is right: true\n`);
    expect(stdout).toContain('C reports the failure: java.io.IOException: Pipe not connected\n');
  });
});
