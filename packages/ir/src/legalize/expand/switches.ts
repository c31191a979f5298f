// A switch becomes a binary search over clusters of its cases. A cluster is one range, or a run of cases dense enough
// for a jump table; a short run with few destinations is tested against bit masks instead.
import type { Destination } from '../../build/builder.ts';
import type { Value } from '../../model/block.ts';
import type { SwitchCase } from '../../model/details.ts';
import type { IrFunction } from '../../model/function.ts';
import { Op } from '../../model/opcodes.ts';
import { bitsOf, Type } from '../../model/types.ts';
import { bit } from '../formulas.ts';
import type { Expansion } from './expander.ts';

const FEWEST_CASES_IN_TABLE = 4;
const MOST_ENTRIES_PER_CASE = 10;
const MOST_ENTRIES = 4096;
const MOST_MASKS = 2;
/** Up to this many clusters are tried one after another. */
const MOST_IN_A_ROW = 3;

/** Cases that lead to the same block with the same arguments share one destination object. */
interface Case extends SwitchCase {
  readonly to: Destination;
}

interface Cluster extends SwitchCase {
  readonly cases: readonly Case[];
}

/** Replaces a `switch` or `jumptable`. */
export function expandSwitch(formulas: Expansion, terminator: Value): void {
  const { fn, builder, support, typeOf, signed, unsigned } = formulas;
  const op = fn.op(terminator);
  const value = fn.operand(terminator, 0);
  const wider = support.widerThan(typeOf(value)).find((type) => support.accepts(op, Type.Void, type));
  if (wider) {
    fn.setOperand(terminator, 0, (op === Op.Switch ? signed : unsigned)(value, wider));
    return;
  }
  const { cases, otherwise } = readCases(fn, terminator);
  const block = fn.blockOf(terminator);
  const fallback = block.successors[0].to;
  const isExhaustive = op === Op.Switch && fn.op(fallback.first) === Op.Unreachable;
  fn.remove(terminator);
  builder.moveTo(block);
  new Search(formulas, value, otherwise).run(cases, isExhaustive);
}

/** The cases in ascending order, with neighbours merged and without those that go where the default does. */
function readCases(fn: IrFunction, terminator: Value): { cases: Case[]; otherwise: Destination } {
  const shared = new Map<string, Destination>();
  const destinations = fn.blockOf(terminator).successors.map(({ to, arguments: values }) => {
    const key = `${to.id} ${values}`;
    const destination = shared.get(key) ?? ([to, ...values] as const);
    shared.set(key, destination);
    return destination;
  });
  const bits = bitsOf(fn.type(fn.operand(terminator, 0)));
  const listed =
    fn.op(terminator) === Op.Switch
      ? fn.detail<Op.Switch>(terminator).map((range, index) => ({ ...range, to: destinations[index + 1] }))
      : fn
          .detail<Op.JumpTable>(terminator)
          .map((successor, index) => ({ at: BigInt.asIntN(bits, BigInt(index)), to: destinations[successor] }))
          .map(({ at, to }) => ({ low: at, high: at, to }))
          .sort((left, right) => Number(left.low - right.low));
  const cases: Case[] = [];
  for (const each of listed) {
    const last = cases.at(-1);
    if (last?.to === each.to && last.high + 1n === each.low) cases[cases.length - 1] = { ...last, high: each.high };
    else if (each.to !== destinations[0]) cases.push(each);
  }
  return { cases, otherwise: destinations[0] };
}

class Search {
  private readonly formulas: Expansion;
  private readonly value: Value;
  private readonly otherwise: Destination;
  /** The type in which the backend takes a jump table's index, if any. */
  private readonly indexType: Type | undefined;

  constructor(formulas: Expansion, value: Value, otherwise: Destination) {
    const { support, typeOf, signed } = formulas;
    this.formulas = formulas;
    this.value = bitsOf(typeOf(value)) < bitsOf(support.natural) ? signed(value, support.natural) : value;
    this.otherwise = otherwise;
    const candidates = [typeOf(this.value), ...support.widerThan(Type.I8)];
    this.indexType = candidates.find((type) => support.accepts(Op.JumpTable, Type.Void, type));
  }

  /** If `isExhaustive`, the value is one of the cases. */
  run(cases: readonly Case[], isExhaustive: boolean): void {
    const limit = bit(this.formulas.width(this.value) - 1);
    const [first, last] = isExhaustive ? [cases.at(0), cases.at(-1)] : [];
    this.search(this.cluster(cases), { low: first?.low ?? -limit, high: last?.high ?? limit - 1n });
  }

  /** From each case on, takes the longest run that is dense enough. */
  private cluster(cases: readonly Case[]): Cluster[] {
    const clusters: Cluster[] = [];
    for (let start = 0, end = 1; start < cases.length; start = end++) {
      const { low } = cases[start];
      for (let last = start + FEWEST_CASES_IN_TABLE - 1; this.indexType && last < cases.length; last++) {
        const entries = Number(cases[last].high - low) + 1;
        if (entries > MOST_ENTRIES) break;
        if (entries <= (last - start + 1) * MOST_ENTRIES_PER_CASE) end = last + 1;
      }
      clusters.push({ low, high: cases[end - 1].high, cases: cases.slice(start, end) });
    }
    return clusters;
  }

  /** `bounds` is what the comparisons so far say of the value. */
  private search(clusters: readonly Cluster[], bounds: SwitchCase): void {
    const { builder, slt } = this.formulas;
    if (clusters.length === 0) {
      this.leave(this.otherwise);
    } else if (clusters.length <= MOST_IN_A_ROW) {
      for (const [index, cluster] of clusters.entries()) {
        const next = index < clusters.length - 1 ? builder.addBlock() : undefined;
        this.test(cluster, bounds, next ?? this.otherwise);
        if (next) builder.moveTo(next);
      }
    } else {
      const middle = clusters.length >> 1;
      const pivot = clusters[middle].low;
      const [below, above] = [builder.addBlock(), builder.addBlock()];
      builder.branch(slt(this.value, pivot), below, above);
      builder.moveTo(below);
      this.search(clusters.slice(0, middle), { low: bounds.low, high: pivot - 1n });
      builder.moveTo(above);
      this.search(clusters.slice(middle), { low: pivot, high: bounds.high });
    }
  }

  private test(cluster: Cluster, bounds: SwitchCase, miss: Destination): void {
    const { builder, sub } = this.formulas;
    if (cluster.cases.length === 1) {
      builder.branch(this.isWithin(cluster, bounds), cluster.cases[0].to, miss);
      return;
    }
    // A few more entries cost less than a subtraction.
    const padded = cluster.low > 0n && cluster.low <= 2n && bounds.low <= 0n && miss === this.otherwise;
    const range = padded ? { low: 0n, high: cluster.high } : cluster;
    const index = sub(this.value, range.low);
    const inside = builder.addBlock();
    builder.branch(this.isWithin(range, bounds, index), inside, miss);
    builder.moveTo(inside);
    const entries = new Array<Destination>(Number(range.high - range.low) + 1).fill(this.otherwise);
    for (const { low, high, to } of cluster.cases)
      entries.fill(to, Number(low - range.low), Number(high - range.low) + 1);
    if (!this.testMasks(index, entries)) this.jumpThroughTable(index, entries);
  }

  private isWithin({ low, high }: SwitchCase, bounds: SwitchCase, index?: Value): Value {
    const { builder, support, natural, sub, eq, sge } = this.formulas;
    if (low <= bounds.low && high >= bounds.high) return natural(1);
    if (low === high) return eq(this.value, low);
    if (high >= bounds.high) return sge(this.value, low);
    if (low <= bounds.low) return builder.compare(Op.SLe, this.value, high, support.natural);
    return builder.compare(Op.ULe, index ?? sub(this.value, low), high - low, support.natural);
  }

  private testMasks(index: Value, entries: readonly Destination[]): boolean {
    const { builder, support, constant, unsigned, and, shl } = this.formulas;
    const destinations = [...new Set(entries)].filter((to) => to !== this.otherwise);
    const type = [support.natural, support.word].find((each) => bitsOf(each) >= entries.length);
    if (!type || destinations.length > MOST_MASKS || !support.accepts(Op.Shl, type)) return false;
    const chosen = shl(constant(type, 1), unsigned(index, type));
    for (const destination of destinations) {
      const mask = entries.reduce((sum, to, position) => (to === destination ? sum | bit(position) : sum), 0n);
      const next = destination === destinations.at(-1) ? undefined : builder.addBlock();
      builder.branch(and(chosen, mask), destination, next ?? this.otherwise);
      if (next) builder.moveTo(next);
    }
    return true;
  }

  private jumpThroughTable(index: Value, entries: readonly Destination[]): void {
    const { builder, support, unsigned } = this.formulas;
    const successors = new Map([...new Set(entries)].map((to, number) => [to, number]));
    const table = entries.map((to) => successors.get(to) ?? 0);
    builder.emit(Op.JumpTable, Type.Void, [unsigned(index, this.indexType ?? support.word)], table);
    for (const destination of successors.keys()) this.addEdge(destination);
  }

  private leave(destination: Destination): void {
    this.formulas.builder.emit(Op.Jump, Type.Void, []);
    this.addEdge(destination);
  }

  private addEdge(destination: Destination): void {
    const [to, ...values] = 'id' in destination ? [destination] : destination;
    this.formulas.fn.addEdge(this.formulas.builder.block, to, values);
  }
}
