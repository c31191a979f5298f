// Packs straight-line code, which is also called superword-level parallelism. Stores to neighbouring addresses whose
// values are computed alike become one vector store, at the place of the last of them:
//
//     c[0] = a[0] + b[0]; c[1] = a[1] + b[1]; c[2] = a[2] + b[2]; c[3] = a[3] + b[3];
//
// Legal when nothing between a store and that place may read or write its location or fail to pass control on, and
// nothing between a packed load and that place may write its location. The vector accesses touch just what the scalar
// ones did, and each lane computes just what its store did.
import {
  type Block,
  Builder,
  bitsOf,
  countUses,
  hasTrait,
  type IrFunction,
  isComputation,
  isInstruction,
  laneCountOf,
  laneTypeOf,
  Op,
  opInfo,
  Trait,
  TYPE_COUNT,
  type Type,
  type Value,
  type VectorCapabilities,
} from '@callframe/ir';
import { isVolatile, Memory, touchesMemory } from '../analysis/memory.ts';
import { baseOf, displacementOf } from '../analysis/pointers.ts';
import { isBarrier, isSpeculatable } from '../analysis/speculation.ts';
import type { Body, FunctionPass } from '../program.ts';
import { REQUIRED_GAIN, scalarCostOf, vectorCostOf } from './cost.ts';
import { type Expression, partsOf } from './expression.ts';
import { LaneWriter, type Leaves, narrowestWidth, toLane } from './lane-writer.ts';
import { fitsLane, Translator } from './translator.ts';

/** How deep the computation behind a store is followed, and over how many instructions a pack may be spread. */
const DEPTH_LIMIT = 16;
const SPAN_LIMIT = 600;
/** The most lanes that a pack may have. */
const LANE_LIMIT = 32;

export const packStores: FunctionPass = (body) => {
  const { fn, program } = body;
  if (!program.vectorizes || fn.attributes.reentered) return false;
  const runs = fn.blocks.flatMap((block) => runsOfStores(body, block));
  if (runs.length === 0) return false;
  const context = { body, memory: new Memory(body), translator: new Translator(body), uses: countUses(fn) };
  const { bits: widest } = program.capabilities.vectors as VectorCapabilities;
  let changed = false;
  for (const run of runs) {
    const width = program.bitsOf(fn.type(fn.operand(run[0], 1)));
    while (run.length * width >= 128) {
      let lanes = Math.min(LANE_LIMIT, 2 ** Math.floor(Math.log2(run.length)));
      while (lanes * width >= 128 && !new Pack(context, run.slice(0, lanes)).write(Math.min(widest, lanes * width)))
        lanes /= 2;
      changed ||= lanes * width >= 128;
      run.splice(0, lanes * width >= 128 ? lanes : 128 / width);
    }
  }
  return changed;
};

/** The stores of one type to neighbouring addresses that would fill a vector, in the order of their addresses. */
function runsOfStores(body: Body, block: Block): Value[][] {
  const { fn, program } = body;
  const all: Value[] = [];
  for (let at = block.first; at; at = fn.next(at))
    if (fn.op(at) === Op.Store && !isVolatile(fn, at) && fitsLane(body, fn.operand(at, 1))) all.push(at);
  if (all.length < 2) return [];
  const groups = new Map<number, Value[]>();
  for (const store of all) {
    const key = baseOf(fn, fn.operand(store, 0)) * TYPE_COUNT + fn.type(fn.operand(store, 1));
    if (!groups.get(key)?.push(store)) groups.set(key, [store]);
  }
  const placeOf = (store: Value): number => displacementOf(fn, fn.operand(store, 0));
  return [...groups.values()].flatMap((stores) => {
    const size = program.unitsOf(fn.type(fn.operand(stores[0], 1)));
    const runs: Value[][] = [];
    for (const [index, store] of stores.sort((left, right) => placeOf(left) - placeOf(right)).entries()) {
      if (index === 0 || placeOf(store) !== placeOf(stores[index - 1]) + size) runs.push([]);
      runs[runs.length - 1].push(store);
    }
    return runs.filter((run) => run.length * size >= 16);
  });
}

interface Context {
  readonly body: Body;
  readonly memory: Memory;
  readonly translator: Translator;
  readonly uses: Int32Array;
}

/** One attempt to pack some stores. A bundle is the values that one expression stands for, one for each lane. */
class Pack implements Leaves {
  private readonly context: Context;
  private readonly fn: IrFunction;
  private readonly stores: readonly Value[];
  private readonly builder: Builder;
  /** The last of the stores. */
  private readonly end: Value;
  private readonly expressions = new Map<string, Expression>();
  /** For each leaf its bundle, and whether that is of loads that one vector load replaces. */
  private readonly leaves = new Map<Expression, { bundle: readonly Value[]; isLoaded: boolean }>();
  /** The instructions that the vector code stands for. */
  private readonly packed = new Set<Value>();

  constructor(context: Context, stores: readonly Value[]) {
    const { fn, program } = context.body;
    [this.context, this.fn, this.stores] = [context, fn, stores];
    this.builder = new Builder(program.module, fn);
    let [end, seen] = [stores[0], 0];
    for (let at = end; at && seen++ < SPAN_LIMIT; at = fn.next(at)) if (stores.includes(at)) end = at;
    this.end = end;
  }

  /** Replaces the stores, if that is legal and pays, with vectors of at most so many bits. */
  write(widest: number): boolean {
    const { fn, builder, stores, end } = this;
    if (!stores.every((store) => this.maySink(store))) return false;
    const root = this.expressionOf(
      stores.map((store) => fn.operand(store, 1)),
      0,
    );
    const bits = Math.min(widest, stores.length * Math.min(narrowestWidth(partsOf([root])), bitsOf(root.type)));
    if (bits < 128) return false;
    const previous = fn.previous(end);
    builder.moveBefore(end);
    const parts = new LaneWriter(builder, { bits, lanes: stores.length, narrowest: bits / stores.length }, this).parts(
      root,
    );
    for (const [index, part] of parts.entries()) builder.store(this.addressOf(stores[0], (index * bits) / 8), part);
    const written: Value[] = [];
    for (let at = fn.previous(end); at !== previous; at = fn.previous(at)) written.push(at);
    const pays = vectorCostOf(this.context.body, written) * REQUIRED_GAIN <= this.saving();
    for (const instruction of pays ? stores : written) fn.remove(instruction);
    return pays;
  }

  splat(expression: Expression, type: Type): Value {
    return this.builder.splat(type, toLane(this.builder, this.scalar(expression), laneTypeOf(type)));
  }

  scalar({ scalar }: Expression): Value {
    return scalar as Value;
  }

  parts(leaf: Expression, type: Type): Value[] {
    const { builder } = this;
    const { bundle, isLoaded } = this.leaves.get(leaf) as { bundle: Value[]; isLoaded: boolean };
    const count = laneCountOf(type);
    return Array.from({ length: bundle.length / count }, (_, part) => {
      if (isLoaded) return builder.load(type, this.addressOf(bundle[0], (part * bitsOf(type)) / 8));
      const lanes = bundle.slice(part * count, (part + 1) * count);
      return builder.vector(
        type,
        lanes.map((lane) => toLane(builder, lane, laneTypeOf(type))),
      );
    });
  }

  private addressOf(access: Value, moved: number): Value {
    const { fn } = this;
    const address = fn.operand(access, 0);
    return this.builder.offset(baseOf(fn, address), BigInt(displacementOf(fn, address) + moved));
  }

  private expressionOf(bundle: readonly Value[], depth: number): Expression {
    const { translator } = this.context;
    const key = bundle.join();
    const expression =
      this.expressions.get(key) ??
      (bundle.every((value) => value === bundle[0]) ? translator.uniform(bundle[0]) : undefined) ??
      (depth < DEPTH_LIMIT && this.areAlike(bundle) ? this.operationOf(bundle, depth + 1) : undefined) ??
      this.leaf(bundle, false);
    this.expressions.set(key, expression);
    return expression;
  }

  private leaf(bundle: readonly Value[], isLoaded: boolean): Expression {
    const { translator } = this.context;
    const leaf = translator.graph.leaf(isLoaded ? Op.Load : Op.Parameter, translator.laneTypeOf(bundle[0]));
    this.leaves.set(leaf, { bundle, isLoaded });
    return leaf;
  }

  /** Whether a bundle is of instructions in the stores' block that do the same on the same types. */
  private areAlike(bundle: readonly Value[]): boolean {
    const { fn } = this;
    const shapeOf = (value: Value): string =>
      `${fn.op(value)} ${fn.operands(value).map((operand) => fn.type(operand))} ${fn.type(value)}`;
    const [first] = bundle;
    if (
      !bundle.every(
        (value) =>
          fn.op(value) === fn.op(first) && isInstruction(fn.op(value)) && fn.blockOf(value) === fn.blockOf(this.end),
      )
    )
      return false;
    return (
      fn.operands(first).every((operand) => fitsLane(this.context.body, operand)) &&
      bundle.every((value) => shapeOf(value) === shapeOf(first))
    );
  }

  private operationOf(bundle: readonly Value[], depth: number): Expression | undefined {
    const { fn } = this;
    const op = fn.op(bundle[0]);
    let expression: Expression | undefined;
    if (op === Op.Load)
      expression =
        this.areNeighbours(bundle) && bundle.every((load) => this.maySink(load)) ? this.leaf(bundle, true) : undefined;
    else if ((isComputation(op) || op === Op.Select) && bundle.every((value) => isSpeculatable(fn, value))) {
      const rows = bundle.map((value) => this.operandsLike(value, bundle[0]));
      const operands = rows[0].map((_, index) =>
        this.expressionOf(
          rows.map((row) => row[index]),
          depth,
        ),
      );
      expression = this.context.translator.operation(bundle, operands);
    }
    for (const value of expression ? bundle : []) this.packed.add(value);
    return expression;
  }

  /** An instruction's operands. If they commute, they are in the order that is more like another instruction's. */
  private operandsLike(value: Value, model: Value): Value[] {
    const { fn } = this;
    const likeness = (left: Value, right: Value, depth: number): number => {
      if (left === right) return 4;
      if (fn.op(left) !== fn.op(right)) return 0;
      if (fn.op(left) === Op.Load) return baseOf(fn, fn.operand(left, 0)) === baseOf(fn, fn.operand(right, 0)) ? 4 : 1;
      return depth > 0 && fn.operandCount(left) > 0 && fn.operandCount(right) > 0
        ? 1 + likeness(fn.operand(left, 0), fn.operand(right, 0), depth - 1)
        : 1;
    };
    const operands = fn.operands(value);
    if (!opInfo(fn.op(value)).commutative) return operands;
    const score = (order: Value[]): number =>
      likeness(order[0], fn.operand(model, 0), 2) + likeness(order[1], fn.operand(model, 1), 2);
    return score(operands.toReversed()) > score(operands) ? operands.toReversed() : operands;
  }

  private areNeighbours(loads: readonly Value[]): boolean {
    const { memory } = this.context;
    const first = memory.locationOf(loads[0]);
    return loads.every((load, index) => {
      const { base, start } = memory.locationOf(load);
      return (
        !isVolatile(this.fn, load) && base === first.base && start === first.start + index * (first.end - first.start)
      );
    });
  }

  /** Whether an access may be made at `end` instead. A load stays before the packed stores, which all come after it. */
  private maySink(access: Value): boolean {
    const { fn, stores, end } = this;
    const { memory, body } = this.context;
    const [location, isStore] = [memory.locationOf(access), fn.op(access) === Op.Store];
    for (let [at, steps] = [access, 0]; at !== end; at = fn.next(at)) {
      if (!at || ++steps > SPAN_LIMIT) return false;
      if (at === access || stores.includes(at)) continue;
      if (isStore && hasTrait(fn.op(at), Trait.Division) && !isSpeculatable(fn, at)) return false;
      if (!touchesMemory(fn, at)) continue;
      if (isBarrier(body.program, fn, at) || memory.mayWrite(at, location) || (isStore && memory.mayRead(at, location)))
        return false;
    }
    return true;
  }

  /** What the stores cost, with the packed instructions that nothing else needs. */
  private saving(): number {
    const { fn, packed } = this;
    const { uses, body } = this.context;
    const kept = new Set([...this.leaves.values()].flatMap(({ bundle, isLoaded }) => (isLoaded ? [] : bundle)));
    const dropped = new Map<Value, number>();
    const dead = [...this.stores];
    for (const instruction of dead) {
      for (const operand of fn.operands(instruction)) {
        dropped.set(operand, (dropped.get(operand) ?? 0) + 1);
        if (dropped.get(operand) === uses[operand] && packed.has(operand) && !kept.has(operand)) dead.push(operand);
      }
    }
    return dead.reduce((sum, instruction) => sum + scalarCostOf(body, instruction), 0);
  }
}
