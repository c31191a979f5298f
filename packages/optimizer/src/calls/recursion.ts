// Tail recursion elimination: a function's last call to itself becomes a jump. In `return n * f(n - 1)` the call is not
// last, but an accumulator can carry the product into the loop.
//
// Legal when the call needs nothing in the current frame, only pure instructions follow it, and its result reaches the
// return through one associative and commutative operation. Reordering that operation drops its `nowrap`.
import {
  type Block,
  Builder,
  callMatches,
  Flag,
  type IrFunction,
  isPure,
  NO_VALUE,
  Op,
  type Value,
} from '@callframe/ir';
import { appendJump, emitBefore, jumpInstead } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';
import { areResultsOf, frameIndependence, returnedBy } from './tail-calls.ts';

/** The operations that can accumulate, each with its identity element. */
const IDENTITIES = new Map([
  [Op.Add, 0],
  [Op.Mul, 1],
  [Op.And, -1],
  [Op.Or, 0],
  [Op.Xor, 0],
]);

interface Site {
  readonly call: Value;
  /** The instructions through which the call's result passes to the return. All have one operation. */
  readonly chain: readonly Value[];
}

export const loopRecursion: FunctionPass = (body) => {
  const { fn } = body;
  const found = fn.blocks.flatMap((block) => siteIn(body, block) ?? []);
  if (found.length === 0) return false;
  const accumulating = found.find(({ chain }) => chain.length > 0);
  const op = accumulating && fn.op(accumulating.chain[0]);
  const isIndependent = frameIndependence(body);
  const sites = found.filter(
    ({ call, chain }) => isIndependent(call) && (chain.length === 0 || fn.op(chain[0]) === op),
  );
  const ends = new Set(sites.map(({ call }) => fn.blockOf(call)));
  // Recursion with no base case is left alone, so that it overflows the stack, which is reported, and does not spin.
  const hasBaseCase = fn.blocks.some((block) => !ends.has(block) && isBaseCase(fn, block, ends));
  if (sites.length === 0 || !hasBaseCase) return false;
  if (op && fn.blocks.some((block) => fn.previous(block.last) && fn.flags(fn.previous(block.last)) & Flag.MustTail))
    return false;

  const header = fn.entry;
  const entry = fn.addBlock();
  fn.blocks.unshift(fn.blocks.pop() as Block);
  const initial = header.parameters.map((parameter) => fn.addParameter(entry, fn.type(parameter)));
  const accumulator = accumulating ? fn.addParameter(header, fn.type(accumulating.call)) : NO_VALUE;
  if (op)
    initial.push(new Builder(body.program.module, fn).constant(fn.type(accumulator), IDENTITIES.get(op) as number));
  appendJump(fn, entry, header, initial, header.first);

  for (const { call, chain } of sites) {
    const [, ...values] = fn.operands(call);
    if (accumulator) values.push(chain.at(-1) ?? accumulator);
    for (const link of chain) fn.setFlags(link, Flag.None);
    jumpInstead(fn, fn.blockOf(call), header, values);
    for (const result of fn.resultsOf(call).slice(1)) fn.remove(result);
    if (accumulator) fn.replace(call, accumulator);
    else fn.remove(call);
  }
  body.flowChanged();
  for (const { last } of fn.blocks) {
    if (!op || fn.op(last) !== Op.Return) continue;
    fn.setOperand(last, 0, emitBefore(fn, last, op, fn.type(accumulator), fn.operand(last, 0), accumulator));
  }
  return true;
};

function isBaseCase(fn: IrFunction, block: Block, ends: ReadonlySet<Block>): boolean {
  return (
    block.successors.length === 0 && (block === fn.entry || block.predecessors.some(({ from }) => !ends.has(from)))
  );
}

function siteIn({ fn, program }: Body, block: Block): Site | undefined {
  const results = returnedBy(fn, block);
  if (!results) return undefined;
  let call = fn.previous(block.last);
  while (call && isPure(fn.op(call))) call = fn.previous(call);
  call = fn.sourceOfResult(call);
  if (!call || fn.op(call) !== Op.Call || program.calleeOf(fn, call) !== fn) return undefined;
  if (!callMatches(fn.detail<Op.Call>(call), fn.signature)) return undefined;
  if (results.length > 1) {
    return fn.afterResults(call) === block.last && areResultsOf(fn, call, results) ? { call, chain: [] } : undefined;
  }

  const chain: Value[] = [];
  const dependent = new Set([call]);
  for (let at = fn.next(call); at !== block.last; at = fn.next(at)) {
    const inputs = fn.operands(at).filter((operand) => dependent.has(operand));
    if (inputs.length === 0) continue;
    const isLink = inputs.length === 1 && inputs[0] === (chain.at(-1) ?? call) && IDENTITIES.has(fn.op(at));
    if (!isLink || fn.op(at) !== fn.op(chain[0] ?? at)) return undefined;
    chain.push(at);
    dependent.add(at);
  }
  return results.length === 0 || results[0] === (chain.at(-1) ?? call) ? { call, chain } : undefined;
}
