// Summarises a few functions of the C library, and does their work in place where the arguments allow it.
//
// Legal when the name has the standard's signature, is not marked `noBuiltin`, and is either an import that does not
// come from the host or a definition that linking took from the library. A function that the program itself defines is
// judged by its code, whatever its name.
import {
  Builder,
  callMatches,
  Flag,
  type IrFunction,
  NO_VALUE,
  Op,
  signatureOf,
  Type,
  type Value,
} from '@callframe/ir';
import { callsIn } from '../analysis/call-graph.ts';
import { readConstant } from '../analysis/constant-memory.ts';
import { MemoryRegion, type Summary } from '../analysis/summary.ts';
import { emitBefore } from '../edit/edges.ts';
import { calleeName, type FunctionPass, type Program } from '../program.ts';

type CType = 'pointer' | 'int' | 'size' | 'float' | 'double';

interface LibraryFunction {
  /** The result's type, then the parameters'. */
  readonly types: readonly CType[];
  readonly summary: Summary;
  /** Gives a value for the call, which need then not be made, or `NO_VALUE`. */
  readonly simplify?: (program: Program, fn: IrFunction, call: Value) => Value;
}

const INSPECTS: Summary = { reads: MemoryRegion.Arguments, writes: MemoryRegion.None, captures: 0, returns: 'always' };
const FINDS: Summary = { ...INSPECTS, captures: 1 };
const WRITES: Summary = { ...FINDS, writes: MemoryRegion.Arguments };

/** Longer strings are left to the library. */
const STRING_LIMIT = 256;

/** The characters at an address, without the final zero, if they are constant. */
function constantString(program: Program, fn: IrFunction, address: Value): bigint[] | undefined {
  const characters: bigint[] = [];
  while (characters.length < STRING_LIMIT) {
    const character = readConstant(program, fn, address, program.layout.c.char, characters.length);
    if (typeof character !== 'bigint') return undefined;
    if (character === 0n) return characters;
    characters.push(character);
  }
  return undefined;
}

/** `strlen("abc")` is 3. */
function lengthOfConstant(program: Program, fn: IrFunction, call: Value): Value {
  const text = constantString(program, fn, fn.operand(call, 1));
  return text ? fn.constant(fn.type(call), text.length) : NO_VALUE;
}

/** `strcmp` of two constants is the difference of the first characters that differ. */
function compareConstants(program: Program, fn: IrFunction, call: Value): Value {
  const [left, right] = [1, 2].map((index) => constantString(program, fn, fn.operand(call, index)));
  if (!left || !right) return NO_VALUE;
  const at = [...left, 0n].findIndex((character, index) => character !== (right[index] ?? 0n));
  return fn.constant(fn.type(call), at < 0 ? 0n : (left[at] ?? 0n) - (right[at] ?? 0n));
}

/** `strcpy(to, "abc")` is a copy of 4 units. */
function copyConstant(program: Program, fn: IrFunction, call: Value): Value {
  const text = constantString(program, fn, fn.operand(call, 2));
  if (!text || text.length >= SHORT) return NO_VALUE;
  const [, to, from] = fn.operands(call);
  emitBefore(fn, call, Op.Copy, Type.Void, to, from, fn.constant(program.layout.pointer, text.length + 1));
  return to;
}

/** Blocks up to this size are moved without a call by every backend that moves any. */
const SHORT = 64;

/** A short `memcpy` or `memset` of a constant size is a `copy` or `fill`. */
function asInstruction(op: Op): LibraryFunction['simplify'] {
  return (_program, fn, call) => {
    const [, ...operands] = fn.operands(call);
    const size = fn.smallConstant(operands[2]) ?? -1;
    if (size < 0 || size > SHORT) return NO_VALUE;
    emitBefore(fn, call, op, Type.Void, ...operands);
    return operands[0];
  };
}

/** `sqrt(x)` becomes `fsqrt x`. The library is still called when the result is a NaN, since it then sets `errno`. */
function rootInPlace(program: Program, fn: IrFunction, call: Value): Value {
  const type = fn.type(call);
  if (program.goal === 'size' || !program.isNative(Op.FSqrt, type)) return NO_VALUE;
  const [callee, operand] = fn.operands(call);
  const builder = new Builder(program.module, fn);
  const head = fn.blockOf(call);
  const [join, failed] = [fn.splitBlock(call), fn.addBlock()];
  builder.moveBefore(call);
  builder.moveTo(head);
  const root = builder.unary(Op.FSqrt, operand);
  builder.branch(builder.compare(Op.FNe, root, root), failed, [join, root]);
  builder.moveTo(failed);
  builder.jump(join, builder.callAddress(callee, fn.detail<Op.Call>(call), [operand]));
  return fn.addParameter(join, type);
}

const SETS_ERRNO: Summary = { reads: MemoryRegion.None, writes: MemoryRegion.Shared, captures: 0, returns: 'always' };

const FUNCTIONS = new Map<string, LibraryFunction>([
  ['sqrt', { types: ['double', 'double'], summary: SETS_ERRNO, simplify: rootInPlace }],
  ['sqrtf', { types: ['float', 'float'], summary: SETS_ERRNO, simplify: rootInPlace }],
  ['strlen', { types: ['size', 'pointer'], summary: INSPECTS, simplify: lengthOfConstant }],
  ['strcmp', { types: ['int', 'pointer', 'pointer'], summary: INSPECTS, simplify: compareConstants }],
  ['strncmp', { types: ['int', 'pointer', 'pointer', 'size'], summary: INSPECTS }],
  ['memcmp', { types: ['int', 'pointer', 'pointer', 'size'], summary: INSPECTS }],
  ['strchr', { types: ['pointer', 'pointer', 'int'], summary: FINDS }],
  ['strrchr', { types: ['pointer', 'pointer', 'int'], summary: FINDS }],
  ['memchr', { types: ['pointer', 'pointer', 'int', 'size'], summary: FINDS }],
  ['strcpy', { types: ['pointer', 'pointer', 'pointer'], summary: WRITES, simplify: copyConstant }],
  ['memcpy', { types: ['pointer', 'pointer', 'pointer', 'size'], summary: WRITES, simplify: asInstruction(Op.Copy) }],
  ['memmove', { types: ['pointer', 'pointer', 'pointer', 'size'], summary: WRITES }],
  ['memset', { types: ['pointer', 'pointer', 'int', 'size'], summary: WRITES, simplify: asInstruction(Op.Fill) }],
]);

function libraryFunction({ module, layout }: Program, name: string | undefined): LibraryFunction | undefined {
  const known = name === undefined ? undefined : FUNCTIONS.get(name);
  const symbol = known && module.symbols.get(name as string);
  const isStandard =
    symbol?.kind === 'import' ? !symbol.from : symbol?.kind === 'function' && symbol.attributes.fromLibrary;
  const signature = isStandard && !symbol?.noBuiltin ? module.signatureOf(name as string) : undefined;
  if (!known || !signature) return undefined;
  const types = {
    pointer: Type.Ptr,
    int: layout.c.int,
    size: layout.pointer,
    float: Type.F32,
    double: layout.c.double,
  };
  const [result, ...parameters] = known.types.map((type) => types[type]);
  return callMatches(signatureOf(parameters, result), signature) ? known : undefined;
}

/** Whether `simplifyLibraryCalls` has a rule for a function. */
export function maySimplifyCallsOf(program: Program, name: string): boolean {
  return libraryFunction(program, name)?.simplify !== undefined;
}

/**
 * Gives summaries to the imported library functions. One that the module defines is summarised from its code instead,
 * since what it writes, such as `errno`, may be a private global.
 */
export function summarizeLibrary(program: Program): void {
  for (const name of FUNCTIONS.keys()) {
    const known = libraryFunction(program, name);
    if (known && program.module.symbols.get(name)?.kind === 'import') program.summaries.set(name, known.summary);
  }
}

/** Does the work of library calls whose arguments have turned out constant, or that take one instruction. */
export const simplifyLibraryCalls: FunctionPass = (body) => {
  const { program, fn } = body;
  let changed = false;
  // From the last call back, so that splitting a block moves each instruction once.
  for (const call of callsIn(fn).reverse()) {
    const name = calleeName(fn, call);
    const simplify = libraryFunction(program, name)?.simplify;
    const declared = simplify && program.module.signatureOf(name as string);
    if (!declared || fn.flags(call) & Flag.MustTail || !callMatches(fn.detail<Op.Call>(call), declared)) continue;
    const result = simplify(program, fn, call);
    if (result) fn.replace(call, result);
    changed ||= result !== NO_VALUE;
  }
  if (changed) body.flowChanged();
  return changed;
};
