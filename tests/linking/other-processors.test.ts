import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { link, readArchive, readObject, writeArchive, writeObject } from '@callframe/elf';
import { AARCH64 } from '@callframe/isa-aarch64';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeWith, execute, inRepository, scratchDirectory } from '#support';
import { RISCV_64 } from './processors.ts';

describeWith(['clang', 'ar', 'readelf', 'addr2line', 'qemu-riscv64', 'qemu-aarch64'], "clang's objects", () => {
  describe.each([
    ['riscv64', '-fPIE', RISCV_64],
    ['riscv64', '-fno-pie', RISCV_64],
    ['aarch64', '-fPIE', AARCH64],
  ])('for %s with %s', (name, model, processor) => {
    const directory = scratchDirectory();
    const tool = (program, ...args) => {
      const { stdout, stderr } = execute(program, args, { cwd: directory });
      expect(stderr).toBe('');
      return stdout;
    };
    const load = (file) => readFileSync(join(directory, file));
    const save = (file, bytes) => writeFileSync(join(directory, file), bytes, { mode: 0o755 });
    const copyArchive = (description) => {
      const { members } = readArchive(load('all.a'));
      return writeArchive(
        members.map(({ name, bytes }) => ({ name, bytes: writeObject(readObject(bytes, description)) })),
      );
    };

    beforeAll(() => {
      const sources = ['library', 'main'].map((part) => inRepository(`tests/linking/programs/foreign-${part}.c`));
      tool(
        'clang',
        `--target=${name}-linux-gnu`,
        model,
        '-O1',
        '-gdwarf-4',
        '-fno-addrsig',
        '-funwind-tables',
        '-c',
        ...sources,
      );
      tool('ar', 'rcS', 'all.a', 'foreign-library.o', 'foreign-main.o');
    });

    it('are read from an archive and written to one, even with no relocation described', () => {
      const facts = (file) =>
        tool('readelf', '-W', '--file-header', '--relocs', file)
          .match(/(Machine|Flags):.*|^\w{16}(?= +\w{16} R_)|R_\w+ .*/gm)
          .map((line) => line.replace(/ +/g, ' '));
      expect(facts('all.a').length).toBeGreaterThan(100);
      save('copy.a', copyArchive({ ...processor, relocations: new Map() }));
      expect(facts('copy.a')).toEqual(facts('all.a'));
      expect(tool('readelf', '--archive-index', 'copy.a')).toMatch(/foreign-library\.o.*\n\tpick\n/);
    });

    it('link into a program that runs, with true line and unwind tables', () => {
      const { bytes, symbols } = link([{ name: 'copy.a', content: copyArchive(processor) }], { processor });
      save('program', bytes);
      expect(execute(`qemu-${name}`, [join(directory, 'program')])).toMatchObject({ status: 42 });
      const { address, size } = symbols.find((symbol) => symbol.name === 'aligned');
      expect(tool('addr2line', '-sfe', 'program', address.toString(16))).toBe('aligned\nforeign-library.c:19\n');
      const range = [address, address + size].map((each) => each.toString(16).padStart(16, '0')).join('..');
      expect(tool('readelf', '--debug-dump=frames', 'program')).toContain(`pc=${range}`);
    });
  });
});
