/** Statements, and what happens on the way out of a scope. */

import { bitsOf, Flag, type Block as IrBlock, NO_VALUE, Op, Type, type Value } from '@callframe/ir';
import type {
  Assembly,
  Block,
  Definition,
  Entity,
  Expression,
  Guard,
  If,
  Loop,
  Return,
  Statement,
  Switch,
} from '../check/tree.ts';
import { alignmentOf, isAggregate, isBool, sizeOf } from '../types/types.ts';
import { call } from './calls.ts';
import { branchOn } from './conditions.ts';
import { addressOfEntity, assign, discard, evaluate, pointerSlot } from './expressions.ts';
import type { FunctionWriter } from './function-writer.ts';
import { accessFlags } from './function-writer.ts';
import { clear, initialize } from './initializers.ts';
import { copyOf } from './memory.ts';

export function statement(writer: FunctionWriter, node: Statement): void {
  if (node.kind !== 'block' && node.kind !== 'label') writer.locate(node.position);
  switch (node.kind) {
    case 'expression':
      discard(writer, node.expression);
      break;
    case 'block': {
      const outer = writer.scope;
      if (node !== writer.definition.body) writer.scope = writer.owner.declarations?.scopeOf(node) ?? outer;
      for (const item of node.items) statement(writer, item);
      endScope(writer, node);
      writer.scope = outer;
      break;
    }
    case 'definition':
      definition(writer, node);
      break;
    case 'if':
      ifStatement(writer, node);
      break;
    case 'loop':
      loop(writer, node);
      break;
    case 'switch':
      switchStatement(writer, node);
      break;
    case 'label':
      writer.place(writer.blockOf(node.label));
      break;
    case 'goto':
      leave(writer, node.guard, node.label.guard);
      writer.goTo(writer.blockOf(node.label));
      break;
    case 'computed-goto':
      writer.dispatcher ??= writer.addBlock(node.target.type.ir);
      writer.goTo(writer.dispatcher, evaluate(writer, node.target));
      break;
    case 'return':
      returnStatement(writer, node);
      break;
    case 'assembly':
      assembly(writer, node);
      break;
  }
}

/** Runs the cleanups, and frees the arrays, from one guard out to another. */
function leave(writer: FunctionWriter, inner: Guard | undefined, outer: Guard | undefined): void {
  for (let guard = inner; guard && guard !== outer && !writer.terminated; guard = guard.outer) {
    if (guard.cleanup) discard(writer, guard.cleanup);
    if (guard.freesStack)
      writer.emit(Op.StackRestore, Type.Void, [writer.load(Type.Ptr, writer.hiddenSlot(guard, Type.Ptr))]);
  }
}

function endScope(writer: FunctionWriter, { inner, outer, end }: Block): void {
  if (inner === outer) return;
  writer.locate(end);
  leave(writer, inner, outer);
}

/** Evaluates a result before cleanups run. A struct is copied, since a cleanup may change or free the original. */
function valueBeforeLeaving(writer: FunctionWriter, node: Expression, hasGuards: boolean): Value {
  const value = evaluate(writer, node);
  return hasGuards && isAggregate(node.type) ? copyOf(writer, value, node.type) : value;
}

export function statementExpression(writer: FunctionWriter, block: Block, last: Expression | undefined): Value {
  for (const item of block.items) statement(writer, item);
  if (last) writer.locate(last.position);
  const value = last ? valueBeforeLeaving(writer, last, block.inner !== block.outer) : NO_VALUE;
  endScope(writer, block);
  return value;
}

function definition(writer: FunctionWriter, { entity, initializer, size, guard, isSelfReferent }: Definition): void {
  if (!size) {
    const address = addressOfEntity(writer, entity);
    if (initializer) initialize(writer, entity, address, initializer, !isSelfReferent);
    else fillUninitialized(writer, entity, address, { units: sizeOf(entity.type) });
    return;
  }
  if (guard?.freesStack) writer.store(writer.hiddenSlot(guard, Type.Ptr), writer.emit(Op.StackSave, Type.Ptr, []));
  const units = evaluate(writer, size);
  const address = allocate(writer, units, Math.max(entity.alignment, alignmentOf(entity.type)));
  writer.store(pointerSlot(writer, entity), address);
  if (initializer) clear(writer, entity, address, units);
  else fillUninitialized(writer, entity, address, units);
}

/** Carries out `-ftrivial-auto-var-init`. As in gcc, the pattern is 0xFE in every byte, but a `_Bool` is false. */
function fillUninitialized(
  writer: FunctionWriter,
  entity: Entity,
  address: Value,
  size: { units: number } | Value,
): void {
  const { unit, types } = writer.owner;
  const { automaticFill } = unit.options;
  if (automaticFill === 'uninitialized' || entity.traits.staysUninitialized) return;
  const unitValue = automaticFill === 'zero' || isBool(entity.type) ? 0n : BigInt.asIntN(types.char.bits, 0xfefen);
  const units = typeof size === 'object' ? writer.size(size.units) : size;
  writer.fill(address, writer.fn.constant(types.char.ir, unitValue), units, accessFlags(entity.type));
}

function allocate(writer: FunctionWriter, units: Value, alignment: number): Value {
  const { layout, size } = writer.owner.types;
  writer.allocatesOnStack = true;
  if (alignment <= layout.maxAlignment) return writer.alloca(units);
  const slack = writer.size(alignment - 1);
  const start = writer.alloca(writer.binary(Op.Add, units, slack));
  return writer.offset(
    start,
    writer.binary(Op.And, writer.unary(Op.Neg, writer.convert(Op.PtrToInt, size.ir, start)), slack),
  );
}

function ifStatement(writer: FunctionWriter, { branches, otherwise }: If): void {
  const { fn } = writer;
  const join = fn.addBlock();
  for (let index = 0; index < branches.length; index++) {
    const { position, condition, body } = branches[index];
    const taken = fn.addBlock();
    const rest = otherwise || index < branches.length - 1 ? fn.addBlock() : join;
    writer.locate(position);
    branchOn(writer, condition, taken, rest);
    writer.place(taken);
    statement(writer, body);
    writer.goTo(join);
    if (rest !== join) writer.place(rest);
  }
  if (otherwise) statement(writer, otherwise);
  writer.place(join);
}

function loop(writer: FunctionWriter, { condition, step, body, testsFirst, next, exit, position }: Loop): void {
  const { fn } = writer;
  const top = testsFirst && !step ? writer.blockOf(next) : fn.addBlock();
  const test = (tested: Expression, again: IrBlock): void => {
    writer.locate(tested.position);
    branchOn(writer, tested, again, writer.blockOf(exit));
  };
  // Macros wrap their statements in `do ... while (0)`, which needs no blocks.
  const runsOnce = !testsFirst && condition?.kind === 'constant' && condition.value === 0n;
  if (!runsOnce) writer.place(top);
  if (condition && testsFirst) {
    const inside = fn.addBlock();
    test(condition, inside);
    writer.place(inside);
  }
  statement(writer, body);
  if (step || !testsFirst) writer.placeIfUsed(next);
  if (testsFirst) {
    writer.locate(step?.position ?? position);
    if (step) discard(writer, step);
    writer.goTo(top);
  } else if (condition && !runsOnce) test(condition, top);
  writer.placeIfUsed(exit);
}

function switchStatement(writer: FunctionWriter, node: Switch): void {
  const value = evaluate(writer, node.value);
  if (node.value.kind === 'constant') {
    const known = node.value.value;
    writer.goTo(
      writer.blockOf(node.cases.find(({ low, high }) => low <= known && known <= high)?.label ?? node.otherwise),
    );
  } else {
    // The IR's cases are signed, so an unsigned range that crosses the sign bit becomes two cases.
    const bits = bitsOf(node.value.type.ir);
    const middle = 1n << BigInt(bits - 1);
    const cases = node.cases.flatMap(({ low, high, label }) => {
      const to = writer.blockOf(label);
      if (high < middle) return { low, high, to };
      const upper = { low: BigInt.asIntN(bits, low < middle ? middle : low), high: BigInt.asIntN(bits, high), to };
      return low < middle ? [{ low, high: middle - 1n, to }, upper] : upper;
    });
    writer.switch(value, cases, writer.blockOf(node.otherwise));
  }
  statement(writer, node.body);
  writer.placeIfUsed(node.exit);
}

function returnStatement(writer: FunctionWriter, { value, guard, isTailCall, position }: Return): void {
  const isVoid = writer.definition.type.result.kind === 'void';
  let result = NO_VALUE;
  if (isTailCall && value?.kind === 'call') result = call(writer, value, NO_VALUE, Flag.MustTail);
  else if (value) result = isVoid ? discard(writer, value) : valueBeforeLeaving(writer, value, guard !== undefined);
  leave(writer, guard, undefined);
  writer.locate(position);
  if (result && !isVoid) writer.return(result);
  else returnNothing(writer);
}

/** Where a function gives no result though it should, as `main` may, the result is zero. */
export function returnNothing(writer: FunctionWriter): void {
  const { result } = writer.definition.type;
  if (result.kind === 'void') writer.return();
  else writer.return(!isAggregate(result) ? writer.fn.constant(result.ir, 0) : writer.temporary(result));
}

function assembly(writer: FunctionWriter, { template, outputs, inputs, clobbers, isPure, position }: Assembly): void {
  const values = inputs.map(({ value }) => evaluate(writer, value));
  const described = {
    template,
    outputs: outputs.map(({ constraint, target }) => ({ constraint, type: target.type.ir })),
    inputs: inputs.map(({ constraint }) => constraint),
    clobbers,
  };
  writer.locate(position);
  const results = isPure
    ? [writer.emit(Op.PureAssembly, described.outputs[0].type, values, writer.owner.sharedAssembly(described))]
    : writer.assembly(described, values);
  for (const [index, result] of results.entries()) assign(writer, outputs[index].target, result);
}
