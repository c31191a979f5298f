import type { Label } from '@callframe/isa-wasm';
import { State } from '../memory/layout.ts';
import { constant, type Expression, I32, type VariableSet } from '../tree/expression.ts';
import { add } from '../tree/integers.ts';
import { Flow } from '../tree/operation.ts';
import { includes, intersection, noVariables, temporaries, union } from '../tree/variables.ts';
import { debtBits, fuel } from './fuel.ts';
import { Block, headerOf, type Loop, longestBlock, outermostItem, type Region } from './region.ts';
import type { TreeWriter } from './tree-writer.ts';

/*
 * The two ends of an edge must agree on the debt and on the variables that are in locals.
 *
 * No variable stays in a local across a call, nor around most loops. The host has fewer registers than the guest, so it
 * would be spilled and then copied from slot to slot on each edge, while the processor's state holds it already. Only a
 * tight loop, whose own blocks are short and make no call, keeps variables from turn to turn: those that it changes, and
 * if it is an innermost loop, all that it reads.
 */

/** In instructions. */
const longestTightLoop = 300;

/** Writes a region's jumps. The blocks must be written in order. */
export class EdgeWriter {
  /** By position, what holds at the start of a block, as far as the edges written so far say. */
  private readonly debts: number[] = [];
  private readonly held: VariableSet[] = [];

  constructor(
    private readonly writer: TreeWriter,
    { blocks }: Region,
  ) {
    for (const { position, route, isEntry } of blocks) {
      if (!isEntry && route === 0) continue;
      this.debts[position] = 0;
      this.held[position] = temporaries;
    }
  }

  /** Writes what comes just before a loop. */
  enterLoop(loop: Loop): void {
    const { writer } = this;
    writer.held = temporaries;
    writer.hold(keptIn(loop));
    this.held[loop.header.position] = writer.held;
  }

  /** No edge leads to the cases of a switch that had no room for its table. */
  enterBlock({ position }: Block): void {
    this.writer.debt = this.debts[position] ?? 0;
    this.writer.held = this.held[position] ?? temporaries;
  }

  jump(from: Block, to: Block, condition?: Expression): void {
    const { writer } = this;
    const { body } = writer;
    const repeats = to.position <= from.position;
    // A branch that repeats a loop is mostly taken, so what its edge needs is done before it.
    if (!condition || repeats) this.settle(this.debtAt(to));
    if (!condition || repeats) writer.hold(this.wantedAt(from, to));
    if (condition) writer.expression(condition);
    const label = this.plainEdge(from, to);
    if (!condition) {
      if (label === undefined) writer.save(constant(I32, to.route), State.Route);
      body.branch(label ?? outermostItem(to, (outer) => outer.contains(from)).label);
    } else if (label === undefined) {
      writer.if(() => this.jump(from, to));
    } else {
      body.branchIf(label);
    }
  }

  /** The label for an edge, if that needs no code of its own. The caller must then branch to it. */
  plainEdge(from: Block, to: Block): Label | undefined {
    const { held, debt } = this.writer;
    const label = directLabel(from, to);
    if (label === undefined || debt !== this.debtAt(to)) return undefined;
    if (!includes(held, this.wantedAt(from, to))) return undefined;
    if (to.position > from.position) this.held[to.position] = intersection(held, this.held[to.position] ?? held);
    return label;
  }

  /** Charges the fuel, or pays some back, until this much is owed. */
  settle(debt: number): void {
    const { writer } = this;
    if (debt !== writer.debt) writer.assign(fuel, add(fuel, debt - writer.debt), true, true);
    writer.debt = debt;
  }

  /** What a loop keeps in locals must be there wherever its paths meet. */
  private wantedAt(from: Block, { position, parent, predecessors, live, route }: Block): VariableSet {
    if (position <= from.position) return this.held[position];
    if (!parent || route !== 0 || predecessors.length === 1) return noVariables;
    return intersection(this.held[parent.header.position], union(live, fuel));
  }

  /** The first edge into a block sets its debt. */
  private debtAt({ position }: Block): number {
    const { debt } = this.writer;
    this.debts[position] ??= debt + longestBlock < 2 ** debtBits ? debt : 0;
    return this.debts[position];
  }
}

/** The variables that stay in locals from one turn of a loop to the next. */
function keptIn({ header, items }: Loop): VariableSet {
  const blocks = items.filter((item) => item instanceof Block);
  const steps = blocks.flatMap((block) => block.steps);
  if (steps.length > longestTightLoop || steps.some(({ operation }) => operation.flow === Flow.Call))
    return noVariables;
  const reads = blocks.map((block) => block.reads).reduce(union);
  const writes = blocks.map((block) => block.writes).reduce(union);
  const isInnermost = blocks.length === items.length;
  return union(intersection(header.live, isInnermost ? reads : intersection(reads, writes)), fuel);
}

/** The label that leads from one block to another, unless that takes a router. */
function directLabel(from: Block, to: Block): Label | undefined {
  if (to.parent?.header === to && to.parent.contains(from)) return to.parent.repeat;
  const item = outermostItem(to, (loop) => loop.contains(from));
  return headerOf(item) === to ? item.label : undefined;
}
