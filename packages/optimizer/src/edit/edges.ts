import { type Block, type Edge, type IrFunction, isLeaf, Op, Type, type Value } from '@callframe/ir';

/** Ends a block with a jump, in place of its terminator. */
export function jumpInstead(fn: IrFunction, block: Block, to: Block, values: Value[] = []): void {
  for (const edge of block.successors.splice(0)) edge.detach();
  fn.rewrite(block.last, Op.Jump, []);
  fn.addEdge(block, to, values);
}

/** Makes a block always leave by one of its edges. */
export function keepOnly(fn: IrFunction, edge: Edge): void {
  for (const other of edge.from.successors.splice(0)) if (other !== edge) other.detach();
  edge.from.successors.push(edge);
  fn.rewrite(edge.from.last, Op.Jump, []);
}

/** Ends an open block with a jump, which takes its source position from `like`. */
export function appendJump(fn: IrFunction, from: Block, to: Block, values: Value[], like: Value): Edge {
  const jump = fn.create(Op.Jump, Type.Void, []);
  fn.setPosition(jump, fn.position(like));
  fn.insert(jump, from);
  return fn.addEdge(from, to, values);
}

/** Redirects edges that share a target through one new block, and gives that block. */
export function funnel(fn: IrFunction, edges: readonly Edge[]): Block {
  if (edges.length === 1) return fn.splitEdge(edges[0]);
  const { to, from } = edges[0];
  const middle = fn.addBlock();
  const parameters = to.parameters.map((parameter) => fn.addParameter(middle, fn.type(parameter)));
  appendJump(fn, middle, to, parameters, from.last);
  for (const edge of edges) edge.redirect(middle, edge.arguments);
  return middle;
}

export function isDefinedIn(fn: IrFunction, value: Value, block: Block): boolean {
  return !isLeaf(fn.op(value)) && fn.blockOf(value) === block;
}

/** The value as the edge's source sees it: a parameter of the target becomes its argument, and other values stay. */
export function across(fn: IrFunction, edge: Edge, value: Value): Value {
  if (fn.op(value) !== Op.Parameter || fn.blockOf(value) !== edge.to) return value;
  return edge.argument(edge.to.parameters.indexOf(value));
}

/** Whether taking one edge is the same as taking another. */
export function sameDestination(left: Edge, right: Edge): boolean {
  if (left.to !== right.to) return false;
  for (let index = 0; index < left.argumentCount; index++)
    if (left.argument(index) !== right.argument(index)) return false;
  return true;
}

/** Moves an instruction to just before another. */
export function moveBefore(fn: IrFunction, instruction: Value, before: Value): void {
  fn.unlink(instruction);
  fn.insert(instruction, fn.blockOf(before), before);
}

/** Writes an instruction just before another, whose source position it takes. */
export function emitBefore(fn: IrFunction, before: Value, op: Op, type: Type, ...operands: Value[]): Value {
  const instruction = fn.create(op, type, operands);
  fn.setPosition(instruction, fn.position(before));
  fn.insert(instruction, fn.blockOf(before), before);
  return instruction;
}
