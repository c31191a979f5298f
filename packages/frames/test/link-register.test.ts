// A toy processor whose calls leave the return address in a register, which no built-in target's do.
import { ConventionChecker, Timeline, traceCall } from '@callframe/frames';
import { Type } from '@callframe/ir';
import { MemoryHost } from '@callframe/machine';
import { describe, expect, it } from 'vitest';

const TOP = 256;
const inRegister = (register) => ({ pieces: [{ place: { kind: 'register', register }, offset: 0, size: 4 }] });
const backend = {
  name: 'toy',
  inputs: [],
  layout: { unitBits: 8, pointer: Type.I32 },
  locate: () => ({ arguments: [inRegister('a')], result: inRegister('a'), preserved: ['s'] }),
};

/** Each operation's effect, and the registers that it reads and writes. Memory operands count from `sp`. */
const OPERATIONS = {
  set: (register) => ['copy', [], [register]],
  add: (register) => ['other', [register], [register]],
  store: (register) => ['copy', [register, 'sp'], []],
  load: (register) => ['copy', ['sp'], [register]],
  call: () => ['call', [], ['lr']],
  return: () => ['return', ['lr'], []],
  exit: () => ['other', [], []],
};

class Toy {
  calls = { kind: 'processor', linkRegister: 'lr', redZone: 0 };
  stack = { growth: 'down', pointer: 'sp', framePointer: 'fp', wordSize: 4, alignment: 4 };
  symbols = [];
  code = [];
  breakpoints = [];
  state = { steps: 0, pc: 0, values: { a: 0, s: 7, lr: 0, sp: TOP }, memory: new Int32Array(TOP / 4), active: [{}] };

  constructor(functions) {
    for (const [name, text] of Object.entries(functions)) {
      const address = this.code.length;
      this.symbols.push({ name, address, size: this.code.push(...text.split('; ')) - address });
    }
  }

  get steps() {
    return this.state.steps;
  }
  get programCounter() {
    return this.state.pc;
  }
  get stackPointer() {
    return this.state.values.sp;
  }
  registers = () =>
    Object.entries(this.state.values).map(([name, value]) => ({ name, bits: 32, value: BigInt(value) }));
  readMemory = (address, count) => new Uint8Array(this.state.memory.buffer).slice(address, address + count);
  memoryMap = () => [{ name: 'stack', address: 0, size: TOP }];
  backtrace = () => this.frames(Infinity);
  setBreakpoints = (addresses) => Object.assign(this, { breakpoints: [...addresses] });
  observe = (observer) => Object.assign(this, { observer });
  snapshot = () => structuredClone(this.state);
  restore = (state) => Object.assign(this, { state: structuredClone(state) });

  instructionAt(address) {
    const [operation, register] = this.code[address].split(' ');
    const [effect, reads, writes] = OPERATIONS[operation](register);
    return { text: this.code[address], size: 1, effect, reads, writes };
  }

  frames(most) {
    const { active, pc } = this.state;
    const frames = active.map((frame, depth) => {
      const address = active[depth + 1]?.site ?? pc;
      const symbol = this.symbols.findLast((each) => each.address <= address);
      return { ...frame, function: symbol.name, address, offset: address - symbol.address };
    });
    return frames.reverse().slice(0, most);
  }

  run(budget = Infinity) {
    for (let left = budget; left > 0; left--) {
      if (this.code[this.state.pc] === 'exit') return { kind: 'exit', status: this.state.values.a };
      this.step(...this.code[this.state.pc].split(' '));
      if (this.breakpoints.includes(this.state.pc)) return { kind: 'breakpoint' };
    }
    return { kind: 'budget' };
  }

  step(operation, name, number) {
    const { state, observer } = this;
    const { values, memory, active } = state;
    const address = values.sp + Number(number);
    state.steps++;
    state.pc++;
    if (operation === 'set') values[name] = Number(number);
    else if (operation === 'add') values[name] += Number(number);
    else if (operation === 'store' || operation === 'load') {
      observer?.accessed(address, 4, operation === 'store' ? 'write' : 'read');
      if (operation === 'store') memory[address / 4] = values[name];
      else values[name] = memory[address / 4];
      if (name === 'lr') active.at(-1).returnSlot = operation === 'store' ? address : undefined;
    } else if (operation === 'call') {
      active.push({ site: state.pc - 1, entryPointer: values.sp });
      [values.lr, state.pc] = [state.pc, this.symbols.find((symbol) => symbol.name === name).address];
      observer?.called(this);
    } else {
      state.pc = values.lr;
      active.pop();
      observer?.returned(this);
    }
  }
}

const FRAMED = 'add sp -8; store lr 4; store s 0; set s 1; call leaf; load s 0; load lr 4; add sp 8; return';
const program = (outer = FRAMED) =>
  new Toy({
    _start: 'call main; add a 0; exit',
    main: 'add sp -4; store lr 0; set a 5; call outer; load lr 0; add sp 4; return',
    outer,
    leaf: 'add a 1; return',
  });
const facts = { backend, frames: [], sources: [] };
const trace = (at) => traceCall(new Timeline(new MemoryHost()).start(program()), facts, { at });
const slotsOf = ({ stack }) =>
  stack.at(-1).slots.map(({ role, name, address, place }) => [role, name, address ?? place]);

describe('a picture of a call through a link register', () => {
  it('has the return address in the register until the callee saves it', () => {
    const [, transferred, built] = trace('outer').phases;
    expect(transferred.sentence).toBe('The call puts the address at which main will go on in lr, and jumps to outer.');
    expect(slotsOf(transferred)).toEqual([
      ['argument', undefined, 'a'],
      ['return-address', undefined, 'lr'],
    ]);
    expect(built.sentence).toMatch(/^outer saves s and lr\b/);
    expect(slotsOf(built)).toEqual([
      ['argument', undefined, 'a'],
      ['return-address', undefined, TOP - 8],
      ['saved-register', 's', TOP - 12],
    ]);
  });

  it('gives a leaf no memory', () => {
    const { phases, fate } = trace('leaf');
    expect(fate).toBe('in-registers');
    expect(slotsOf(phases[2])).toEqual([
      ['argument', undefined, 'a'],
      ['return-address', undefined, 'lr'],
    ]);
    expect(phases[3].sentence).toContain('6, in a');
  });
});

describe('the checker, with a link register', () => {
  const check = (outer) => new ConventionChecker(program(outer), facts).run(100);

  it('passes a program that keeps the rules', () => expect(check()).toEqual({ kind: 'exit', status: 6 }));

  it.each([
    ['call leaf; return', 'overwritten-return', 'call leaf'],
    [FRAMED.replace('set s 1', 'store a 4'), 'overwritten-return', 'store a 4'],
    [FRAMED.replace('add sp 8', 'add sp 4'), 'unbalanced-stack', 'return'],
    [FRAMED.replace('load s 0; ', ''), 'lost-register', 'set s 1'],
  ])('finds what is wrong in `%s`', (outer, kind, instruction) => {
    expect(check(outer).violation).toMatchObject({ kind, instruction, function: 'outer' });
  });
});
