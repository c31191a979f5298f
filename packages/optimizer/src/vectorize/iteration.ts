// If-conversion: turns one iteration of a loop into expressions for what it stores and what it passes to the next.
// Branches become selects, and a load of what the iteration has already stored becomes that value.
import { type Block, type Edge, type IrFunction, Op, Type, type Value } from '@callframe/ir';
import type { Induction } from '../analysis/induction.ts';
import type { Loop } from '../analysis/loops.ts';
import type { Body } from '../program.ts';
import { Addresses, type Affine } from './addresses.ts';
import { constantOf, type Expression } from './expression.ts';
import type { Translator } from './translator.ts';

/** The accesses whose addresses differ by constants. */
export interface Stream extends Omit<Affine, 'constant'> {
  /** One of the addresses, for alias analysis. */
  readonly address: Value;
  readonly cells: Cell[];
}

/** The scalar in memory that each iteration reads or writes at one address. */
export interface Cell {
  readonly stream: Stream;
  readonly displacement: number;
  readonly type: Type;
  readonly size: number;
  /** What the cell held before the iteration. */
  readonly old: Expression;
  /** With the loop's accesses numbered in order: the last that reads `old`, and the first that writes the cell. */
  lastRead?: number;
  firstWrite?: number;
  /** The state at the end of the iteration. */
  final: CellState;
}

interface CellState {
  /** What was stored, in the lanes where anything was. */
  readonly content?: Expression;
  readonly isWritten: Expression;
  /** Whether the cell has been read or written, which shows that its memory exists. */
  readonly isTouched: Expression;
}

export class Iteration {
  readonly streams = new Map<string, Stream>();
  readonly addresses: Addresses;
  /** A leaf for each of the header's parameters. That of parameter `n` has bit `n` of `carried`, unless it is an induction. */
  readonly parameters: Expression[];
  private readonly body: Body;
  private readonly fn: IrFunction;
  private readonly loop: Loop;
  private readonly translator: Translator;
  private readonly uniform: ReadonlySet<Value>;
  private readonly values = new Map<Value, Expression>();
  /** By block, the state at its end of each cell that has been touched on the way. */
  private readonly states = new Map<Block, Map<Cell, CellState>>();
  private count = 0;

  /** `uniform` has the loop's instructions that give the same in every iteration, provided that no store interferes. */
  constructor(
    body: Body,
    loop: Loop,
    inductions: readonly Induction[],
    translator: Translator,
    uniform: ReadonlySet<Value>,
  ) {
    this.body = body;
    this.fn = body.fn;
    this.loop = loop;
    this.translator = translator;
    this.uniform = uniform;
    this.addresses = new Addresses(body, loop, inductions, (value) => loop.isInvariant(value) || uniform.has(value));
    this.parameters = loop.header.parameters.map((value, index) => {
      const type = translator.laneTypeOf(value);
      const isInduction = inductions.some(({ parameter }) => parameter === value);
      const leaf = isInduction
        ? translator.graph.leaf(Op.Parameter, type)
        : translator.graph.leaf(Op.Load, type, 1 << index);
      this.values.set(value, leaf);
      return leaf;
    });
  }

  get cells(): Cell[] {
    return [...this.streams.values()].flatMap(({ cells }) => cells);
  }

  /** Says whether vectors can do all that the loop does. */
  translate(): boolean {
    const isTranslated = this.translateBlocks();
    // The ranges found here hold only if the streams do not overlap, so a later loop must not rely on them.
    this.translator.forget(this.values.keys());
    return isTranslated;
  }

  expressionOf(value: Value): Expression {
    return this.values.get(value) ?? this.translator.uniform(value);
  }

  private translateBlocks(): boolean {
    const { fn, loop } = this;
    for (const block of loop.blocks) {
      const state = block === loop.header ? new Map<Cell, CellState>() : this.join(block);
      this.states.set(block, state);
      for (let at = block.first; at !== block.last; at = fn.next(at)) if (!this.step(at, state)) return false;
    }
    for (const [cell, state] of this.states.get(loop.backEdges[0].from) ?? []) cell.final = state;
    return true;
  }

  private step(instruction: Value, state: Map<Cell, CellState>): boolean {
    const { fn, translator } = this;
    const op = fn.op(instruction);
    if (op === Op.Load || op === Op.Store) return this.access(instruction, state);
    if (this.uniform.has(instruction) || op === Op.Prefetch) return true;
    const operands = fn.operands(instruction).map((operand) => this.expressionOf(operand));
    const expression = translator.operation([instruction], operands);
    if (expression) this.values.set(instruction, expression);
    return expression !== undefined;
  }

  private access(instruction: Value, state: Map<Cell, CellState>): boolean {
    const { fn } = this;
    const [address, stored] = fn.operands(instruction);
    const cell = this.cellAt(address, this.translator.laneTypeOf(stored ?? instruction));
    if (!cell || (cell.stream.stride === 0) !== this.uniform.has(instruction)) return false;
    const { graph } = this.translator;
    const [before, yes] = [state.get(cell) ?? cell.final, graph.constant(Type.I32, 1)];
    this.count++;
    if (stored) {
      cell.firstWrite ??= this.count;
      state.set(cell, { content: this.expressionOf(stored), isWritten: yes, isTouched: yes });
      return true;
    }
    if (constantOf(before.isWritten) !== 1) cell.lastRead = this.count;
    state.set(cell, { ...before, isTouched: yes });
    const value = graph.select(before.isWritten, before.content ?? cell.old, cell.old);
    if (cell.stream.stride !== 0) this.values.set(instruction, value);
    return true;
  }

  private cellAt(address: Value, type: Type): Cell | undefined {
    const { graph } = this.translator;
    const affine = this.addresses.affineOf(address);
    if (!affine) return undefined;
    const { terms, constant: displacement, stride } = affine;
    const key = `${stride} ${[...terms].sort(([left], [right]) => left - right)}`;
    const stream = this.streams.get(key) ?? { terms, stride, address, cells: [] };
    this.streams.set(key, stream);
    const known = stream.cells.find((cell) => cell.displacement === displacement && cell.type === type);
    if (known) return known;
    const [old, no] = [graph.leaf(Op.Load, type), graph.constant(Type.I32, 0)];
    const size = this.body.program.unitsOf(type);
    stream.cells.push({ stream, displacement, type, size, old, final: { isWritten: no, isTouched: no } });
    return stream.cells.at(-1);
  }

  /** Gives a block's parameters their expressions, and gives the state of the cells at its start. */
  private join(block: Block): Map<Cell, CellState> {
    const stateAfter = ({ from }: Edge): Map<Cell, CellState> => this.states.get(from) as Map<Cell, CellState>;
    for (const [index, parameter] of block.parameters.entries()) {
      const expression = this.choose(block, (edge) => this.expressionOf(edge.argument(index)));
      this.values.set(parameter, this.translator.recorded([parameter], expression));
    }
    const cells = new Set(block.predecessors.flatMap((edge) => [...stateAfter(edge).keys()]));
    return new Map(
      [...cells].map((cell) => {
        const merged = <Field extends keyof CellState>(field: Field): CellState[Field] =>
          this.choose(block, (edge) => (stateAfter(edge).get(cell) ?? cell.final)[field]);
        return [cell, { content: merged('content'), isWritten: merged('isWritten'), isTouched: merged('isTouched') }];
      }),
    );
  }

  /**
   * Selects among the edges into a block, by the branches that lead there from its dominator. An edge for which `along`
   * gives undefined takes another edge's value.
   */
  private choose<Choice extends Expression | undefined>(join: Block, along: (edge: Edge) => Choice): Choice {
    const { fn, states } = this;
    const chosen = new Map<Block, Expression | undefined>();
    const after = (block: Block): Expression | undefined => {
      // A block that is not translated yet comes later, so no path from it leads to the join.
      if (!states.has(block) || chosen.has(block)) return chosen.get(block);
      const [ifTrue, ifFalse] = block.successors.map((edge) => (edge.to === join ? along(edge) : after(edge.to)));
      const condition = ifTrue && ifFalse && this.expressionOf(fn.operand(block.last, 0));
      chosen.set(block, condition ? this.translator.graph.select(condition, ifTrue, ifFalse) : (ifTrue ?? ifFalse));
      return chosen.get(block);
    };
    return after(this.body.dominators.parent(join) as Block) as Choice;
  }
}
