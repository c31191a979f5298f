// Shortens chains of dependent instructions. In `a + f(b) + x + 7`, where `b` is the last to be computed, the processor
// can add the other three while it waits: `(a + x + 7) + f(b)`. Hashes are made of such sums.
//
// Legal because wrapping `add`, `and`, `or` and `xor` are associative and commutative. The new instructions have no
// `nowrap`, and each stands after its operands. `simplify` would undo the order, so this runs after it.
import {
  type Block,
  countUses,
  hasTrait,
  type IrFunction,
  isInstruction,
  isInteger,
  Op,
  Trait,
  type Value,
} from '@callframe/ir';
import { emitBefore } from '../edit/edges.ts';
import type { FunctionPass } from '../program.ts';

/** A shorter chain is left as it is, since it is most likely an address, which takes one instruction anyway. */
const LEAST_DELAY = 7;
const TERM_LIMIT = 16;

function latencyOf(op: Op): number {
  if (hasTrait(op, Trait.Division) || op === Op.Call) return 20;
  return op === Op.Load ? 4 : op === Op.Mul ? 3 : op === Op.Trunc || op === Op.Offset ? 0 : 1;
}

export const reassociate: FunctionPass = ({ fn, program }) => {
  if (!program.capabilities.processor || fn.attributes.reentered) return false;
  const chains = new Chains(fn);
  for (const block of fn.blocks) chains.shorten(block);
  return chains.changed;
};

class Chains {
  changed = false;
  private readonly fn: IrFunction;
  private uses: Int32Array | undefined;
  /** For the current block's instructions: about how many cycles after its start each is ready, and its place in it. */
  private readonly ready: number[];
  private readonly places: number[];

  constructor(fn: IrFunction) {
    this.fn = fn;
    this.ready = new Array(fn.valueLimit).fill(0);
    this.places = this.ready.slice();
  }

  shorten(block: Block): void {
    const { fn, ready, places } = this;
    const roots: Value[] = [];
    for (let at = block.first, place = 1; at; at = fn.next(at), place++) {
      ready[at] = this.readyAfterOperands(at);
      places[at] = place;
      const op = fn.op(at);
      if ((op === Op.Add || hasTrait(op, Trait.Logic)) && ready[at] >= LEAST_DELAY && isInteger(fn.type(at)))
        roots.push(at);
    }
    if (roots.length === 0) return;
    const inner = new Set(roots.flatMap((root) => fn.operands(root).filter((operand) => this.isLink(operand, root))));
    const outermost = new Set(roots.filter((root) => !inner.has(root)));
    for (let at = block.first, next = at; at; at = next) {
      next = fn.next(at);
      ready[at] = this.readyAfterOperands(at);
      if (outermost.has(at)) this.rebuild(at);
    }
  }

  private isLocal(value: Value, user: Value): boolean {
    return isInstruction(this.fn.op(value)) && this.fn.blockOf(value) === this.fn.blockOf(user);
  }

  private readyAfterOperands(instruction: Value): number {
    const { fn } = this;
    let latest = 0;
    for (let index = 0; index < fn.operandCount(instruction); index++) {
      const operand = fn.operand(instruction, index);
      if (this.isLocal(operand, instruction)) latest = Math.max(latest, this.ready[operand]);
    }
    return latest + latencyOf(fn.op(instruction));
  }

  /** Whether a value is a part of a tree that nothing else needs. */
  private isLink(value: Value, root: Value): boolean {
    if (this.fn.op(value) !== this.fn.op(root) || !this.isLocal(value, root)) return false;
    this.uses ??= countUses(this.fn);
    return this.uses[value] === 1;
  }

  /** Combines the two earliest terms, again and again, if the tree is then ready sooner. */
  private rebuild(root: Value): void {
    const { fn, ready, places } = this;
    const [links, terms] = [[root], [] as Value[]];
    for (const link of links)
      for (const operand of fn.operands(link)) (this.isLink(operand, root) ? links : terms).push(operand);
    if (terms.length < 3 || terms.length > TERM_LIMIT) return;
    const timeOf = (term: Value): number => (this.isLocal(term, root) ? ready[term] : 0);
    const times = terms.map(timeOf);
    while (times.sort((left, right) => left - right).length > 1) times.push(times.splice(0, 2)[1] + 1);
    if (times[0] >= ready[root]) return;

    // Each new instruction takes the place of the first old one that comes after both of its operands.
    links.sort((left, right) => places[left] - places[right]);
    const placeOf = (term: Value): number => (this.isLocal(term, root) ? places[term] : 0);
    while (terms.sort((left, right) => timeOf(left) - timeOf(right)).length > 1) {
      const pair = terms
        .splice(0, 2)
        .sort((left, right) => Number(fn.op(left) === Op.Constant) - Number(fn.op(right) === Op.Constant));
      const place =
        terms.length === 0 ? root : (links.find((link) => places[link] >= Math.max(...pair.map(placeOf))) as Value);
      const combined = emitBefore(fn, place, fn.op(root), fn.type(root), ...pair);
      [ready[combined], places[combined]] = [Math.max(...pair.map(timeOf)) + 1, places[place]];
      terms.push(combined);
    }
    fn.replace(root, terms[0]);
    for (const link of links.slice(0, -1)) fn.remove(link);
    this.changed = true;
  }
}
