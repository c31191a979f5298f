// The ends of blocks, and the guesses about which way each branch goes.
import { type Block, type Edge, type IrFunction, Op, Type, type Value } from '@callframe/ir';
import { Mnemonic, Register as Named } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { Address } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { testNonZero } from './conditions.ts';
import { upperCopySource } from './pairs.ts';
import { nearAddress } from './position-independent.ts';
import type { Selector } from './selector.ts';

/** Weights of edges, beside the usual 1. Most are after Ball and Larus, "Branch prediction for free". */
const DOOMED = 0.001;
const NOT_A_NUMBER = 0.001;
const NULL_POINTER = 0.5;
const EQUAL = 0.55;
const NEGATIVE = 0.4;
const CALLING = 0.6;

/** How the chance that a condition holds compares with the chance that it does not. */
function oddsOf(fn: IrFunction, condition: Value): number {
  if (fn.op(condition) === Op.FNe && fn.operand(condition, 0) === fn.operand(condition, 1)) return NOT_A_NUMBER;
  const op = fn.op(condition);
  if (op < Op.Eq || op > Op.FNe) return 1;
  const constant = fn.smallConstant(fn.operand(condition, 1));
  if (op === Op.SLt && constant === 0) return NEGATIVE;
  if (op === Op.SGe && constant === 0) return 1 / NEGATIVE;
  if (op > Op.Ne && op < Op.FEq) return 1;
  const odds = fn.type(fn.operand(condition, 0)) === Type.Ptr ? NULL_POINTER : constant === 0 ? 1 : EQUAL;
  return op === Op.Eq || op === Op.FEq ? odds : 1 / odds;
}

/** What the block at the end of an edge says about it. */
function weightOf(fn: IrFunction, { to }: Edge): number {
  if (fn.op(to.last) >= Op.LongJump) return DOOMED;
  if (to.predecessors.length > 1) return 1;
  for (let value = to.first; value; value = fn.next(value)) if (fn.op(value) === Op.Call) return CALLING;
  return 1;
}

export function addEdges(s: Selector): void {
  const { fn, code } = s;
  for (const block of fn.blocks) {
    const { successors, last } = block;
    const guesses = s.unit.optimizes && successors.length > 1;
    for (let index = 0; index < successors.length; index++) {
      const edge = successors[index];
      let weight = guesses ? weightOf(fn, edge) : 1;
      if (guesses && index === 0 && fn.op(last) === Op.Branch) weight *= oddsOf(fn, fn.operand(last, 0));
      if (guesses && fn.op(edge.to.last) === Op.JumpTable && edge.to.predecessors.length === 1) {
        weight *= edge.to.successors.length;
      }
      code.addEdge(s.blockFor(block), s.blockFor(edge.to), weight);
    }
  }
}

/** Copies the arguments of a block's edges to the parameters that something reads. */
function passArguments(s: Selector, { successors }: Block): void {
  const { code } = s;
  for (let exit = 0; exit < successors.length; exit++) {
    const { parameters } = successors[exit].to;
    const edge = s.block.exits[exit];
    for (let index = 0; index < parameters.length; index++) {
      const parameter = parameters[index];
      const argument = successors[exit].argument(index);
      // The users of a loop's parameter have not all been seen yet.
      const isUndecided = edge.isBackward && s.useCounts[parameter] > 0;
      if (isUndecided || s.isLowerNeeded(parameter))
        code.addEdgeCopy(edge, s.result(parameter), s.copySource(argument));
      if (isUndecided ? s.isPair(parameter) : s.isUpperNeeded(parameter)) {
        code.addEdgeCopy(edge, s.upperResult(parameter), upperCopySource(s, argument));
      }
    }
  }
}

export function selectJump(s: Selector, value: Value): void {
  passArguments(s, s.fn.blockOf(value));
  s.begin(Form.Jump, 0);
}

export function selectBranch(s: Selector, value: Value): void {
  passArguments(s, s.fn.blockOf(value));
  s.begin(Form.Branch, testNonZero(s, s.fn.operand(value, 0)));
}

export function selectJumpTable(s: Selector, value: Value): void {
  const { fn, word } = s;
  const label = s.unit.stream.newLabel();
  passArguments(s, fn.blockOf(value));
  let entry = nearAddress(s, label);
  // An address that counts from the instruction pointer cannot have an index.
  if (word === 8 && !s.unit.hasShortAddresses)
    entry = Address.in(s.fromRecipe(s.code.addRecipe({ kind: 'address', address: entry }), Bank.General, word));
  entry.index = s.extended(fn.operand(value, 0), false, word);
  entry.scale = word;
  s.begin(Form.Dispatch, 0).reads(entry, word);
  s.jumpTables.push({ label, block: s.block, exits: fn.detail<Op.JumpTable>(value) });
}

export function selectTrap(s: Selector, value: Value): void {
  if (s.fn.detail<Op.Trap>(value) === 'division-by-zero') {
    s.expand(({ stream }) => {
      stream.emit(Mnemonic.Xor, Named.Ecx, Named.Ecx);
      stream.emit(Mnemonic.Div, Named.Ecx);
    });
  }
  selectUnreachable(s);
}

/** The `ud2` also keeps the return address of a call that never returns inside its function. */
export function selectUnreachable(s: Selector): void {
  s.begin(Form.DeadEnd, Mnemonic.Ud2);
}
