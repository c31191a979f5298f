import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { link as linkFor, readArchive, readExecutable, readObject, writeArchive, writeObject } from '@callframe/elf';
import { X86_32, X86_64 } from '@callframe/isa-x86';
import { SectionFlag } from '@callframe/object';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory, seededRandom } from '#support';

const NAMES = ['start', 'main', 'other', 'library-with-a-long-name'];
const EXPECTED = { status: 42, stdout: '1 2 3 hello world strong end' };

describeWith(['gcc', 'ld', 'ar', 'readelf', 'x86-linux'], "gcc's objects", () => {
  describe.each([
    ['-m64', '-fPIE'],
    ['-m64', '-fPIC -fno-plt'],
    ['-m64', '-fno-pie'],
    ['-m32', '-fPIE'],
    ['-m32', '-fno-pie -fno-plt'],
  ])('built with %s %s', (width, model) => {
    const processor = width === '-m32' ? X86_32 : X86_64;
    const link = (files, options) => linkFor(files, { processor, ...options });
    const directory = scratchDirectory();
    const tool = (program, ...args) => {
      const { stdout, stderr } = execute(program, args, { cwd: directory });
      expect(stderr).toBe('');
      return stdout;
    };
    const input = (name) => ({ name, content: readFileSync(join(directory, name)) });
    const save = (name, bytes) => writeFileSync(join(directory, name), bytes, { mode: 0o755 });
    const inputs = () => ['library.a', 'start.o', 'main.o', 'other.o'].map(input);

    beforeAll(() => {
      const sources = NAMES.map((name) => fileURLToPath(new URL(`programs/${name}.c`, import.meta.url)));
      tool(
        'gcc',
        width,
        ...`${model} -c -O1 -g -fcommon -ffunction-sections -fno-stack-protector`.split(' '),
        ...sources,
      );
      tool('ar', 'rcs', 'library.a', `${NAMES[3]}.o`);
    });

    it('link and run, without unused code, to the same bytes each time', () => {
      const { bytes, symbols } = link(inputs());
      save('program', bytes);
      expect(execute(join(directory, 'program'))).toMatchObject(EXPECTED);
      expect(symbols.find(({ name }) => name === 'from_library').file).toBe(`library.a(${NAMES[3]}.o)`);
      expect(symbols.find(({ name }) => name === 'shared').size).toBe(400);
      expect(symbols.map(({ name }) => name)).not.toContain('unused');
      expect(Buffer.compare(link(inputs()).bytes, bytes)).toBe(0);
    });

    it('keep their unwind and debug information', () => {
      const { bytes } = link(inputs());
      save('program', bytes);
      const { symbols, segments } = readExecutable(bytes);
      const functions = symbols.filter(({ type }) => type === 'function');
      const described = [...tool('readelf', '-a', '-w', 'program').matchAll(/FDE cie=\w+ pc=(\w+)/g)];
      expect(described.map(([, start]) => Number.parseInt(start, 16)).sort()).toEqual(
        functions.map(({ address }) => address),
      );
      const { address } = functions.find(({ name }) => name === 'choice');
      expect(tool('addr2line', '-sfe', 'program', address.toString(16))).toBe('choice\nother.c:4\n');
      expect(segments.map(({ writable, executable }) => [writable, executable])).toEqual([
        [false, false],
        [false, true],
        [true, false],
      ]);
    });

    it('are still good for GNU ld after being read and written', () => {
      const members = NAMES.map((name) => ({
        name: `${name}.o`,
        bytes: writeObject(readObject(input(`${name}.o`).content, processor)),
      }));
      for (const { name, bytes } of members) save(`copy-${name}`, bytes);
      save('copy.a', writeArchive([members[3], members[0]]));
      expect(tool('ar', 't', 'copy.a')).toBe(`${NAMES[3]}.o\nstart.o\n`);
      tool(
        'ld',
        '-m',
        width === '-m32' ? 'elf_i386' : 'elf_x86_64',
        '--gc-sections',
        '-o',
        'copy',
        'copy-main.o',
        'copy-other.o',
        'copy.a',
      );
      expect(execute(join(directory, 'copy'))).toMatchObject(EXPECTED);
    });

    it('have their undefined and duplicate symbols reported', () => {
      const twice = { ...input('other.o'), name: 'again.o' };
      expect(() => link([...inputs().slice(2), twice], { keep: ['unused'] })).toThrow(
        expect.objectContaining({
          problems: expect.arrayContaining([
            { kind: 'duplicate', symbol: 'choice', files: ['other.o', 'again.o'] },
            { kind: 'undefined', symbol: '_start', references: [] },
            { kind: 'undefined', symbol: 'never_defined', references: [{ file: 'main.o', from: 'unused' }] },
          ]),
        }),
      );
    });

    it('give only results or diagnostics when damaged', () => {
      const random = seededRandom(1);
      const files = inputs();
      const program = link(files).bytes;
      const damage = (original) => {
        const bytes = Uint8Array.from(original);
        for (let count = 0; count < 4; count++) {
          const offset = random.pick([
            random.below(200),
            bytes.length - 1 - random.below(2000),
            random.below(bytes.length),
          ]);
          bytes[offset] = random.pick([0, 0xff, random.below(256)]);
        }
        return random.below(10) === 0 ? bytes.subarray(0, random.below(bytes.length)) : bytes;
      };
      const outcomes = new Set();
      for (let round = 0; round < 300; round++) {
        const victim = random.below(files.length);
        try {
          if (round % 3 === 0) readExecutable(damage(program));
          else link(files.with(victim, { name: 'damaged', content: damage(files[victim].content) }));
          outcomes.add('result');
        } catch (error) {
          outcomes.add(error.name === 'CompileError' ? 'diagnostic' : error.stack);
        }
      }
      expect([...outcomes].sort()).toEqual(['diagnostic', 'result']);
    });
  });
});

describe('objects made in memory', () => {
  const link = (files, options) => linkFor(files, { processor: X86_64, ...options });
  const section = (name, relocations = []) => ({
    name,
    kind: 'bytes',
    flags: SectionFlag.Allocate | SectionFlag.Execute,
    alignment: 1,
    size: 4,
    bytes: new Uint8Array(4),
    relocations,
  });
  const symbol = (name, place, value = 0) => ({
    name,
    binding: 'global',
    type: 'function',
    visibility: 'default',
    section: place,
    value,
    size: 0,
  });
  const object = (processor, name) => ({ processor, sections: [section('.text')], symbols: [symbol(name, 0)] });

  it('may have more sections than a 16-bit number counts', () => {
    const sections = Array.from({ length: 66000 }, (_, index) => section(`.text.${index}`));
    const read = readObject(writeObject({ processor: X86_32, sections, symbols: [symbol('größe', 65999)] }), X86_32);
    expect(read.sections[read.symbols.find(({ name }) => name === 'größe').section].name).toBe('.text.65999');
  });

  it('are parsed from an archive only when needed', () => {
    const bytes = writeArchive(['_start', 'spare'].map((name) => ({ name, bytes: writeObject(object(X86_64, name)) })));
    readArchive(bytes).members[1].bytes.fill(0);
    expect(link([{ name: 'a', content: bytes }]).symbols.map(({ name }) => name)).toEqual(['_start']);
    expect(() => link([{ name: 'a', content: bytes }], { keep: ['spare'] })).toThrow('a(spare) is not an ELF file');
  });

  it('must be for one machine', () => {
    const inputs = [
      { name: 'a.o', content: object(X86_64, '_start') },
      { name: 'b.o', content: object(X86_32, 'f') },
    ];
    expect(() => link(inputs)).toThrow('b.o is for x86-32, but the program is for x86-64');
  });

  it('are refused when an address does not fit its field', () => {
    const sections = [section('.text', [{ offset: 0, kind: X86_64.relocations.get(11), symbol: 1, addend: 0 }])];
    const content = { processor: X86_64, sections, symbols: [symbol('_start', 0), symbol('far', 'absolute', 2 ** 31)] };
    expect(() => link([{ name: 'a.o', content }])).toThrow(
      "the reference to 'far' from '_start' in a.o needs the value 2147483648",
    );
  });
});
