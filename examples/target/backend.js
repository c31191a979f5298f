// The backend for Pocket, a made-up 32-bit machine that has little beyond what every backend must take.
// Each call has registers of its own, as many as it likes, so there is nothing to allocate. A program is JSON.
import {
  alignUp,
  bitsOf,
  compileError,
  contentOf,
  isLeaf,
  legalize,
  Op,
  opInfo,
  placeObjects,
  requireDefinitions,
  Type,
} from '@callframe/ir';

const layout = {
  unitBits: 8,
  pointer: Type.I32,
  maxAlignment: 4,
  vaList: Type.Ptr,
  c: { char: Type.I8, int: Type.I32, long: Type.I32, double: Type.F64, longDouble: Type.F64 },
};

const ON_WORDS = new Set([Op.Add, Op.Sub, Op.And, Op.Or, Op.Eq, Op.SLt, Op.Branch]);
/** These are optional, but the C library formats floats in arrays of variable length. */
const ON_THE_STACK = new Set([Op.Alloca, Op.StackSave, Op.StackRestore]);

/** Legalisation builds everything else from these: multiplication, shifts, 64-bit integers, floats, switches. */
const capabilities = {
  widestInteger: Type.I32,
  floats: [],
  supports: (op, type) => (ON_WORDS.has(op) && type === Type.I32) || ON_THE_STACK.has(op),
  aggregates: false,
  variadics: false,
};

/** No object lies below this, so that the machine can catch a null pointer. */
export const FIRST_ADDRESS = 4096;

const sizeOf = (type) => (type === Type.Ptr ? 4 : bitsOf(type) / 8);

/** A value's handle is its register's number. */
function compileFunction(fn, addressOf) {
  const frame = placeObjects(layout, fn.slots);
  const constants = new Map();
  const slots = new Map();
  fn.forEachUse((value) => {
    const op = fn.op(value);
    if (op === Op.Slot) slots.set(value, frame.offsets.get(fn.detail(value)));
    else if (isLeaf(op)) constants.set(value, op === Op.Symbol ? addressOf(fn.detail(value)) : Number(fn.bits(value)));
  });

  const numbers = new Map(fn.blocks.map((block, index) => [block, index]));
  const blocks = fn.blocks.map((block) => {
    const code = [];
    for (let at = block.first; at; at = fn.next(at)) {
      const edges = at === block.last ? block.successors.map((edge) => [numbers.get(edge.to), edge.arguments]) : [];
      code.push({ ...instructionFor(fn, at), result: at, operands: fn.operands(at), edges });
    }
    return { parameters: block.parameters, code };
  });
  const { name, valueLimit: registerCount } = fn;
  const { end: frameSize, alignment } = frame;
  return { name, registerCount, frameSize, alignment, constants: [...constants], slots: [...slots], blocks };
}

/** The upper bits of a register that holds a narrow integer mean nothing, until it is extended. */
function instructionFor(fn, at) {
  const op = fn.op(at);
  const { name } = opInfo(op);
  switch (op) {
    case Op.Offset:
      return { name: 'add' };
    case Op.Trunc:
    case Op.PtrToInt:
      return { name: 'move' };
    case Op.IntToPtr:
      return { name: 'zext', size: sizeOf(fn.type(fn.operand(at, 0))) };
    case Op.SExt:
    case Op.ZExt:
      return { name, size: sizeOf(fn.type(fn.operand(at, 0))) };
    case Op.Load:
      return { name, size: sizeOf(fn.type(at)) };
    case Op.Store:
      return { name, size: sizeOf(fn.type(fn.operand(at, 1))) };
    case Op.Result:
    case Op.Trap:
      return { name, detail: fn.detail(at) };
    default:
      return { name };
  }
}

function describeFrame({ name, entry }) {
  const place = (register) => ({ kind: 'register', register: `r${register}` });
  const slots = entry.parameters.map((parameter) => ({ role: 'argument', place: place(parameter), size: 4 }));
  return { function: name, symbol: name, slots, bodyOffset: 0, lines: [] };
}

function compile(module, { entry = 'main' } = {}) {
  legalize(module, { layout, capabilities });
  const isSystemCall = (name) => name.startsWith('__system_');
  requireDefinitions(module, isSystemCall);
  const systemCalls = [...module.symbols.values()].filter(({ kind, name }) => kind === 'import' && isSystemCall(name));

  // A function's address is its number, counted from 2, since C uses 1 for SIG_IGN. An undefined weak import is null.
  const callable = [...module.functions, ...systemCalls];
  const data = placeObjects(layout, module.globals, FIRST_ADDRESS);
  const addresses = new Map([
    ...callable.map(({ name }, index) => [name, index + 2]),
    ...[...data.offsets].map(([{ name }, address]) => [name, address]),
  ]);
  const addressOf = (name) => addresses.get(module.resolve(name)) ?? 0;
  if (!addressOf(entry)) throw compileError('undefined-symbol', `the program has no function '${entry}'`);

  const program = {
    entry: addressOf(entry),
    functions: callable.map((each) =>
      each.kind === 'import' ? { name: each.name } : compileFunction(each, addressOf),
    ),
    data: [...data.offsets].map(([global, address]) => [address, [...contentOf(layout, global, addressOf)]]),
    dataEnd: alignUp(data.end, 16),
  };
  const bytes = new TextEncoder().encode(JSON.stringify(program));
  return { kind: 'exe', files: [{ name: 'program.pocket', bytes }], frames: module.functions.map(describeFrame) };
}

function locate({ parameters, result }) {
  const passed = (area, index, { type }) => ({
    pieces: [{ place: { kind: 'indexed', area, index }, offset: 0, size: typeof type === 'number' ? sizeOf(type) : 4 }],
    indirect: typeof type !== 'number',
    reason: 'The call instruction carries every value, an aggregate by its address.',
  });
  return {
    convention: 'pocket',
    arguments: parameters.map((parameter, index) => passed('arguments', index, parameter)),
    result: result && passed('results', 0, result),
    cleanup: 'callee',
    preserved: [],
  };
}

export const backend = {
  name: 'pocket',
  layout,
  capabilities,
  conventions: ['pocket'],
  macros: { __POCKET__: '1' },
  outputs: { exe: '.pocket' },
  inputs: ['.pocket'],
  locate,
  compile,
  link: (files) => ({ kind: 'exe', files, frames: [] }),
};
