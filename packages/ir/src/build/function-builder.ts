import { promoteSlots } from '../analysis/promote-slots.ts';
import type { Block, Value } from '../model/block.ts';
import type { Slot } from '../model/details.ts';
import { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import type { Linkage } from '../model/symbols.ts';
import { isTerminator } from '../model/traits.ts';
import { type Signature, Type, valueTypeOf } from '../model/types.ts';
import { Builder } from './builder.ts';

/** A mutable scalar. It has no address, and `finish` turns it into SSA values. */
export interface Variable {
  get(): Value;
  set(value: Value): void;
}

/** Where `break` and `continue` go in a loop: jump to these. */
export interface Loop {
  readonly exit: Block;
  readonly next: Block;
}

/** A builder for a new function, with mutable variables and structured control flow. */
export class FunctionBuilder extends Builder {
  private readonly variables: Slot[] = [];

  /** Defines a function in the module. Write its body, then call `finish`. */
  constructor(module: Module, name: string, signature: Signature, linkage: Linkage = 'external') {
    const fn = module.define(new IrFunction(name, signature, linkage));
    const entry = fn.addBlock();
    for (const { type } of signature.parameters) fn.addParameter(entry, valueTypeOf(type));
    super(module, fn);
  }

  /** The function's parameters. That of an aggregate is the address of the function's own copy. */
  get parameters(): readonly Value[] {
    return this.fn.entry.parameters;
  }

  /** A new variable that holds `initial`, and has its type. */
  variable(initial: Value): Variable {
    const type = this.fn.type(initial);
    const slot = { type };
    const address = this.fn.addSlot(slot);
    this.variables.push(slot);
    this.store(address, initial);
    return { get: () => this.load(type, address), set: (value) => this.store(address, value) };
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

  /** Writes `then` to run unless the condition is 0, and `otherwise` to run if it is. */
  if(condition: Value, then: () => void, otherwise?: () => void): void {
    const thenBlock = this.addBlock();
    const otherwiseBlock = this.addBlock();
    const join = otherwise ? this.addBlock() : otherwiseBlock;
    this.branch(condition, thenBlock, otherwiseBlock);
    this.fillBlock(thenBlock, then, join);
    if (otherwise) this.fillBlock(otherwiseBlock, otherwise, join);
    this.moveTo(join);
  }

  /** Writes a loop that runs `body` for as long as `condition` gives an integer other than 0. */
  while(condition: () => Value, body: (loop: Loop) => void): void {
    const [next, bodyBlock, exit] = [this.addBlock(), this.addBlock(), this.addBlock()];
    this.jump(next);
    this.moveTo(next);
    this.branch(condition(), bodyBlock, exit);
    this.fillBlock(bodyBlock, () => body({ exit, next }), next);
    this.moveTo(exit);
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
    if (this.variables.length > 0 && !fn.attributes.reentered) promoteSlots(fn, this.variables);
    return fn;
  }

  private fillBlock(block: Block, write: () => void, next: Block): void {
    this.moveTo(block);
    write();
    if (!this.terminated) this.jump(next);
  }
}
