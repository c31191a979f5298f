// gcc's programs and objects for AArch64, in our emulator, assembler and linker. qemu says what they should print.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { link } from '@callframe/elf';
import { loadAArch64 } from '@callframe/emulator-aarch64';
import { AARCH64, assemble, ObjectStream } from '@callframe/isa-aarch64';
import { MemoryHost } from '@callframe/machine';
import { completeObject } from '@callframe/object';
import { expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

describeWith(['aarch64-linux-gnu-gcc', 'qemu-aarch64'], "gcc's code for AArch64", () => {
  const cwd = scratchDirectory();
  const read = (name) => new Uint8Array(readFileSync(join(cwd, name)));

  function gcc(args, input) {
    const { stdout, stderr } = execute('aarch64-linux-gnu-gcc', ['-O2', '-w', ...args], { cwd, input });
    expect(stderr).toBe('');
    return stdout;
  }

  function emulate(bytes) {
    const host = new MemoryHost();
    const stop = loadAArch64(bytes, { host }).run(1e9);
    return { stop, text: host.text() };
  }

  it('sees the same faults, signals, exclusives and floating-point modes', () => {
    gcc(['-static', inRepository('tests/aarch64/programs/processor.c'), '-o', 'program', '-lm']);
    const { status, stdout } = execute('qemu-aarch64', ['-cpu', 'cortex-a76', join(cwd, 'program')]);
    expect(stdout).toContain('count 90000');
    expect(emulate(read('program'))).toEqual({ stop: { kind: 'exit', status }, text: stdout });
  });

  it('is run, checked and drawn by the command, once its target is named', () => {
    const source = `__attribute__((noipa)) int twice(int n) { return 2 * n; }
      int main(void) { __builtin_printf("%d", twice(21)); }`;
    gcc(['-static', '-g', '-xc', '-', '-o', 'program'], source);
    expect(callframe(['run', 'program'], { cwd }).stderr).toContain('name its target with -t');
    expect(callframe(['run', '-t', 'aarch64', '--check', 'program'], { cwd })).toMatchObject({
      status: 0,
      stdout: '42',
      stderr: '',
    });
    const { stdout } = callframe(['frames', '-t', 'aarch64', 'program', '--at', 'twice'], { cwd });
    expect(stdout).toMatch(/x0 +\* +argument n +21/);
    expect(stdout).toMatch(/x30 +\* +return address +0x\w+ \(main\+\d+\)/);
  });

  // qemu has no robust mutexes, so the same source runs on the real kernel instead.
  describeWith(['x86-linux', 'gcc'], 'with threads', () => {
    it('prints what it prints on this computer', () => {
      const source = inRepository('packages/emulator-x86-core/test/programs/threads.c');
      gcc(['-static', source, '-o', 'program', '-lm']);
      execute('gcc', ['-O1', '-w', source, '-o', 'native', '-lm'], { cwd });
      expect(emulate(read('program'))).toEqual({
        stop: { kind: 'exit', status: 0 },
        text: execute(join(cwd, 'native')).stdout,
      });
    });
  });

  it.each(['-fPIC', '-fPIE', '-fno-pic'])('is assembled, and linked with glibc, with %s', (model) => {
    const source = `#include <stdio.h>\n#include <string.h>
      __thread int counter = 40; static __thread char name[9]; double table[] = {1.5, 2.5}; __int128 wide;
      int pick(int n) { switch (n) { case 0: return puts("a"); case 1: return counter++; case 2: return name[1];
        case 3: return table[counter & 1]; case 4: return wide >> n; case 5: return n * counter; default: return 7; } }
      int main(int count, char **words) { strcpy(name, words[0] + strlen(words[0]) - 3);
        printf("%d %s %.1Lf", pick(count) + pick(count + 2) + counter, name, (long double)table[count]); }`;
    const stream = new ObjectStream();
    assemble(gcc([model, '-g', '-S', '-xc', '-', '-o', '-'], source), stream);
    const file = (name) => ({ name, content: new Uint8Array(readFileSync(gcc([`-print-file-name=${name}`]).trim())) });
    const inputs = [
      ...['crt1.o', 'crti.o', 'crtbeginT.o'].map(file),
      { name: 'main.o', content: completeObject(stream.finish()) },
      ...['libc.a', 'libgcc.a', 'libgcc_eh.a', 'crtend.o', 'crtn.o'].map(file),
    ];
    const { bytes } = link(inputs, { processor: AARCH64 });
    writeFileSync(join(cwd, 'program'), bytes, { mode: 0o755 });
    expect(execute('qemu-aarch64', [join(cwd, 'program')]).stdout).toBe('83 ram 2.5');
    expect(emulate(bytes).text).toBe('83 ram 2.5');
  });
});
