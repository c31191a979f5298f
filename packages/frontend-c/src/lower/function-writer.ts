import {
  type Block,
  Builder,
  Flag,
  type IrFunction,
  NO_VALUE,
  type Slot,
  type SourceDeclaration,
  type SourceScope,
  Type,
  type Value,
} from '@callframe/ir';
import type { Entity, Expression, FunctionDefinition, Guard, Label } from '../check/tree.ts';
import type { Position } from '../source/source-map.ts';
import { alignmentOf, type CType, isAtomic, isVolatile, type VariableLength } from '../types/types.ts';
import type { ModuleWriter } from './module-writer.ts';
import type { Caller } from './wrappers.ts';

export function accessFlags(type: CType): Flag {
  return isVolatile(type) ? Flag.Volatile : Flag.None;
}

/** The IR aligns a vector less than C does, which only a program that takes its address can tell. */
export function needsAlignedSlot({ type, isAddressTaken }: Entity): boolean {
  return type.kind === 'vector' && isAddressTaken;
}

/** The state of lowering one function. Every variable has a slot; it is the optimiser that makes SSA values of them. */
export class FunctionWriter extends Builder {
  readonly owner: ModuleWriter;
  readonly definition: FunctionDefinition;
  /** Present in the copy of a wrapper that serves one call. */
  caller: Caller | undefined = undefined;
  /** Whether the function has called `alloca` or defined an array of variable length. */
  allocatesOnStack = false;
  /** Where each automatic object is. For an array of variable length, where its address is kept. */
  readonly addresses = new Map<Entity, Value>();
  readonly sharedValues = new Map<Expression, Value>();
  /** The old value of the target of the innermost compound assignment. */
  previous: Value = NO_VALUE;
  /** Where every `goto *` goes. */
  dispatcher: Block | undefined = undefined;
  /** The inner block that is being written. It is set only when debug information is wanted. */
  scope: SourceScope | undefined = undefined;
  private readonly labels = new Map<Label, Block>();
  private readonly hidden = new Map<VariableLength | Guard, Value>();
  private readonly pins = new Map<Type, Value>();
  private readonly placed: Block[];
  private located: Position = 0;

  constructor(owner: ModuleWriter, definition: FunctionDefinition, fn: IrFunction) {
    super(owner.module, fn);
    this.owner = owner;
    this.definition = definition;
    this.placed = [fn.entry];
  }

  /** The instructions from here on come from this place. */
  locate(position: Position): void {
    if (position === this.located) return;
    this.located = position;
    this.position = this.owner.positionOf(position);
  }

  /** Jumps to a block, unless the current one is already terminated. */
  goTo(block: Block, value: Value = NO_VALUE): void {
    if (this.terminated) return;
    if (value) this.jump(block, value);
    else this.jump(block);
  }

  /** Makes `block` the current block. The previous one falls through to it, unless it is terminated. */
  place(block: Block): void {
    this.goTo(block);
    this.placed.push(block);
    this.moveTo(block);
  }

  blockOf(label: Label): Block {
    let block = this.labels.get(label);
    if (!block) {
      block = this.fn.addBlock();
      this.labels.set(label, block);
    }
    return block;
  }

  /** Places the target of a `break` or `continue`, if some jump has used it. */
  placeIfUsed(label: Label): void {
    const block = this.labels.get(label);
    if (block) this.place(block);
  }

  /** A slot for an object of the program. */
  slotFor(entity: Entity, parameter?: number): Value {
    this.owner.checkSize(entity);
    const slot = this.slot(entity.type, entity.alignment || (needsAlignedSlot(entity) ? 1 : 0), entity.name, parameter);
    const source = this.declarationOf(entity);
    const address = this.fn.addSlot(source ? { ...slot, source } : slot);
    this.addresses.set(entity, address);
    return address;
  }

  declarationOf(entity: Entity): SourceDeclaration | undefined {
    return this.owner.declarations?.of(entity, this.scope);
  }

  temporary(type: CType): Value {
    return this.fn.addSlot(this.slot(type, 0, undefined, undefined));
  }

  /** The slot that keeps an array's length, or the stack pointer from before the array was allocated. */
  hiddenSlot(key: VariableLength | Guard, type: Type): Value {
    const address = this.hidden.get(key) ?? this.fn.addSlot({ type });
    this.hidden.set(key, address);
    return address;
  }

  /**
   * Under `#pragma STDC FENV_ACCESS`, passes an operand or the result of a float operation through a volatile slot. The
   * optimiser can then neither fold the operation, nor merge, move or drop it.
   */
  pinned(value: Value): Value {
    if (!this.definition.hasStrictFloats) return value;
    const type = this.fn.type(value);
    if (type === Type.F128 && !this.pins.has(type)) {
      const message =
        "on this target 'long double' is computed in software, which has no rounding modes or exception flags";
      this.owner.unit.reporter.error(this.located ?? this.definition.entity.position, 'unsupported', message);
    }
    const slot = this.pins.get(type) ?? this.fn.addSlot({ type });
    this.pins.set(type, slot);
    this.store(slot, value, Flag.Volatile);
    return this.load(type, slot, Flag.Volatile);
  }

  /** An address moved by a known number of units. */
  moved(address: Value, units: number): Value {
    return units === 0 ? address : this.offset(address, this.size(units));
  }

  size(units: number): Value {
    return this.fn.constant(this.owner.types.size.ir, units);
  }

  /** Drops the blocks that cannot run, and leaves the others in the order of the source. */
  arrangeBlocks(): void {
    const { fn } = this;
    fn.removeUnreachableBlocks();
    fn.blocks = this.placed.filter((block) => block === fn.entry || block.predecessors.length > 0);
  }

  private slot(type: CType, requested: number, name: string | undefined, parameter: number | undefined): Slot {
    const isNatural = !requested && !type.forcedAlignment && type.kind !== 'array' && !isAtomic(type);
    const alignment = isNatural ? undefined : Math.max(requested, alignmentOf(type));
    return { type: this.owner.dataTypes.of(type), alignment, name, parameter };
  }
}
