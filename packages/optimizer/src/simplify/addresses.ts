// An address is kept in the form that machines take: `offset(offset(base, index), constant)`.
import { Flag, NO_VALUE, Op, sizeOf, Type, testsEquality, type Value } from '@callframe/ir';
import { asSigned, isUnsignedComparison } from '../analysis/conditions.ts';
import { readConstant } from '../analysis/constant-memory.ts';
import { baseOf, displacementOf } from '../analysis/pointers.ts';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/** How deep in an index a constant term is looked for. */
const DEPTH_LIMIT = 4;

/** The constant term of an index: 12 for `(i + 3) * 4`. Under a sign extension, only `nowrap` operations come apart. */
function constantTerm(rewriter: Rewriter, index: Value, isExtended: boolean, depth = 0): bigint {
  const { fn } = rewriter;
  const op = fn.op(index);
  if (depth === DEPTH_LIMIT) return 0n;
  if (op === Op.SExt) return constantTerm(rewriter, fn.operand(index, 0), true, depth + 1);
  const isLinear = (op === Op.Add || op === Op.Mul || op === Op.Shl) && rewriter.isConstant(fn.operand(index, 1));
  if (!isLinear || (isExtended && !rewriter.cannotWrap(index))) return 0n;
  const constant = fn.bits(fn.operand(index, 1));
  if (op === Op.Add) return constant;
  return (
    constantTerm(rewriter, fn.operand(index, 0), isExtended, depth + 1) *
    (op === Op.Mul ? constant : 1n << (constant & 63n))
  );
}

/** The rest of such an index, computed in the width of a pointer: `i * 4` for `(i + 3) * 4`. */
function variableTerm(rewriter: Rewriter, index: Value): Value {
  const { fn, program } = rewriter;
  const op = fn.op(index);
  const operand = fn.operand(index, 0);
  if (op === Op.Add) return rewriter.resize(operand, program.layout.pointer, Op.SExt);
  const inner = variableTerm(rewriter, operand);
  return op === Op.SExt ? inner : rewriter.binary(op, inner, fn.bits(fn.operand(index, 1)));
}

function moved(rewriter: Rewriter, from: Value, by: Value): Value {
  return rewriter.make(Op.Offset, Type.Ptr, [from, by]);
}

const offset: Rule = (rewriter, _value, base, units) => {
  const { fn, program } = rewriter;
  // p + 0 → p
  if (fn.smallConstant(units) === 0) return base;
  if (rewriter.isWithConstant(base, Op.Offset)) {
    const [inner, constant] = fn.operands(base);
    // (p + c) + d → p + (c + d)
    if (rewriter.isConstant(units)) return moved(rewriter, inner, rewriter.binary(Op.Add, constant, units));
    // (p + c) + i → (p + i) + c
    return moved(rewriter, moved(rewriter, inner, units), constant);
  }
  if (rewriter.isConstant(units)) return NO_VALUE;
  // p + (i + c) → (p + i) + c
  const constant = constantTerm(rewriter, units, false);
  if (constant === 0n || BigInt.asIntN(28, constant) !== constant) return NO_VALUE;
  return moved(
    rewriter,
    moved(rewriter, base, variableTerm(rewriter, units)),
    fn.constant(program.layout.pointer, constant),
  );
};

/** Whether an address lies within a slot, global or function that no other definition can replace. */
function isInsideOwnObject({ fn, program }: Rewriter, address: Value): boolean {
  const base = baseOf(fn, address);
  const at = displacementOf(fn, address);
  if (fn.op(base) === Op.Slot) return at >= 0 && at < sizeOf(program.layout, fn.detail<Op.Slot>(base).type);
  const symbol = program.definitionAt(fn, base);
  if (symbol?.kind === 'function') return at === 0;
  return symbol?.kind === 'global' && at >= 0 && at < sizeOf(program.layout, symbol.type);
}

export function compareAddresses(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn, program } = rewriter;
  const op = fn.op(value);
  const type = fn.type(value);
  const base = baseOf(fn, left);
  const isObject = fn.op(base) === Op.Slot || fn.op(base) === Op.Symbol;
  // p + c == p + d → c == d, and within one object p + c < p + d → c < d
  if (base === baseOf(fn, right) && (testsEquality(op) || (isObject && isUnsignedComparison(op)))) {
    const [first, second] = [left, right].map((address) =>
      fn.constant(program.layout.pointer, displacementOf(fn, address)),
    );
    return rewriter.compare(asSigned(op), type, first, second);
  }
  // An address inside an object is neither null nor inside another object. One just past the end may be.
  if (!testsEquality(op) || !isInsideOwnObject(rewriter, left)) return NO_VALUE;
  const differs = fn.smallConstant(right) === 0 || isInsideOwnObject(rewriter, right);
  return differs ? fn.constant(type, op === Op.Ne ? 1 : 0) : NO_VALUE;
}

/** A load from constant memory is its content. */
const load: Rule = (rewriter, value, address) => {
  const { fn, program } = rewriter;
  const content = fn.flags(value) & Flag.Volatile ? undefined : readConstant(program, fn, address, fn.type(value));
  if (content === undefined) return NO_VALUE;
  if (typeof content === 'bigint') return rewriter.constant(fn.type(value), content);
  return rewriter.make(Op.Offset, Type.Ptr, [
    fn.symbol(content.symbol),
    fn.constant(program.layout.pointer, content.addend),
  ]);
};

export const ADDRESS_RULES: Rules = { [Op.Offset]: offset, [Op.Load]: load };
