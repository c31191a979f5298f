// A whole guest that is as unlike x86 as the core allows: 32 registers, a link register, and instructions of four bytes.
import { Builder, loadLinux, Processor } from '@callframe/emulator-core';
import {
  add,
  apply,
  below,
  constant,
  convert,
  equal,
  Flow,
  flagLeft,
  flagModel,
  flagRight,
  I32,
  I64,
  multiply,
  Operation,
  queryFlags,
  vectorRegister,
} from '@callframe/emulator-core/tree';

export const [LINK, SP] = [30, 31];
export const [EQUAL, BELOW] = [0, 1];
export const CALLS = ['exit_group', 'write', 'fstat', 'rt_sigaction', 'rt_sigreturn', 'alarm'];
const COMPARISON = 1;
const START = 0x10000;

const names = (letter) => Array.from({ length: 32 }, (_, number) => `${letter}${number}`);
const signed = (byte) => (byte << 24) >> 24;
const relative = ({ operation }, distance) => operation.address + 4 * signed(distance);

/** Each instruction is its number in this table, and three operands of a byte each. */
const INSTRUCTIONS = {
  set: (b, to, high, low) => b.assign(b.general(to), high * 256 + low),
  address: (b, to, distance) => b.assign(b.general(to), relative(b, distance)),
  add: (b, to, left, right) => b.assign(b.general(to), add(b.general(left), b.general(right))),
  addi: (b, to, left, right) => b.assign(b.general(to), add(b.general(left), signed(right))),
  mul: (b, to, left, right) => b.assign(b.general(to), multiply(b.general(left), b.general(right))),
  load: (b, to, base, offset) => b.assign(b.general(to), b.load(add(b.general(base), offset), 8)),
  store: (b, from, base, offset) => b.store(add(b.general(base), offset), 8, b.general(from)),
  splat: (b, to, from) => b.assign(vectorRegister(to), apply('i32x4.splat', convert(b.general(from), I32))),
  vadd: (b, to, from) => b.assign(vectorRegister(to), apply('i32x4.add', vectorRegister(to), vectorRegister(from))),
  digits: (b, to, from) =>
    b.helper((cpu) => cpu.setRegister(to, BigInt(String(cpu.register(from)).length)), { changes: [b.general(to)] }),
  compare: (b, left, right) => b.recordFlags(COMPARISON, b.general(left), b.general(right)),
  branch: (b, condition, distance) => b.branch(queryFlags(condition), relative(b, distance)),
  call: (b, distance) => {
    b.jump(Flow.Call, constant(I64, relative(b, distance)));
    b.assign(b.general(LINK), b.operation.next);
    b.markFrame();
  },
  return: (b) => {
    b.jump(Flow.Return, b.general(LINK));
    b.markFrame();
  },
  system: (b) => b.systemCall(),
};
const MNEMONICS = Object.keys(INSTRUCTIONS);

const architecture = {
  wordSize: 8,
  longestInstruction: 4,
  registerNames: names('r'),
  vectorNames: names('v'),
  stackPointer: SP,
  linkRegister: LINK,
  stack: { growth: 'down', pointer: 'r31', framePointer: 'r29', wordSize: 8, alignment: 16 },
  calls: { redZone: 0 },
  conventions: { usual: { integerRegisters: [0, 1], floatRegisters: [0], resultRegisters: [0] } },
  programCounterName: 'pc',
  // Bit 0 of the flags is `EQUAL`, and bit 1 is `BELOW`.
  flags: flagModel(2, (kind, query) => {
    const bits = convert(flagRight, I32);
    const [same, less] =
      kind === COMPARISON ? [equal(flagLeft, flagRight), below(flagLeft, flagRight)] : [equal(bits, 1), equal(bits, 2)];
    return [same, less][query] ?? add(same, multiply(less, 2));
  }),
};

class TinyProcessor extends Processor {
  decode([opcode, ...operands], address) {
    if (!MNEMONICS[opcode]) return undefined;
    const operation = new Operation(address, 4, [MNEMONICS[opcode], ...operands]);
    INSTRUCTIONS[MNEMONICS[opcode]](new Builder(this, operation), ...operands);
    return operation;
  }

  describe({ instruction }) {
    return {
      text: instruction.join(' '),
      effect: ['call', 'return'].includes(instruction[0]) ? instruction[0] : 'other',
    };
  }

  registers() {
    return [
      ...names('r').map((name, number) => ({ name, bits: 64, value: this.register(number) })),
      ...names('v').map((name, number) => ({ name, bits: 128, value: this.vector(number) })),
    ];
  }
}

const convention = {
  wordSize: 8,
  numberRegister: 8,
  argumentRegisters: [0, 1, 2, 3, 4, 5],
  resultRegister: 0,
  nameOf: (number) => CALLS[number],
  statusLayout: { size: 8, fields: { mode: [0, 8] } },
  openFlags: { directory: 0o40000, noFollow: 0o100000 },
};

/** A frame is the 32 registers, the flags, the program counter and the mask. */
const signalFrames = {
  enter(cpu, { top, handler, restorer, mask }) {
    const words = [...names('r').map((_, number) => cpu.register(number)), cpu.flags(), cpu.programCounter, mask];
    for (const [index, word] of words.entries()) cpu.store(top - 288 + 8 * index, 8, BigInt(word));
    cpu.setRegister(SP, BigInt(top - 288));
    cpu.setRegister(LINK, BigInt(restorer));
    cpu.programCounter = handler;
  },
  leave(cpu) {
    const words = Array.from({ length: 35 }, (_, index) => cpu.load(cpu.stackPointer + 8 * index, 8));
    for (let number = 0; number < 32; number++) cpu.setRegister(number, words[number]);
    cpu.setFlags(Number(words[32]));
    return { programCounter: Number(words[33]), mask: words[34] };
  },
};

const abi = {
  platform: 'tiny',
  hardwareCapabilities: 0,
  createProcessor: (memory) => new TinyProcessor(architecture, memory),
  conventionOf: () => convention,
  signalFrames,
};

/** Loads statements such as `add 1 2 3`. A statement `name:` starts a function, and `.name:` is a label inside one. */
export function loadTiny(source, options) {
  const labels = new Map();
  const statements = [];
  for (const text of source.trim().split(/\s*[;\n]\s*/)) {
    if (text.endsWith(':')) labels.set(text.slice(0, -1), statements.length);
    else statements.push(text.split(' '));
  }
  const bytes = Uint8Array.from(
    statements.flatMap(([mnemonic, ...operands], index) => [
      MNEMONICS.indexOf(mnemonic),
      ...[0, 1, 2].map((at) =>
        labels.has(operands[at]) ? labels.get(operands[at]) - index : Number(operands[at] ?? 0),
      ),
    ]),
  );
  const executable = {
    entry: START,
    sections: [],
    segments: [{ address: START, size: bytes.length, bytes, readable: true, executable: true }],
    programHeaders: { address: 0, entrySize: 0, count: 0 },
    symbols: [...labels]
      .filter(([name]) => name[0] !== '.')
      .map(([name, index]) => ({ name, type: 'function', size: 0, address: START + 4 * index })),
  };
  return loadLinux(abi, executable, options);
}
