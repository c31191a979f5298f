// `vaarg` needs branches, which are easier to write in the IR. So it is rewritten before instructions are selected.
import {
  alignUp,
  Builder,
  type DataType,
  type IrFunction,
  isScalar,
  Op,
  sizeOf,
  Type,
  type Value,
} from '@callframe/ir';
import type { RegisterMachine } from '../machine.ts';
import type { Unit } from '../module/unit.ts';

/** Rewrites a function's `vaarg`s. A target extends it with the rule that finds an argument. */
export abstract class ArgumentFetcher<Machine extends RegisterMachine = RegisterMachine> extends Builder {
  protected readonly machine: Machine;
  /** The lists that the function itself starts. */
  protected readonly started = new Set<Value>();
  private instruction = 0 as Value;

  constructor({ machine, module }: Pick<Unit, 'module'> & { readonly machine: Machine }, fn: IrFunction) {
    super(module, fn);
    this.machine = machine;
  }

  /** Writes the code that moves a list on to its next argument, and gives the address of this one. */
  protected abstract find(list: Value, type: DataType, size: number): Value;

  expandAll(): void {
    const { fn } = this;
    const found: Value[] = [];
    for (const block of fn.blocks) {
      for (let value = block.first; value; value = fn.next(value)) {
        if (fn.op(value) === Op.VaArg) found.push(value);
        else if (fn.op(value) === Op.VaStart) this.started.add(fn.operand(value, 0));
      }
    }
    for (const instruction of found.reverse()) this.expand(instruction);
  }

  /** One of two addresses. Only the code for the chosen one runs. */
  protected either(condition: Value, ifTrue: () => Value, ifFalse: () => Value): Value {
    const head = this.block;
    const join = this.fn.splitBlock(this.instruction);
    const arms = [this.addBlock(), this.addBlock()];
    this.moveTo(head);
    this.branch(condition, arms[0], arms[1]);
    for (const [index, write] of [ifTrue, ifFalse].entries()) {
      this.moveTo(arms[index]);
      this.jump(join, write());
    }
    this.moveBefore(this.instruction);
    return this.fn.addParameter(join, Type.Ptr);
  }

  /** Takes an argument from the stack. `cursor` is the address of the pointer to the next one there. */
  protected takeFromStack(cursor: Value, size: number, alignment: number): Value {
    const { layout, word } = this.machine;
    let address = this.load(Type.Ptr, cursor);
    if (alignment > word) {
      const padded = this.convert(Op.PtrToInt, layout.pointer, this.offset(address, BigInt(alignment - 1)));
      address = this.convert(Op.IntToPtr, Type.Ptr, this.binary(Op.And, padded, BigInt(-alignment)));
    }
    this.store(cursor, this.offset(address, BigInt(alignUp(size, word))));
    return address;
  }

  private expand(instruction: Value): void {
    const { fn } = this;
    const type = fn.detail<Op.VaArg>(instruction);
    const [list, destination] = fn.operands(instruction);
    const size = sizeOf(this.machine.layout, type);
    this.instruction = instruction;
    this.moveBefore(instruction);
    const address = this.find(list, type, size);
    if (destination) this.copy(destination, address, BigInt(size));
    if (!destination && isScalar(type)) fn.replace(instruction, this.load(type, address));
    else fn.remove(instruction);
  }
}
