// One function: its blocks, their terminators, and long jumps.
//
// A long jump is an exception. A function with a `setjump` catches it, and if the buffer names its frame, starts again
// at a switch that leads to the block after that `setjump`. Its locals are as the jump left them.

import {
  type Block,
  Builder,
  compileError,
  type Edge,
  type FrameDescription,
  type FrameSlot,
  type IrFunction,
  isScalar,
  Op,
  resultsOf,
  sizeOf,
  Type,
  type Value,
} from '@callframe/ir';
import { ListGraph, structure } from '@callframe/ir/graph';
import { type Label, ValueType } from '@callframe/isa-wasm';
import { lowerShadowStack, type ShadowFrame } from '@callframe/stack-machine';
import { layout } from '../machine-model.ts';
import { LONG_JUMP_TAG, Register, STACK_ALIGNMENT } from '../program/memory-map.ts';
import type { Symbols } from '../program/symbols.ts';
import { Code } from './code.ts';
import { Expressions } from './expressions.ts';
import { Flow } from './flow.ts';
import { Values } from './values.ts';

/** Engines allow 50,000 locals, which includes the parameters and a few locals of our own. */
const MOST_LOCALS = 48_000;

/** Where a `setjump` keeps things in its buffer. */
enum Saved {
  Frame = 0,
  Number = 4,
  StackPointer = 8,
}

/** The switch that a function with a `setjump` starts at. */
const RESUME = 'resume';

export interface CompiledFunction {
  readonly body: Code;
  readonly frame: FrameDescription;
  /** Whether it throws or catches a long jump. */
  readonly jumpsLong: boolean;
}

export function compileFunction(fn: IrFunction, symbols: Symbols): CompiledFunction {
  return new FunctionCompiler(fn, symbols).run();
}

class FunctionCompiler {
  private readonly code: Code;
  private readonly values: Values;
  private readonly frame: ShadowFrame | undefined;
  private readonly expressions: Expressions;
  private readonly flow: Flow<Block | typeof RESUME>;
  private readonly ops = new Set<Op>();
  /** The function's `setjump` instructions. Each is followed by a plain jump that ends its block. */
  private readonly setJumps: Value[] = [];
  /** The local that holds the number of the `setjump` to resume at, counted from 1. */
  private resumption = -1;

  constructor(
    private readonly fn: IrFunction,
    symbols: Symbols,
  ) {
    fn.removeUnreachableBlocks();
    for (const block of fn.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        this.ops.add(fn.op(at));
        if (fn.op(at) === Op.SetJump) this.setJumps.push(at);
      }
    }
    this.frame = lowerShadowStack(fn, fn.slots, layout, STACK_ALIGNMENT);
    const builder = new Builder(symbols.module, fn);
    for (const setJump of this.setJumps) {
      const rest = fn.splitBlock(fn.next(setJump));
      builder.moveTo(fn.blockOf(setJump));
      builder.jump(rest);
    }
    this.code = new Code(symbols.typeOf(fn.signature));
    this.values = new Values(fn, this.code, this.frame?.base);
    this.expressions = new Expressions(fn, this.code, this.values, symbols);
    this.flow = new Flow(this.code, (node) => (node === RESUME ? this.resume() : this.block(node)));
  }

  run(): CompiledFunction {
    const { fn, code } = this;
    const graph = new ListGraph<Block | typeof RESUME>(this.setJumps.length > 0 ? RESUME : fn.entry, (node) =>
      node === RESUME ? this.startingPoints() : node.successors.map(({ to }) => to),
    );
    const items = structure(graph);
    if (this.setJumps.length > 0) this.catchingLongJumps(() => this.flow.write(items));
    else this.flow.write(items);
    code.add('unreachable');
    if (this.values.localCount > MOST_LOCALS) {
      const message = `'${fn.name}' needs more than the ${MOST_LOCALS} locals that WebAssembly engines take`;
      throw compileError('function-too-large', message, fn.origin);
    }
    return {
      body: code,
      frame: { function: fn.name, symbol: fn.name, slots: this.slots(), bodyOffset: 0, lines: this.expressions.lines },
      jumpsLong: this.ops.has(Op.SetJump) || this.ops.has(Op.LongJump),
    };
  }

  private slots(): FrameSlot[] {
    const { fn } = this;
    const passed = fn.entry.parameters.map((parameter, index): FrameSlot => {
      const { name } = fn.signature.parameters[index];
      return {
        role: 'argument',
        place: { kind: 'indexed', area: 'locals', index },
        size: 1,
        name,
        type: fn.type(parameter),
      };
    });
    const held = [...(this.frame?.offsets ?? [])].map(([{ name, type }, offset]): FrameSlot => {
      const size = sizeOf(layout, type);
      return {
        role: 'local',
        place: { kind: 'memory', base: 'frame', offset },
        size,
        name,
        type: isScalar(type) ? type : undefined,
      };
    });
    return [...passed, ...held];
  }

  private block(block: Block): void {
    const { fn, code, values, expressions } = this;
    for (const at of values.statementsOf(block)) {
      expressions.mark(at);
      if (at === block.last) {
        this.terminator(at, block.successors);
      } else if (fn.op(at) === Op.SetJump) {
        this.setJump(at);
      } else if (fn.op(at) !== Op.Result) {
        expressions.compute(at);
        for (const result of fn.resultsOf(at).reverse()) {
          if (values.isUsed(result)) code.set(values.localOf(result));
          else code.add('drop');
        }
      }
    }
  }

  private terminator(terminator: Value, edges: readonly Edge[]): void {
    const { fn, code, expressions } = this;
    const [first, second] = fn.operands(terminator);
    switch (fn.op(terminator)) {
      case Op.Jump:
        this.take(edges[0], true);
        break;
      case Op.Branch:
        this.branch(first, edges);
        break;
      case Op.JumpTable:
        this.table(
          () => expressions.pushAs(first, Type.I32, 'zero'),
          fn.detail<Op.JumpTable>(terminator),
          edges.map((edge) => this.shortcut(edge) ?? ((): void => this.take(edge, false))),
        );
        break;
      case Op.Return:
        for (const [index, result] of resultsOf(fn.signature).entries()) {
          expressions.pushPassed(fn.operand(terminator, index), result);
        }
        code.add('return');
        break;
      case Op.LongJump:
        expressions.push(first);
        expressions.pushAs(second, Type.I32, 'sign');
        code.add('global.set', Register.JumpValue).add('global.set', Register.JumpBuffer).add('throw', LONG_JUMP_TAG);
        break;
      default:
        if (fn.op(terminator) === Op.Trap && fn.detail<Op.Trap>(terminator) === 'division-by-zero')
          code.integer(1).integer(0).add('i32.div_u');
        code.add('unreachable');
    }
  }

  /** The arguments of an edge that change their parameters. */
  private movesOf(edge: Edge): [parameter: Value, argument: Value][] {
    return edge.to.parameters.flatMap((parameter, index): [Value, Value][] =>
      edge.argument(index) !== parameter && this.values.isUsed(parameter) ? [[parameter, edge.argument(index)]] : [],
    );
  }

  /** The label, if taking an edge is no more than a branch to it. */
  private shortcut(edge: Edge): Label | undefined {
    return this.movesOf(edge).length === 0 ? this.flow.labelOf(edge.to) : undefined;
  }

  /** All the arguments are pushed before any parameter is set, so they cannot disturb each other. */
  private take(edge: Edge, isLast: boolean): void {
    const moves = this.movesOf(edge);
    for (const [, argument] of moves) this.expressions.push(argument);
    for (const [parameter] of moves.reverse()) this.code.set(this.values.localOf(parameter));
    this.flow.goTo(edge.to, isLast);
  }

  private branch(condition: Value, edges: readonly Edge[]): void {
    const { code } = this;
    const isInverted = this.flow.isNext(edges[0].to);
    const [taken, otherwise] = isInverted ? edges.toReversed() : edges;
    this.expressions.pushCondition(condition);
    if (isInverted) code.add('i32.eqz');
    const label = this.shortcut(taken);
    if (label) {
      code.branchIf(label);
    } else {
      code.if();
      this.take(taken, false);
      code.end();
    }
    this.take(otherwise, true);
  }

  /**
   * Writes a `br_table`. A destination that needs more than a branch, such as one with arguments, gets a `block` of its
   * own, followed by its code.
   */
  private table(pushIndex: () => void, table: readonly number[], ways: readonly (Label | (() => void))[]): void {
    const { code } = this;
    const labels = ways.map((way) => (typeof way === 'function' ? code.block() : way));
    pushIndex();
    code.branchTable(
      table.map((way) => labels[way]),
      labels[table[0]],
    );
    for (const way of ways.toReversed()) {
      if (typeof way !== 'function') continue;
      code.end();
      way();
    }
  }

  /** A function with a `setjump` always has a shadow frame, whose address identifies the call. */
  private get frameLocal(): number {
    return this.values.localOf((this.frame as ShadowFrame).base);
  }

  private startingPoints(): Block[] {
    return [this.fn.entry, ...this.setJumps.map((setJump) => this.fn.blockOf(setJump).successors[0].to)];
  }

  private setJump(setJump: Value): void {
    const { code, expressions } = this;
    const save = (offset: Saved, pushValue: () => void): void => {
      expressions.push(this.fn.operand(setJump, 0));
      pushValue();
      code.add('i32.store', offset);
    };
    save(Saved.Frame, () => code.get(this.frameLocal));
    save(Saved.Number, () => code.integer(this.setJumps.indexOf(setJump) + 1));
    save(Saved.StackPointer, () => code.add('global.get', Register.StackPointer));
    code.integer(0);
    this.giveResult(setJump);
  }

  private giveResult(setJump: Value): void {
    if (this.fn.type(setJump) === Type.I64) this.code.add('i64.extend_i32_s');
    if (this.values.isUsed(setJump)) this.code.set(this.values.localOf(setJump));
    else this.code.add('drop');
  }

  private resume(): void {
    const ways = this.startingPoints().map((block, index) => (): void => {
      if (index > 0) {
        this.code.add('global.get', Register.JumpValue);
        this.giveResult(this.setJumps[index - 1]);
      }
      this.flow.goTo(block, false);
    });
    this.table(() => this.code.get(this.resumption), [...ways.keys()], ways);
  }

  private catchingLongJumps(writeBody: () => void): void {
    const { code } = this;
    const load = (offset: Saved): Code => code.add('global.get', Register.JumpBuffer).add('i32.load', offset);
    this.resumption = code.addLocal(ValueType.I32);
    const again = code.loop();
    const attempt = code.try();
    writeBody();
    code.catch(LONG_JUMP_TAG);
    load(Saved.Frame).get(this.frameLocal).add('i32.ne').if();
    code.rethrow(attempt);
    code.end();
    load(Saved.StackPointer).add('global.set', Register.StackPointer);
    load(Saved.Number).set(this.resumption).branch(again);
    code.end();
    code.end();
  }
}
