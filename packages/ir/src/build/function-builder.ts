import { promoteSlots } from '../analysis/promote-slots.ts';
import { countUses } from '../analysis/uses.ts';
import { storageOf } from '../bind/variables.ts';
import type { Block, Value } from '../model/block.ts';
import { type Edge, NO_VALUE } from '../model/block.ts';
import type { Detail, Slot } from '../model/details.ts';
import { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { type Flag, Op } from '../model/opcodes.ts';
import type { VariableDeclaration, VariableType } from '../model/source.ts';
import type { Linkage } from '../model/symbols.ts';
import { ROOT_FRAMES } from '../model/symbols.ts';
import { isTerminator } from '../model/traits.ts';
import { resultsOf, returnsAggregate, type Signature, Type, valueTypeOf } from '../model/types.ts';
import { Builder } from './builder.ts';

/** A mutable scalar, which has no address. */
export interface Variable {
  get(): Value;
  set(value: Value): void;
}

/** Where `break` and `continue` go in a loop: jump to these. */
export interface Loop {
  readonly exit: Block;
  readonly next: Block;
}

/**
 * A builder for a new function, with mutable variables and structured control flow. Its values belong to it alone, and
 * last until `finish`.
 */
export class FunctionBuilder extends Builder {
  private readonly variables: Slot[] = [];
  /** The named variables of each open `scope`, innermost last. */
  private readonly scopes: VariableDeclaration[][] = [];
  /** The blocks whose one parameter is the value of an `if`. */
  private readonly yielding: Block[] = [];
  /** Where exceptions go from the code being written, innermost last. Each block takes one as its parameter. */
  private readonly handlers: Block[] = [];

  /** Defines a function in the module. Write its body, then call `finish`. */
  constructor(module: Module, name: string, signature: Signature, linkage: Linkage = 'external') {
    const fn = module.define(new IrFunction(name, signature, linkage));
    fn.shareHandles();
    const entry = fn.addBlock();
    for (const { type } of signature.parameters) fn.addParameter(entry, valueTypeOf(type));
    super(module, fn);
  }

  /** The function's parameters. For an aggregate, the value is the address of the function's own copy. */
  get parameters(): readonly Value[] {
    return this.fn.entry.parameters;
  }

  override emit(op: Op, type: Type, operands: readonly Value[], detail?: Detail, flags?: Flag): Value {
    this.checkOwnership(operands);
    return super.emit(op, type, operands, detail, flags);
  }

  /** Calls any address. Inside `try`, an exception from the call goes to that `try`'s handler. */
  override callAddress(callee: Value, signature: Signature, values: readonly Value[], flags?: Flag): Value {
    const call = super.callAddress(callee, signature, values, flags);
    const handler = this.handlers.at(-1);
    if (!handler || !signature.throws) return call;
    const [returned, threw] = [this.addBlock(), this.addBlock()];
    this.emit(Op.Try, Type.Void, []);
    for (const block of [returned, threw]) this.addEdge(block, []);
    this.moveTo(threw);
    this.jump(handler, this.emit(Op.Catch, this.fn.type(handler.parameters[0]), []));
    this.moveTo(returned);
    return call;
  }

  /**
   * A new variable that holds `initial`, and has its type. One with a name stays in a slot until the optimiser runs, so
   * that debuggers and `frames` show it, as `shownAs` if that is given.
   */
  variable(initial: Value, name?: string, shownAs?: VariableType): Variable {
    const { fn } = this;
    const type = fn.type(initial);
    const index = this.parameters.indexOf(initial);
    const isFirstUse = this.block === fn.entry && !fn.slots.some(({ parameter }) => parameter === index);
    const parameter =
      index >= 0 && isFirstUse && fn.signature.parameters[index].type === type && this.scopes.length === 0
        ? index
        : undefined;
    const slot: Slot =
      name === undefined ? { type } : { type, name, parameter, declaration: this.declare(shownAs ?? type) };
    const address = fn.addSlot(slot);
    if (name === undefined) this.variables.push(slot);
    this.store(address, initial);
    return { get: () => this.load(type, address), set: (value) => this.store(address, value) };
  }

  /** The address of a named variable of any type, such as a record. It has no first value. */
  local(name: string, type: VariableType): Value {
    return this.fn.addSlot({ type: storageOf(type), name, declaration: this.declare(type) });
  }

  /** Writes a block of the source. Its variables are visible from the present `position` to the one that `write` leaves. */
  scope(write: () => unknown): void {
    const start = this.position;
    this.scopes.push([]);
    write();
    const end = this.position;
    for (const declaration of this.scopes.pop() ?? []) declaration.scope = start && end && { start, end };
  }

  /** The address of a read-only array of `i8` that holds the text in UTF-8, and a zero. */
  string(text: string): Value {
    const values = [...new TextEncoder().encode(text)].map(BigInt);
    const { name } = this.module.define({
      kind: 'global',
      name: this.module.freshName('string'),
      linkage: 'internal',
      type: { kind: 'array', element: Type.I8, length: values.length + 1 },
      readOnly: true,
      initializer: { kind: 'scalars', values },
    });
    return this.fn.symbol(name);
  }

  /**
   * Writes `then` to run unless the condition is 0, and `otherwise` to run if it is. If each of the two gives a value
   * of one type, or never ends, the result is the value of the one that ran.
   */
  if(condition: Value, then: () => unknown, otherwise?: () => unknown): Value {
    const thenBlock = this.addBlock();
    const otherwiseBlock = this.addBlock();
    const join = otherwise ? this.addBlock() : otherwiseBlock;
    this.branch(condition, thenBlock, otherwiseBlock);
    const given = this.fillBlock(thenBlock, then, join);
    const arms = otherwise ? [given, this.fillBlock(otherwiseBlock, otherwise, join)] : [];
    this.moveTo(join);
    return this.yieldFrom(join, arms);
  }

  /** Writes a loop that runs `body` for as long as `condition` gives an integer other than 0. */
  while(condition: () => Value, body: (loop: Loop) => unknown): void {
    const [next, bodyBlock, exit] = [this.addBlock(), this.addBlock(), this.addBlock()];
    this.jump(next);
    this.moveTo(next);
    this.branch(condition(), bodyBlock, exit);
    this.fillBlock(bodyBlock, () => body({ exit, next }), next);
    this.moveTo(exit);
  }

  /** Throws a pointer, which must not be null, to the innermost `try` around this place or out of the function. */
  throw(exception: Value): void {
    const handler = this.handlers.at(-1);
    if (handler) {
      this.if(this.compare(Op.Eq, exception, 0n), () => this.trap());
      const type = this.fn.type(handler.parameters[0]);
      this.jump(handler, type === this.fn.type(exception) ? exception : this.convert(Op.Bitcast, type, exception));
    } else if (this.fn.signature.throws) {
      this.emit(Op.Throw, Type.Void, [exception]);
    } else {
      this.trap();
    }
  }

  /**
   * Writes `body`, and `handler` to run if the body throws. `type` is `ptr`, or `ref` if a collector manages the
   * exception. Like `if`, it can give a value.
   */
  try(body: () => unknown, handler: (exception: Value) => unknown, type: Type = Type.Ptr): Value {
    const [caught, join] = [this.addBlock(type), this.addBlock()];
    this.handlers.push(caught);
    const given = this.fillBlock(this.block, body, join);
    this.handlers.pop();
    const handled = this.fillBlock(caught, () => handler(caught.parameters[0]), join);
    this.moveTo(join);
    return this.yieldFrom(join, [given, handled]);
  }

  /**
   * Writes `body`, and `cleanUp` on every way out of it: its end, a return, a jump to an older block, and an exception,
   * which then goes on. `cleanUp` is called once for each way. `type` is as for `try`.
   */
  finally(body: () => unknown, cleanUp: () => unknown, type: Type = Type.Ptr): void {
    const { fn } = this;
    const [caught, after, start] = [this.addBlock(type), this.addBlock(), this.addBlock()];
    this.jump(start);
    this.handlers.push(caught);
    this.fillBlock(start, body, after);
    this.handlers.pop();
    for (const block of fn.blocks.filter(({ id }) => id >= start.id)) {
      const exits = block.successors.filter(({ to }) => to.id < start.id && to !== caught);
      const ends = fn.op(block.last) === Op.Return ? [block] : exits.map((edge) => fn.splitEdge(edge));
      for (const end of ends) {
        if (fn.op(end.last) === Op.Return && returnsAggregate(fn.signature)) this.copyResult(end.last);
        const leaving = fn.splitBlock(end.last);
        this.fillBlock(end, cleanUp, leaving);
      }
    }
    this.moveTo(caught);
    cleanUp();
    this.throw(caught.parameters[0]);
    this.moveTo(after);
  }

  /**
   * Writes a loop that runs `visit` on the address of each `ref` that is live in one of this function's callers.
   * A collector that moves an object stores the new pointer there.
   */
  forEachRoot(visit: (address: Value) => unknown): void {
    this.module.import(ROOT_FRAMES);
    const frame = this.variable(this.load(Type.Ptr, this.fn.symbol(ROOT_FRAMES)));
    this.while(
      () => this.compare(Op.Ne, frame.get(), 0n),
      () => {
        const left = this.variable(this.load(Type.ISize, this.element(Type.Ptr, frame.get(), 1n)));
        this.while(left.get, () => {
          visit(this.element(Type.Ptr, this.element(Type.Ptr, frame.get(), left.get()), 1n));
          left.set(this.binary(Op.Sub, left.get(), 1n));
        });
        frame.set(this.load(Type.Ptr, frame.get()));
      },
    );
  }

  /**
   * Completes the function: drops unreachable blocks and builds SSA for its variables. A block left open returns if
   * the function has no result, and traps if it has one.
   */
  finish(): IrFunction {
    const { fn } = this;
    fn.removeUnreachableBlocks();
    for (const block of fn.blocks) {
      if (isTerminator(fn.op(block.last))) continue;
      this.moveTo(block);
      if (fn.signature.result) this.trap();
      else this.emit(Op.Return, Type.Void, []);
    }
    this.dropUnusedYields();
    fn.compact();
    if (this.variables.length > 0 && !fn.attributes.reentered) promoteSlots(fn, this.variables);
    return fn;
  }

  protected override addEdge(to: Block, values: Value[]): void {
    if (!this.fn.owns(to)) throw new TypeError(`a block of another function is used in '${this.fn.name}'`);
    this.checkOwnership(values);
    super.addEdge(to, values);
  }

  /** Makes a `return` give a copy of its aggregate, which a clean-up cannot change or free. */
  private copyResult(instruction: Value): void {
    const { fn, position } = this;
    const [{ type }] = resultsOf(fn.signature);
    const copy = fn.addSlot({ type });
    this.moveBefore(instruction);
    this.copy(copy, fn.operand(instruction, 0), this.sizeOf(type));
    fn.setOperand(instruction, 0, copy);
    this.position = position;
  }

  private declare(type: VariableType): VariableDeclaration {
    const declaration = { type, position: this.position };
    this.scopes.at(-1)?.push(declaration);
    return declaration;
  }

  private checkOwnership(values: readonly Value[]): void {
    const stranger = values.findIndex((value) => !this.fn.has(value));
    if (stranger < 0) return;
    const hint = "it may be another function's, or a number where a constant is meant";
    throw new TypeError(`${String(values[stranger])} is not a value of '${this.fn.name}'; ${hint}`);
  }

  /** Writes code that goes on to `next`, unless it ends in a terminator of its own. */
  private fillBlock(block: Block, write: () => unknown, next: Block): Arm | undefined {
    this.moveTo(block);
    const value = write() as Value;
    if (this.terminated) return undefined;
    this.jump(next);
    return { edge: this.block.successors[0], value };
  }

  /** Passes the arms' values to the block where they meet, if they have values of one type. */
  private yieldFrom(join: Block, arms: readonly (Arm | undefined)[]): Value {
    const { fn } = this;
    const arriving = arms.filter((arm) => arm !== undefined);
    const types = new Set(arriving.map(({ value }) => (fn.has(value) ? fn.type(value) : Type.Void)));
    if (types.size !== 1 || types.has(Type.Void)) return NO_VALUE;
    for (const { edge, value } of arriving) edge.arguments.push(value);
    this.yielding.push(join);
    return fn.addParameter(join, [...types][0]);
  }

  /**
   * An arrow function returns the value of its last call even where no value was meant, so an `if` may have a result
   * that nothing uses. This removes those results. Outer `if`s come later in the list.
   */
  private dropUnusedYields(): void {
    if (this.yielding.length === 0) return;
    const uses = countUses(this.fn);
    for (const join of this.yielding.toReversed()) {
      if (uses[join.parameters[0]] > 0) continue;
      for (const edge of join.predecessors) uses[edge.argument(0)]--;
      this.fn.filterParameters(join, (_, index) => index > 0);
    }
  }
}

/** One way into the block after an `if` or `try`, with what its callback gave. */
interface Arm {
  readonly edge: Edge;
  readonly value: Value;
}
