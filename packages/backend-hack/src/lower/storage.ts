import { type IrFunction, isScalar, Op, type Slot, sizeOf, type Value } from '@callframe/ir';
import { FaultCode } from '@callframe/isa-hack';
import {
  add,
  bitwise,
  compare,
  constant,
  contains,
  type Expression,
  subtract,
  type Variable,
} from '../trees/expressions.ts';
import type { Procedure } from '../trees/procedure.ts';
import { addressOfSymbol, type Context } from './context.ts';
import { resolveAlias, rootOf } from './reachability.ts';
import { raiseFault } from './runtime.ts';

/** Finds the slots and globals that one function uses, and manages its part of the software stack. */
export class Storage {
  private readonly slotWords = new Map<Slot, Variable[]>();
  private readonly slotAddresses = new Map<Slot, Expression>();
  /** The stack pointer on entry, if the function moves it. */
  private entryStack: Expression | undefined;

  /** Writes the prologue. */
  constructor(
    private readonly fn: IrFunction,
    private readonly code: Procedure,
    private readonly context: Context,
  ) {
    const { offsets, size, alignment, address } = context.plan.frames.get(fn.name) ?? {};
    let allocates = false;
    const uses = new Int32Array(fn.valueLimit);
    fn.forEachUse((used, user) => {
      uses[used]++;
      allocates ||= fn.op(user) === Op.Alloca;
    });
    let base: Expression = constant(address ?? 0);
    if (allocates || (address === undefined && alignment !== 1)) this.entryStack = code.hold(context.stackPointer);
    if (address === undefined && size) {
      base = this.allocate(constant(Math.min(size, 0x7fff)), alignment);
      this.entryStack ??= add(base, constant(size));
    }
    for (const slot of fn.slots) {
      const offset = offsets?.get(slot);
      if (offset !== undefined) this.slotAddresses.set(slot, add(base, constant(offset)));
      else
        this.slotWords.set(
          slot,
          Array.from({ length: sizeOf(context.layout, slot.type) }, () => code.newVariable()),
        );
    }
    this.adoptArguments(uses);
    for (const slot of fn.slots) this.describe(slot);
  }

  /** A parameter's variable stays where the argument arrives. */
  private adoptArguments(uses: Int32Array): void {
    const { fn } = this;
    for (let at = fn.entry.first; at; at = fn.next(at)) {
      if (fn.op(at) !== Op.Store) continue;
      const { root, offset } = rootOf(fn, fn.operand(at, 0));
      const index = fn.entry.parameters.indexOf(fn.operand(at, 1));
      if (fn.op(root) !== Op.Slot || index < 0 || uses[fn.operand(at, 1)] !== 1) continue;
      const slot = fn.detail<Op.Slot>(root);
      const words = this.slotWords.get(slot);
      if (!words || slot.parameter === undefined || this.code.parameters.includes(words[offset])) continue;
      this.code.variables.delete(words[offset]);
      words[offset] = this.code.parameters[index];
    }
  }

  private describe(slot: Slot): void {
    const words = this.slotWords.get(slot);
    if (words && slot.name === undefined) return;
    if (!this.context.fixedFrames) for (const word of words ?? []) this.code.pinned.add(word);
    this.code.sourceVariables.push({
      name: slot.name,
      type: isScalar(slot.type) ? slot.type : undefined,
      size: sizeOf(this.context.layout, slot.type),
      place: words ? { words } : { address: this.slotAddresses.get(slot) ?? constant(0) },
    });
  }

  /** Takes words from the software stack, and gives a variable that holds their address. */
  allocate(size: Expression, alignment = 1): Variable {
    const { code, context } = this;
    const room = subtract(context.stackPointer, constant(context.plan.stackLimit + alignment - 1));
    const overflows =
      size.kind === 'constant' && size.value >= 0
        ? compare('less', subtract(room, size), constant(0))
        : compare('below', room, size);
    code.if(overflows, () => raiseFault(code, FaultCode.stackOverflow));
    code.assign(context.stackPointer, bitwise('and', subtract(context.stackPointer, size), constant(-alignment)));
    return code.hold(context.stackPointer);
  }

  /** The variable that an address stands for, if it is not in memory. */
  variableAt(address: Value): Variable | undefined {
    const { fn, context } = this;
    const { root, offset } = rootOf(fn, address);
    if (fn.op(root) === Op.Slot) return this.slotWords.get(fn.detail<Op.Slot>(root))?.[offset];
    if (fn.op(root) !== Op.Symbol) return undefined;
    return context.plan.globalVariables.get(resolveAlias(context.module, fn.detail<Op.Symbol>(root)))?.[offset];
  }

  /** The expression for a constant, a symbol or a slot. For an object that was split into variables it is a dummy. */
  leaf(value: Value): Expression | undefined {
    const { fn } = this;
    switch (fn.op(value)) {
      case Op.Constant:
        return constant(Number(BigInt.asIntN(16, fn.bits(value))));
      case Op.Symbol:
        return constant(addressOfSymbol(this.context, fn.detail<Op.Symbol>(value)));
      case Op.Slot:
        return this.slotAddresses.get(fn.detail<Op.Slot>(value)) ?? constant(0);
      default:
        return undefined;
    }
  }

  /** Restores the software stack's pointer before each return. */
  addEpilogues(): void {
    const { code, entryStack } = this;
    if (!entryStack) return;
    code.rewrite((statement) => {
      if (statement.kind !== 'return') return code.add(statement);
      const { value, tail } = statement;
      const result = value && !tail && contains(value, ({ kind }) => kind === 'call') ? code.hold(value) : value;
      code.assign(this.context.stackPointer, entryStack);
      return code.add({ ...statement, value: result });
    });
  }
}
