// Questions about an operation, all answered from its row in the opcode table.
import { Effect, instructionOps, OP_COUNT, opInfo, type Relation } from './opcode-table.ts';
import { Op, Trait } from './opcodes.ts';

const TRAITS = Int32Array.from({ length: OP_COUNT }, (_, op) => opInfo(op).traits);
const EFFECTS = Uint8Array.from({ length: OP_COUNT }, (_, op) => opInfo(op).effects);

const ARITHMETIC = Trait.IntegerArithmetic | Trait.FloatArithmetic;
const COMPARISON = Trait.IntegerComparison | Trait.FloatComparison;

/** Whether the operation has at least one of the traits, as in `hasTrait(op, Trait.Shift | Trait.Rotation)`. */
export function hasTrait(op: Op, traits: Trait): boolean {
  return (TRAITS[op] & traits) !== 0;
}

/** Whether the operation may have at least one of the effects. */
export function hasEffect(op: Op, effects: Effect): boolean {
  return (EFFECTS[op] & effects) !== 0;
}

/** True for constants and for the addresses of symbols and slots, which stand in no block and are usable in all. */
export function isLeaf(op: Op): boolean {
  return hasTrait(op, Trait.Leaf);
}

/** False for leaves, block parameters and what has been deleted. */
export function isInstruction(op: Op): boolean {
  return hasTrait(op, Trait.Instruction);
}

/** True for the instructions that end a block. */
export function isTerminator(op: Op): boolean {
  return hasTrait(op, Trait.Terminator);
}

/** True for the instructions that only give a result. They cannot fault, so they may be moved, merged and dropped. */
export function isPure(op: Op): boolean {
  return EFFECTS[op] === Effect.None && isInstruction(op);
}

/** True for arithmetic, overflow tests, comparisons and conversions: `fold` computes these from their one or two operands. */
export function isComputation(op: Op): boolean {
  return hasTrait(op, ARITHMETIC | COMPARISON | Trait.Conversion | Trait.OverflowTest);
}

/** True for the scalar operations that also take vectors, and then work on each lane apart. */
export function isLanewise(op: Op): boolean {
  const isConversion = op === Op.SToF || op === Op.UToF || op === Op.FToS || op === Op.FToU;
  return hasTrait(op, ARITHMETIC | COMPARISON) || isConversion || op === Op.Select;
}

/** True for integer and float comparisons. */
export function isComparison(op: Op): boolean {
  return hasTrait(op, COMPARISON);
}

/** True for `load`, `store`, `copy` and `fill`, whose operands say all the memory that they touch. */
export function isPlainAccess(op: Op): boolean {
  return hasTrait(op, Trait.ScalarAccess | Trait.BlockAccess);
}

/** True for calls and whatever else reads or writes memory that its operands do not describe. */
export function hasUnknownEffects(op: Op): boolean {
  return hasEffect(op, Effect.Reads | Effect.Writes) && !isPlainAccess(op);
}

/** How a comparison reads its operands. Equality of integers is the same whether signed or unsigned. */
export type ComparisonKind = 'signed' | 'unsigned' | 'float';

function kindOf(comparison: Op): ComparisonKind {
  if (hasTrait(comparison, Trait.FloatComparison)) return 'float';
  return hasTrait(comparison, Trait.Unsigned) ? 'unsigned' : 'signed';
}

const COMPARISONS = { signed: {}, unsigned: {}, float: {} } as Record<ComparisonKind, Record<Relation, Op>>;
for (const op of instructionOps().filter(isComparison)) {
  COMPARISONS[kindOf(op)][relationOf(op)] = op;
  if (!hasTrait(op, Trait.FloatComparison | Trait.Signed)) COMPARISONS.unsigned[relationOf(op)] = op;
}

const INVERSE: Readonly<Record<Relation, Relation>> = { eq: 'ne', ne: 'eq', lt: 'ge', ge: 'lt', gt: 'le', le: 'gt' };
const SWAPPED: Readonly<Record<Relation, Relation>> = { eq: 'eq', ne: 'ne', lt: 'gt', ge: 'le', gt: 'lt', le: 'ge' };

/** What a comparison tests. The operation must be a comparison. */
export function relationOf(comparison: Op): Relation {
  return opInfo(comparison).relation as Relation;
}

/** The comparison that tests a relation: `comparisonOf('unsigned', 'lt')` is `ult`. */
export function comparisonOf(kind: ComparisonKind, relation: Relation): Op {
  return COMPARISONS[kind][relation];
}

/** True for `eq`, `ne`, `feq` and `fne`. */
export function testsEquality(op: Op): boolean {
  const { relation } = opInfo(op);
  return relation === 'eq' || relation === 'ne';
}

/** The comparison with the opposite answer. The ordered float comparisons have none, because of NaN. */
export function invertComparison(comparison: Op): Op | undefined {
  const kind = kindOf(comparison);
  if (!isComparison(comparison) || (kind === 'float' && !testsEquality(comparison))) return undefined;
  return comparisonOf(kind, INVERSE[relationOf(comparison)]);
}

/** The comparison with the same answer when its operands change places. Any other operation is given back. */
export function swapComparison(op: Op): Op {
  return isComparison(op) ? comparisonOf(kindOf(op), SWAPPED[relationOf(op)]) : op;
}
