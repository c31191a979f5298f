// Fields that take turns in memory and are all computed alike need not be shuffled apart and together again:
//
//     p[i].x += v[i].x * dt;  p[i].y += v[i].y * dt;  p[i].z += v[i].z * dt;
//
// is one expression over three times as many lanes, in the order that memory has them.
import { type Builder, hasTrait, laneCountOf, laneTypeOf, Op, Trait, type Type, type Value } from '@callframe/ir';
import { type Accesses, areReadAsGroup } from './accesses.ts';
import type { Expression } from './expression.ts';
import type { Cell } from './iteration.ts';
import { LaneWriter, type Leaves, toLane } from './lane-writer.ts';
import type { Plan } from './plan.ts';

/** What the vector loop lends. */
export interface FieldContext {
  readonly plan: Plan;
  readonly leaves: Leaves;
  readonly writer: LaneWriter;
  readonly accesses: Accesses;
  /** Writes before the loop. */
  readonly before: Builder;
}

/** The vectors to store to a whole group of cells, in the order of memory. Undefined unless they are computed alike. */
export function vectorsOfAlikeFields(context: FieldContext, fields: readonly Cell[]): Value[] | undefined {
  const merger = new FieldMerger(context, fields);
  const merged = merger.merge(fields.map(({ final }) => final.content as Expression));
  const { builder, shape } = context.writer;
  return merged && new LaneWriter(builder, { ...shape, lanes: shape.lanes * fields.length }, merger).parts(merged);
}

/** A bundle has one expression for each field. */
class FieldMerger implements Leaves {
  private readonly context: FieldContext;
  private readonly fields: readonly Cell[];
  private readonly merged = new Map<string, Expression | undefined>();
  /** How to write the parts of each new leaf. */
  private readonly sources = new Map<Expression, (type: Type) => Value[]>();

  constructor(context: FieldContext, fields: readonly Cell[]) {
    this.context = context;
    this.fields = fields;
  }

  merge(bundle: readonly Expression[]): Expression | undefined {
    const [{ op, type }] = bundle;
    const key = bundle.map(({ id }) => id).join();
    if (!this.merged.has(key) && bundle.every((each) => each.op === op && each.type === type)) {
      const merged =
        op === Op.Splat ? this.splats(bundle) : op === Op.Load ? this.loads(bundle) : this.operations(bundle);
      this.merged.set(key, merged);
    }
    return this.merged.get(key);
  }

  splat(expression: Expression, type: Type): Value {
    return this.context.leaves.splat(expression, type);
  }

  scalar(expression: Expression): Value {
    return this.context.leaves.scalar(expression);
  }

  parts(leaf: Expression, type: Type): Value[] {
    return this.sources.get(leaf)?.(type) as Value[];
  }

  private operations(bundle: readonly Expression[]): Expression | undefined {
    const [{ op, type, operands: model }] = bundle;
    const operands = model.map((_, index) => this.merge(bundle.map((each) => each.operands[index])));
    if (op === Op.Parameter || operands.includes(undefined)) return undefined;
    // A divisor or a count is cheap only while all the lanes have the same.
    if (hasTrait(op, Trait.Division | Trait.Shift | Trait.Rotation) && operands[1]?.op !== Op.Splat) return undefined;
    const range = { low: Math.min(...bundle.map(({ low }) => low)), high: Math.max(...bundle.map(({ high }) => high)) };
    return this.context.plan.graph.make(op, type, operands as Expression[], range);
  }

  /** Each field must read its own place in another group, which moves in the same direction. */
  private loads(bundle: readonly Expression[]): Expression | undefined {
    const { plan, accesses } = this.context;
    const { cells: all } = plan.iteration;
    const cells = bundle.flatMap((leaf) => all.find(({ old }) => old === leaf) ?? []);
    if (cells.length < bundle.length || !areReadAsGroup(cells)) return undefined;
    if (Math.sign(cells[0].stream.stride) !== Math.sign(this.fields[0].stream.stride)) return undefined;
    return this.leaf(Op.Load, cells[0].type, () => accesses.loadGroup(cells[0]));
  }

  /** Scalars that differ from field to field make a pattern that repeats. */
  private splats(bundle: readonly Expression[]): Expression {
    const { before, writer } = this.context;
    if (bundle.every((each) => each === bundle[0])) return bundle[0];
    return this.leaf(Op.Parameter, bundle[0].type, (type) => {
      const scalars = bundle.map((each) => toLane(before, this.scalar(each), laneTypeOf(type)));
      const lanes = Array.from({ length: writer.shape.lanes }, () => scalars).flat();
      const count = laneCountOf(type);
      return Array.from({ length: lanes.length / count }, () => before.vector(type, lanes.splice(0, count)));
    });
  }

  private leaf(op: Op.Load | Op.Parameter, type: Type, source: (type: Type) => Value[]): Expression {
    const leaf = this.context.plan.graph.leaf(op, type);
    this.sources.set(leaf, source);
    return leaf;
  }
}
