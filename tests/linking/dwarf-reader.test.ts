// gdb stops a program and saves its registers and stack. From those, the reader must find what gdb prints.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExecutable } from '@callframe/elf';
import { DebugReader } from '@callframe/object/dwarf';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeWith, execute, inRepository, scratchDirectory, seededRandom } from '#support';

/** Registers in the order of their DWARF numbers. The last is the program counter. */
const REGISTERS = {
  8: 'rax rdx rcx rbx rsi rdi rbp rsp r8 r9 r10 r11 r12 r13 r14 r15 rip'.split(' '),
  4: 'eax ecx edx ebx esp ebp esi edi eip'.split(' '),
};
const integer = (bytes) => bytes?.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);

function contentOf(piece, state, size) {
  if (piece.kind === 'register') return state.register(piece.register);
  return integer(piece.kind === 'memory' ? state.read(piece.address, size) : piece.bytes);
}

/** Each call as `function:line`, followed by its variables. */
function backtrace(reader, names, first, wordSize) {
  const calls = [];
  let state = first;
  let address = Number(state.register(names.length - 1));
  while (calls.at(-1)?.[0].startsWith('_start') !== true) {
    for (const frame of reader.framesAt(address, state)) {
      const values = frame.variables.flatMap(({ name, location }) => {
        const value = contentOf(location[0], state, 4);
        return value === undefined ? [] : `${name} = ${BigInt.asIntN(32, value)}`;
      });
      calls.push([`${frame.function}:${frame.position.line}`, ...values.sort()]);
    }
    const { frameAddress, returnAddress, saved } = reader.callerAt(address, state);
    const inner = state;
    const register = (number) => {
      if (names[number].endsWith('sp')) return BigInt(frameAddress);
      return saved.has(number) ? contentOf(saved.get(number), inner, wordSize) : inner.register(number);
    };
    state = { ...state, register };
    address = returnAddress - 1;
  }
  return calls;
}

describeWith(['gcc', 'gcc-m32', 'clang', 'gdb', 'addr2line', 'x86-linux'], "a compiler's DWARF", () => {
  describe.each([
    'gcc -O0 -gdwarf-5 -static-pie',
    'gcc -O2 -gdwarf-5 -gz -static',
    'gcc -Og -gdwarf-4 -m32 -static -fno-pie -fno-asynchronous-unwind-tables',
    'clang -O2 -gdwarf-5 -static -ffunction-sections',
    'clang -O1 -gdwarf-4 -static',
  ])('from %s', (command) => {
    const directory = scratchDirectory();
    const tool = (program, ...args) => execute(program, args, { cwd: directory }).stdout;
    let executable;

    beforeAll(() => {
      tool(...command.split(' '), '-nostdlib', inRepository('tests/linking/programs/debugged.c'), '-o', 'program');
      executable = readExecutable(readFileSync(join(directory, 'program')));
    });

    it('gives the calls and variables that gdb shows', () => {
      const script = [
        'set print entry-values no',
        'break *stop',
        'run',
        'info registers',
        'dump binary memory stack $sp-128 $sp+1024',
        'bt -full',
      ];
      const output = tool('gdb', '-batch', ...script.flatMap((line) => ['-ex', line]), 'program');
      const names = REGISTERS[executable.wordSize];
      const values = names.map((name) => BigInt(new RegExp(`^${name} +(\\w+)`, 'm').exec(output)[1]));
      const stack = readFileSync(join(directory, 'stack'));
      const top = Number(values[names.findIndex((name) => name.endsWith('sp'))]) - 128;
      const state = {
        register: (number) => values[number],
        read: (address, size) => stack.subarray(address - top, address - top + size),
      };
      const bias = Number(values.at(-1)) - executable.symbols.find(({ name }) => name === 'stop').address;
      const ours = backtrace(new DebugReader(executable, bias), names, state, executable.wordSize);

      const theirs = output
        .split(/^#/m)
        .slice(1)
        .map((text) => {
          const [, name, line] = /(\w+) \(.*:(\d+)\n/.exec(text);
          return [
            `${name}:${line}`,
            ...[...text.matchAll(/(\w+) ?= ?(-?\d+)/g)].map(([, key, value]) => `${key} = ${value}`).sort(),
          ];
        });
      // In optimised code gdb also recovers these two from the caller's description of the call. The reader does not.
      const isRecovered = (text) => /-O[12]/.test(command) && /^(depth|square) = 0$/.test(text);
      const comparable = (calls) => calls.map((call) => call.filter((text) => !isRecovered(text)));
      expect(comparable(ours)).toEqual(comparable(theirs));
      expect(ours[1]).toContain('limit = -77');
    });

    it('gives every address the line that addr2line gives', () => {
      const reader = new DebugReader(executable);
      const addresses = reader
        .functions()
        .flatMap(({ ranges }) =>
          ranges.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, index) => start + index)),
        );
      const theirs = tool('addr2line', '-e', 'program', ...addresses.map((address) => address.toString(16)));
      const ours = addresses
        .map((address) => reader.positionAt(address))
        .map((position) => (position ? `${position.file}:${position.line}` : '?'));
      expect(addresses.length).toBeGreaterThan(100);
      expect(ours).toEqual(
        theirs
          .trim()
          .split('\n')
          .map((line) => line.replace(/ \(.*/, '').replace(/.*:[?0]$/, '?')),
      );
    });

    it('gives the types of the source', () => {
      const reader = new DebugReader(executable);
      const global = (name) => reader.globals().find((variable) => variable.name === name);
      const word = executable.wordSize;
      const { type, location } = global('root');
      expect(location).toEqual([
        { kind: 'memory', address: executable.symbols.find(({ name }) => name === 'root').address },
      ]);
      expect(type).toMatchObject({ kind: 'alias', name: 'node', of: { kind: 'struct', size: word + 16 } });
      expect(type.of.members).toMatchObject([
        { name: 'next', offset: 0, type: { kind: 'pointer', of: { kind: 'const' } } },
        { name: 'grid', offset: word, type: { length: 2, of: { length: 3, of: { size: 2, encoding: 'signed' } } } },
        { name: 'low', offset: (word + 12) * 8, width: 3 },
        { name: 'high', offset: (word + 12) * 8 + 3, width: 9 },
      ]);
      expect(type.of.members[0].type.of.of).toBe(type.of);
      expect(global('sign').type.values).toEqual([
        { name: 'MINUS', value: -1n },
        { name: 'PLUS', value: 300n },
      ]);
      expect(reader.functions().find(({ name }) => name === 'descend').type).toMatchObject({
        result: { name: 'int' },
        parameters: [{ size: 4 }, { size: word }],
        isVariadic: true,
      });
    });

    it('gives only results or diagnostics when damaged', () => {
      const random = seededRandom(5);
      const tables = executable.sections.filter(({ name }) => /^\.(debug_|eh_frame$)/.test(name));
      const { address } = executable.symbols.find(({ name }) => name === 'descend');
      const state = { register: () => 4096n, read: (_, size) => new Uint8Array(size) };
      const outcomes = new Set();
      for (let round = 0; round < 150; round++) {
        const victim = random.pick(tables);
        const bytes = Uint8Array.from(victim.bytes);
        for (let count = 0; count < 2; count++)
          bytes[random.below(bytes.length)] = random.pick([0, 0xff, random.below(256)]);
        const reader = new DebugReader({
          ...executable,
          sections: tables.map((each) => (each === victim ? { ...each, bytes } : each)),
        });
        try {
          for (const ask of ['lines', 'functions', 'globals', 'framesAt', 'callerAt']) reader[ask](address + 20, state);
          outcomes.add('result');
        } catch (error) {
          outcomes.add(error.name === 'CompileError' ? 'diagnostic' : error.stack);
        }
      }
      expect([...outcomes].sort()).toEqual(['diagnostic', 'result']);
    });
  });
});
