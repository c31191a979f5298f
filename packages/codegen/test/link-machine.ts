// A backend and a simulator for a small machine that is unlike x86, on the kit's public exports alone. The machine has
// 72 registers and a link register, and can neither exchange registers nor move memory to memory. Every value is a
// 64-bit integer or float.
import {
  Access,
  Anchor,
  ArgumentPlaces,
  CallSite,
  COPY,
  direct,
  FIRST_SPILL_SLOT,
  FunctionWriter,
  generateModule,
  inRegister,
  isRegister,
  Mark,
  receiveParameters,
  Selection,
  selectFunction,
  sendResult,
  Unit,
} from '@callframe/codegen';
import { isFloat, isScalar, Op, sizeOf, Type } from '@callframe/ir';
import { BinaryStream } from '@callframe/object';

const range = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);
const [SCRATCH, FP, LR, SP, FIRST_FLOAT, FLOAT_SCRATCH, REGISTER_COUNT] = [28, 29, 30, 31, 32, 71, 72];
const PRESERVED = [...range(18, 28), FP, ...range(62, 71)];
const CLOBBERED = range(0, REGISTER_COUNT).filter((each) => each !== SP && !PRESERVED.includes(each));

const registerFile = (integers) => ({
  classes: [
    { registers: integers, scratch: SCRATCH },
    { registers: range(FIRST_FLOAT, FLOAT_SCRATCH), scratch: FLOAT_SCRATCH },
  ],
  preserved: [...PRESERVED, LR],
});

const rules = {
  name: 'standard',
  cleanup: 'caller',
  preserved: PRESERVED,
  clobbered: CLOBBERED,
  resultRegister: 0,
  returnsResultAddress: false,
  homeAreaSize: 0,
  registerFile: registerFile([...range(0, SCRATCH), FP, LR]),
  registerFileWithFramePointer: registerFile(range(0, SCRATCH)),
};

const layout = {
  unitBits: 8,
  pointer: Type.I64,
  maxAlignment: 16,
  vaList: Type.Ptr,
  c: { char: Type.I8, int: Type.I32, long: Type.I64, double: Type.F64, longDouble: Type.F64 },
};

export const machine = {
  name: 'link',
  layout,
  word: 8,
  stackPointer: SP,
  framePointer: FP,
  linkRegister: LR,
  stackAlignment: 16,
  leafStackAlignment: 16,
  pushesArguments: false,
  instructionAlignment: 4,
  codeAlignment: 4,
  describeType: (type) => ({ registerClass: Number(isFloat(type)), size: 8 }),
  classOf: (register) => Number(register >= FIRST_FLOAT),
  nameOf: (register) => ({ [FP]: 'fp', [LR]: 'lr', [SP]: 'sp' })[register] ?? `r${register}`,
  dwarfNumberOf: (register) => register,
  savedSizeOf: () => 8,

  /** Four registers of each kind take arguments. Aggregates go on the stack, and come back at the address in r8. */
  plan({ parameters, result }) {
    const places = new ArgumentPlaces(range(0, 4), range(FIRST_FLOAT, FIRST_FLOAT + 4), 8);
    const passings = parameters.map(({ type }) => {
      const register = isScalar(type) ? (isFloat(type) ? places.floats : places.integers).shift() : undefined;
      if (register !== undefined) return direct([inRegister(register, 8)], 'It takes the next register.');
      return places.onStack(sizeOf(layout, type), 8, 'It goes on the stack.');
    });
    if (result && !isScalar(result.type))
      return places.finish(rules, passings, { parts: [inRegister(8, 8)], indirect: true, reason: 'By address.' });
    const parts = result && [inRegister(isFloat(result.type) ? FIRST_FLOAT : 0, 8)];
    return places.finish(rules, passings, parts && direct(parts, 'It takes the first register.'));
  },
};

/** A register or a place on the stack, plus an offset. */
const addressAt = (base, offset = 0) => ({ base, offset, plus: (more) => addressAt(base, offset + more) });

class Selector extends Selection {
  /** By instruction, its name and whatever else it needs; and by remat, the instruction that computes it. */
  details = [];
  remats = [];

  emit(name, results = [], sources = [], detail = {}) {
    this.details[this.addInstruction(1, 8)] = { name, ...detail };
    for (const register of results) this.implies(register, Access.Write);
    for (const register of sources) this.implies(register, Access.Read);
  }

  access(name, results, sources, address) {
    this.emit(name, results, typeof address.base === 'number' ? [...sources, address.base] : sources, { address });
    if (address.base.anchor === Anchor.Local) this.marks(Mark.UsesFrame);
  }

  addRemat(remat) {
    const register = ~(this.remats.push(remat) - 1);
    if (remat.address?.base.anchor === Anchor.Local) this.code.frameRemats.add(register);
    return register;
  }

  constant(value) {
    return this.addRemat({ name: 'set', value: BigInt(value) });
  }

  addressRemat(place) {
    return this.addRemat({ name: 'address', address: addressAt(place) });
  }

  materialize(leaf) {
    const { fn } = this;
    return fn.op(leaf) === Op.Slot
      ? this.addressRemat(this.frame.placeOf(fn.detail(leaf)))
      : this.constant(fn.bits(leaf));
  }
}

const mover = {
  atPlace: addressAt,
  atRegister: addressAt,
  atPointer: (s, pointer) => addressAt(s.register(pointer)),
  load: (s, value, address) => s.access('load', [s.result(value)], [], address),
  store: (s, address, value) => s.access('store', [], [s.register(value)], address),
  storePart: (s, address, register) => s.access('store', [], [register], address),
  loadRemat: (s, place) => s.addRemat({ name: 'load', address: addressAt(place) }),
  copyMemory(s, to, from, size) {
    for (let offset = 0; offset < size; offset += 8) {
      const word = s.temporary();
      s.access('load', [word], [], from.plus(offset));
      s.access('store', [], [word], to.plus(offset));
    }
  },
};

const selectCall = (kind) => (s, call) => {
  const site = new CallSite(s, mover, call, kind);
  site.writeStackArguments();
  site.registers.copy();
  s.emit(kind, [], [], { label: site.calleeName });
  site.describeCall();
  site.registers.imply();
  if (kind === 'call') site.receiveResult();
};

const compute = (name) => (s, value) =>
  s.emit(
    name,
    [s.result(value)],
    s.fn.operands(value).map((operand) => s.register(operand)),
  );

const RULES = {
  [Op.Add]: compute('add'),
  [Op.Offset]: compute('add'),
  [Op.Sub]: compute('subtract'),
  [Op.Mul]: compute('multiply'),
  [Op.Bitcast]: compute('move'),
  [Op.Load]: (s, value) => mover.load(s, value, mover.atPointer(s, s.fn.operand(value, 0))),
  [Op.Store]: (s, value) => mover.store(s, mover.atPointer(s, s.fn.operand(value, 0)), s.fn.operand(value, 1)),
  [Op.Call]: selectCall('call'),
  [Op.Jump]: (s) => s.emit('jump'),
  [Op.Branch]: (s, value) => s.emit('branch', [], [s.register(s.fn.operand(value, 0))]),
  [Op.Return]: (s, value) => {
    const registers = sendResult(s, mover, value);
    registers.copy();
    s.emit('return');
    registers.imply();
  },
};

const selectionRules = {
  ruleFor: (s, value) => RULES[s.fn.op(value)],
  selectEntry: (s) => receiveParameters(s, mover),
  selectTailCall: selectCall('tail-call'),
};

/** Keeps each instruction as an object, and four bytes in its place. */
class Program extends BinaryStream {
  instructions = [];
  indices = new Map();

  constructor() {
    super({
      name: 'link',
      wordSize: 8,
      returnAddressRegister: LR,
      entryUnwindRules: [],
      dataRelocation() {},
      padCode() {},
    });
  }

  label(label) {
    super.label(label);
    this.indices.set(label, this.instructions.length);
  }

  emit(name, registers, detail) {
    this.instructions.push({ ...detail, name, registers });
    this.zeros(4);
  }
}

class Writer extends FunctionWriter {
  isFramed = true;

  enterBlock(isFramed) {
    this.isFramed = isFramed;
  }

  writePrologue() {
    const { stream, frame, unwind } = this;
    this.isFramed = true;
    if (frame.isEmpty) return;
    stream.emit('address', [SP, SP], { offset: -frame.depth });
    unwind.describeBase(SP, frame.depth);
    for (const saved of frame.saved) {
      stream.emit('store', [saved.register, SP], { offset: frame.depth - saved.depth });
      unwind.describeSaved(saved);
    }
    if (frame.hasPointer) stream.emit('address', [FP, SP], { offset: frame.depth - frame.baseDepth });
    unwind.describeBase(frame.base, frame.baseDepth);
  }

  writeEnd(instruction, isFramed) {
    const { stream, frame } = this;
    if (isFramed && !frame.isEmpty) {
      for (const { register, depth } of frame.saved)
        stream.emit('load', [register, SP], { offset: frame.depth - depth });
      stream.emit('address', [SP, SP], { offset: frame.depth });
    }
    const { name, label } = this.selection.details[instruction];
    stream.emit(name === 'return' ? name : 'jump', [], { label });
  }

  writeJump(label) {
    this.stream.emit('jump', [], { label });
  }

  writeBranch(instruction, sense, label) {
    this.stream.emit('branch', this.registersOf(instruction), { sense, label });
  }

  writeInstruction(instruction) {
    const { code, details } = this.selection;
    if (code.opcodes[instruction] !== COPY) this.writeDetail(details[instruction], this.registersOf(instruction));
    else if (this.moveOfCopy(instruction)) this.writeMove(this.moveOfCopy(instruction));
  }

  writeMove({ to, from, exchanges }) {
    if (exchanges || (!isRegister(to) && !isRegister(from))) throw new Error('the machine has no such move');
    if (from < 0) this.writeDetail(this.selection.remats[~from], [to]);
    else if (from >= FIRST_SPILL_SLOT) this.writeInFrame('load', [to], this.frame.depthOfSpill(from));
    else if (to >= FIRST_SPILL_SLOT) this.writeInFrame('store', [from], this.frame.depthOfSpill(to));
    else this.stream.emit('move', [to, from]);
  }

  registersOf(instruction) {
    const { firstOperands, operandEnds } = this.selection.code;
    return [...this.compiled.allocation.locations.subarray(firstOperands[instruction], operandEnds[instruction])];
  }

  writeDetail({ name, address, ...detail }, registers) {
    const { base, offset } = address ?? {};
    if (typeof base !== 'object') this.stream.emit(name, registers, { ...detail, offset });
    else if (base.anchor === Anchor.Stack)
      this.stream.emit(name, [...registers, SP], { offset: base.displacement + offset });
    else this.writeInFrame(name, registers, this.frame.depthOf(base) - offset);
  }

  writeInFrame(name, registers, depth) {
    const { base, baseDepth } = this.isFramed ? this.frame : { base: SP, baseDepth: 0 };
    this.stream.emit(name, [...registers, base], { offset: baseDepth - depth });
  }
}

export function compile(module, level) {
  const unit = new Unit(machine, module, { level, verify: true });
  const program = new Program();
  const generator = {
    unit,
    select: (inputs) => selectFunction(new Selector(unit, inputs), selectionRules),
    createWriter: (compiled, output) => new Writer(compiled, output),
    createBinaryStream: () => new Program(),
  };
  const describeFrames = generateModule(generator, program);
  program.finish();
  return { program, frames: describeFrames() };
}

/** Calls a function, and checks that it keeps the convention. Gives its result and the most stack that it used. */
export function simulate({ instructions, indices }, name, ...parameters) {
  const TOP = 1n << 20n;
  const memory = new Map();
  const initial = range(0, REGISTER_COUNT).map((register) => BigInt(-1000 - register));
  const r = Object.assign([...initial], parameters, { [SP]: TOP, [LR]: -1n });
  let lowest = TOP;
  for (let pc = indices.get(name); pc >= 0; ) {
    const { name, registers, offset = 0, value, label, sense } = instructions[pc++];
    const [a, b, c] = registers;
    const target = indices.get(label);
    if (name === 'set') r[a] = value;
    else if (name === 'move') r[a] = r[b];
    else if (name === 'add') r[a] = BigInt.asIntN(64, r[b] + r[c]);
    else if (name === 'subtract') r[a] = BigInt.asIntN(64, r[b] - r[c]);
    else if (name === 'multiply') r[a] = BigInt.asIntN(64, r[b] * r[c]);
    else if (name === 'address') r[a] = r[b] + BigInt(offset);
    else if (name === 'load') r[a] = memory.get(r[b] + BigInt(offset));
    else if (name === 'store') memory.set(r[b] + BigInt(offset), r[a]);
    else if (name === 'call') [r[LR], pc] = [BigInt(pc), target];
    else if (name === 'return') pc = Number(r[LR]);
    else if (name === 'jump' || (r[a] !== 0n) === sense) pc = target;
    if (r[SP] % 16n !== 0n) throw new Error('the stack pointer is not aligned');
    if (r[SP] < lowest) lowest = r[SP];
  }
  if (r[SP] !== TOP || PRESERVED.some((register) => r[register] !== initial[register]))
    throw new Error('a preserved register was changed');
  return { value: r[0], stackUsed: Number(TOP - lowest) };
}
