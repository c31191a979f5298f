import { KeyScript, loadHack, loadHackVm } from '@callframe/emulator-hack';
import { assemble, printHackFile } from '@callframe/isa-hack';
import { isLoadError, MemoryHost } from '@callframe/machine';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '#support';

const encode = (text) => new TextEncoder().encode(text);
const hackFile = (code) =>
  encode(printHackFile(assemble({ name: 'a.asm', content: code.replaceAll(' ', '\n') }).words));
const cpu = (code, options = {}) => loadHack(hackFile(code), { host: new MemoryHost(), ...options });
const vm = (code, options = {}) =>
  loadHackVm([{ name: 'Sys.vm', content: code.replaceAll(';', '\n') }], { host: new MemoryHost(), ...options });
const word = (machine, address) => (machine.readMemory(address, 1)[0] << 16) >> 16;
const COUNTING = '(loop) @0 M=M+1 D=M @loop D;JNE @1 M=M+1 @loop 0;JMP';

describe('the CPU', () => {
  it('jumps to the old A and writes the old M, as the hardware does', () => {
    const machine = cpu('@4 AM=A+1;JMP @0 M=1 @1 M=1');
    expect(machine.run()).toEqual({ kind: 'exit', status: 0 });
    expect([0, 1, 4].map((address) => word(machine, address))).toEqual([0, 1, 5]);
  });

  it('copies its input port to its output port, and exits', () => {
    const host = new MemoryHost('hi');
    const machine = cpu('(next) @24578 D=M @end D;JLT @24577 M=D @next 0;JMP (end) @7 D=A @24579 M=D', { host });
    expect([machine.run(), host.text()]).toEqual([{ kind: 'exit', status: 7 }, 'hi']);
  });

  it('faults above the keyboard', () => {
    expect(cpu('@30000 M=1').run().fault).toMatchObject({ kind: 'bad-address', backtrace: [{ address: 1 }] });
  });

  it('keeps to a budget exactly, inside translated code too', () => {
    const machine = cpu(COUNTING);
    expect(machine.run(5 * 60_000 + 1)).toEqual({ kind: 'budget' });
    expect([machine.steps, machine.readMemory(0, 1)[0], machine.programCounter]).toEqual([300_001, 60_000, 1]);
  });

  it('stops at a breakpoint in hot code, and goes back to a snapshot', () => {
    const machine = cpu(COUNTING);
    machine.run(100_000);
    const snapshot = machine.snapshot();
    machine.setBreakpoints([5]);
    expect([machine.run().kind, machine.steps]).toEqual(['breakpoint', 5 * 65_536]);
    machine.restore(snapshot);
    expect([machine.steps, word(machine, 0)]).toEqual([100_000, 20_000]);
  });

  it('is the same with and without translation, on random programs', () => {
    const COMPUTATIONS = '0 1 -1 D A !D !A -D -A D+1 A+1 D-1 A-1 D+A D-A A-D D&A D|A'.split(' ');
    for (let seed = 1; seed <= 12; seed++) {
      const { below, pick } = seededRandom(seed);
      const computation = () => pick(COMPUTATIONS).replace('A', pick(['A', 'M', 'M']));
      const piece = (index) =>
        pick([
          `@${below(8)} ${pick(['M', 'D', 'MD', 'AD', 'AMD'])}=${computation()}`,
          `@${below(8)} D=D+M @7 A=D&A MD=${computation()}`,
          `@L${index + 1} D=D-1;${pick(['JGT', 'JEQ', 'JGE', 'JLT', 'JNE', 'JLE'])} @${below(8)} M=D+M`,
        ]);
      const body = Array.from({ length: 60 }, (_, index) => `(L${index}) ${piece(index)}`);
      const code = `${body.join(' ')} (L60) @9 M=M+1 @L0 0;JMP`;
      const [fast, slow] = [cpu(code), cpu(code, { translate: false })];
      for (let slice = 0; slice < 20; slice++) {
        const budget = below(9000);
        expect(fast.run(budget)).toEqual(slow.run(budget));
        expect([fast.registers(), fast.readMemory(0, 10)]).toEqual([slow.registers(), slow.readMemory(0, 10)]);
      }
    }
  });
});

describe('the VM', () => {
  it('compares exactly', () => {
    const machine = vm('push constant 20000;neg;push constant 20000;lt');
    machine.run();
    expect(word(machine, 256)).toBe(-1);
  });

  it("builds the book's frame", () => {
    const machine = vm('function Sys.init 0;push constant 9;call Sys.f 1;function Sys.f 1;push argument 0;return');
    machine.run(4);
    expect([...machine.readMemory(0, 3)]).toEqual([268, 267, 261]);
    expect([...machine.readMemory(261, 7)]).toEqual([9, 3, 261, 256, 0, 0, 0]);
  });

  it('takes a step for a label only where a jump lands on it, as the official emulator does', () => {
    const machine = vm(
      'function Sys.init 0;label a;label b;label c;push static 0;push constant 1;add;pop static 0;goto a',
    );
    machine.run(1 + 6 * 30_000);
    expect(machine.readMemory(16, 1)[0]).toBe(30_000);
  });

  it('loses a write to RAM[0] through `that`, as the official emulator does', () => {
    const machine = vm('function Sys.init 0;push constant 7;push constant 999;pop that 0;pop static 0;label e;goto e');
    expect([machine.run().kind, word(machine, 0), word(machine, 16)]).toEqual(['exit', 261, 7]);
  });

  it('tells an observer of calls and returns', () => {
    const machine = vm('function Sys.init 0;call Sys.f 0;label e;goto e;function Sys.f 0;push constant 0;return');
    const events = [];
    const note = (kind) => () => events.push(`${kind} ${machine.backtrace()[0].function}`);
    machine.observe({ called: note('called'), returned: note('returned to') });
    machine.run();
    expect(events).toEqual(['called Sys.f', 'returned to Sys.init']);
  });

  it.each([
    ['function Sys.init 0;call Sys.init 0', 'stack-overflow', 'stack overflow'],
    ['function Sys.init 0;push constant 1;pop this 2', 'bad-address', 'write to address 2, through a null pointer'],
    ['function Sys.init 1;push local 1', 'bad-address', "'local 1' in a function that declares 1 locals"],
    ['add', 'bad-address', 'stack underflow'],
  ])('names the fault of %j', (code, kind, message) => {
    expect(vm(code).run().fault).toMatchObject({ kind, message });
  });
});

describe('the loaders', () => {
  it('refuse or run 4,000 mutations of a program, and never throw anything else', () => {
    const { below, pick } = seededRandom(1);
    const originals = [
      [hackFile(`@3 D=A @KBD M=D ${COUNTING}`), '01\n', (bytes, options) => loadHack(bytes, options)],
      [
        encode(
          'function Sys.init 1\nlabel L\npush constant 300\npop pointer 1\npush that 10\ncall Sys.init 1\nif-goto L\nreturn',
        ),
        '0123456789 \n',
        (content, options) => loadHackVm([{ name: 'Sys.vm', content }], options),
      ],
    ];
    const outcomes = new Set();
    for (let count = 0; count < 4000; count++) {
      const [original, alphabet, load] = pick(originals);
      const bytes = original.slice(0, below(8) ? original.length : below(original.length));
      for (let left = 1 + below(2); left > 0; left--)
        bytes[below(bytes.length)] = below(4) ? pick(encode(alphabet)) : below(256);
      try {
        outcomes.add(load(bytes, { host: new MemoryHost() }).run(300).kind);
      } catch (thrown) {
        if (!isLoadError(thrown)) throw thrown;
        outcomes.add('refused');
      }
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['refused', 'fault', 'budget']));
  });
});

describe('a key script', () => {
  const screen = () => new Uint16Array(8192);
  const reads = (script, length) => Array.from({ length }, () => script.read(screen));

  it('strikes characters and named keys, holds them, and stops', () => {
    const script = new KeyScript('a{Left:2}{none:1}{{:1}{stop}b');
    expect(reads(script, 12)).toEqual([97, 97, 97, 0, 0, 0, 130, 130, 0, 123, undefined, undefined]);
  });

  it('ends a run that only waits for a key', () => {
    const script = new KeyScript('');
    expect([reads(script, 20_001).at(-1), script.ending]).toEqual([undefined, 'idle']);
  });

  it.each(['{lft}', 'é', 'a{'])('refuses %s', (script) => {
    expect(() => new KeyScript(script)).toThrow(SyntaxError);
  });
});
