/** Expressions that decide where control goes. */

import { type Block, NO_VALUE, type Value } from '@callframe/ir';
import { truthOf } from '../check/nodes.ts';
import type { Conditional, Expression, Logical } from '../check/tree.ts';
import { Token } from '../source/tokens.ts';
import { type CType, isBool } from '../types/types.ts';
import { comparedWithZero } from './arithmetic.ts';
import { valueType } from './data-types.ts';
import { discard, evaluate, lastOperand } from './expressions.ts';
import type { FunctionWriter } from './function-writer.ts';

/** Ends the current block by going one way or the other, without making a truth value where none is needed. */
export function branchOn(writer: FunctionWriter, node: Expression, ifTrue: Block, ifFalse: Block): void {
  const truth = truthOf(node);
  if (truth !== undefined) writer.goTo(truth ? ifTrue : ifFalse);
  else if (node.kind === 'logical') branchOnChain(writer, node, ifTrue, ifFalse);
  else if (node.kind === 'unary' && node.operator === Token.Bang) branchOn(writer, node.operand, ifFalse, ifTrue);
  else if (
    node.kind === 'binary' &&
    node.operator === Token.NotEqual &&
    node.left.kind === 'logical' &&
    truthOf(node.right) === false
  )
    branchOn(writer, node.left, ifTrue, ifFalse);
  else if (node.kind === 'convert' && node.usualTruth !== undefined) {
    const { predecessors } = node.usualTruth ? ifFalse : ifTrue;
    const earlier = predecessors.length;
    branchOn(writer, node.operand, ifTrue, ifFalse);
    for (const edge of predecessors.slice(earlier)) edge.isUnlikely = true;
  } else if (node.kind === 'convert' && keepsTruth(node.operand.type, node.type))
    branchOn(writer, node.operand, ifTrue, ifFalse);
  else if (node.kind === 'sequence') branchOn(writer, lastOperand(writer, node.operands), ifTrue, ifFalse);
  else {
    const value = evaluate(writer, node);
    const isInteger = node.type.kind === 'integer';
    writer.branch(
      isInteger ? value : comparedWithZero(writer, value, false, writer.owner.types.int.ir),
      ifTrue,
      ifFalse,
    );
  }
}

function keepsTruth(from: CType, to: CType): boolean {
  return isBool(to) || (from.kind === 'integer' && to.kind === 'integer' && to.bits >= from.bits);
}

function branchOnChain(writer: FunctionWriter, { operator, operands }: Logical, ifTrue: Block, ifFalse: Block): void {
  for (let index = 0; index < operands.length - 1; index++) {
    const next = writer.fn.addBlock();
    if (operator === Token.And) branchOn(writer, operands[index], next, ifFalse);
    else branchOn(writer, operands[index], ifTrue, next);
    writer.place(next);
  }
  branchOn(writer, operands[operands.length - 1], ifTrue, ifFalse);
}

export function logicalValue(writer: FunctionWriter, node: Logical): Value {
  const { fn } = writer;
  const [ifTrue, ifFalse, join] = [fn.addBlock(), fn.addBlock(), writer.addBlock(node.type.ir)];
  branchOnChain(writer, node, ifTrue, ifFalse);
  writer.place(ifTrue);
  writer.goTo(join, fn.constant(node.type.ir, 1));
  writer.place(ifFalse);
  writer.goTo(join, fn.constant(node.type.ir, 0));
  writer.place(join);
  return join.parameters[0];
}

export function conditionalValue(
  writer: FunctionWriter,
  { arms, otherwise, type }: Conditional,
  isWanted: boolean,
): Value {
  const { fn } = writer;
  const join = fn.addBlock();
  const result = isWanted && type.kind !== 'void' ? fn.addParameter(join, valueType(type)) : NO_VALUE;
  const finish = result ? evaluate : discard;
  for (const { condition, value } of arms) {
    const [taken, rest] = [fn.addBlock(), fn.addBlock()];
    branchOn(writer, condition, taken, rest);
    writer.place(taken);
    writer.goTo(join, finish(writer, value));
    writer.place(rest);
  }
  writer.goTo(join, finish(writer, otherwise));
  writer.place(join);
  return result;
}
