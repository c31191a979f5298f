// Turns selected instructions, whose registers and frame are now known, into real ones.
import {
  Anchor,
  type CompiledFunction,
  FIRST_SPILL_SLOT,
  type Frame,
  type FramePlace,
  isRegister,
  type Move,
  type Register,
} from '@callframe/codegen';
import {
  addressOf,
  immediate,
  indexed,
  isLogicalImmediate,
  lane,
  type Memory,
  memory,
  type Register as Named,
  type Operand,
  registerList,
  SP,
  shift,
  View,
} from '@callframe/isa-aarch64';
import { type Argument, fitsAccess, fitsSum, type Place, type Remat, type Use } from '../code.ts';
import { Bank, named, V0, viewOf, X17 } from '../registers.ts';
import type { Selector } from '../select/selector.ts';

const SPARE = named(X17);

export class InstructionWriter {
  /** Whether the code being written runs inside the frame, or else before it is built or after it is gone. */
  isFramed = true;
  private readonly selection: Selector;
  private readonly frame: Frame;

  constructor(
    private readonly compiled: CompiledFunction<Selector>,
    private readonly put: (mnemonic: string, operands: Operand[]) => void,
  ) {
    this.selection = compiled.selection;
    this.frame = compiled.frame;
  }

  emit(mnemonic: string, ...operands: readonly Argument[]): void {
    this.put(
      mnemonic,
      operands.map((operand) => this.resolve(operand)),
    );
  }

  /** A far place in the frame is reached through x17, so this may write instructions. */
  resolve(argument: Argument): Operand {
    if (typeof argument !== 'object') return argument;
    if (argument.kind === 'place') return this.memoryAt(argument);
    if (argument.kind !== 'use') return argument;
    const register = this.nameOf(argument);
    if (argument.lane === undefined) return register;
    return argument.lane === 'list' ? registerList(register) : lane(register, argument.lane);
  }

  /** One side is a register, as each class has a scratch register. A spill slot is always moved whole. */
  move({ to, from, registerClass, size }: Move): void {
    const isGeneral = registerClass === Bank.General;
    if (from < 0) {
      this.materialize(to, this.selection.remats[~from]);
    } else if (isRegister(to) && isRegister(from)) {
      const view = isGeneral ? viewOf(true, size) : View.V16B;
      this.emit('mov', named(to, view), named(from, view));
    } else {
      const [mnemonic, register, slot] = isRegister(to) ? ['ldr', to, from] : ['str', from, to];
      const width = this.compiled.allocation.spillSlots[slot - FIRST_SPILL_SLOT].size;
      this.emit(
        mnemonic,
        named(register, viewOf(isGeneral, width)),
        this.inFrame(this.frame.depthOfSpill(slot), width),
      );
    }
  }

  materialize(to: Register, remat: Remat): void {
    const whole = named(to);
    switch (remat.kind) {
      case 'integer':
        this.writeInteger(to, remat.value, remat.size);
        break;
      case 'move':
        this.emit(remat.mnemonic, named(to, remat.view), remat.source);
        break;
      case 'pooled':
        this.emit('adrp', SPARE, addressOf(remat.label));
        this.emit('ldr', named(to, viewOf(false, remat.size)), memory(SPARE, addressOf(remat.label, 0, 'lo12')));
        break;
      case 'page':
        this.emit('adrp', whole, addressOf(remat.name, remat.offset));
        break;
      case 'symbol':
        this.writeSymbol(whole, remat.name, remat.offset);
        break;
      case 'address':
        this.addConstant(whole, ...this.baseOf(remat.place, fitsSum));
        break;
      case 'load':
        this.emit('ldr', named(to, viewOf(to < V0, remat.size)), {
          kind: 'place',
          size: remat.size,
          base: remat.place,
          offset: 0,
        });
    }
  }

  /** `to = from + value`. Either register may be the stack pointer, which then moves in one step. */
  addConstant(to: Named, from: Named, value: number): void {
    const [mnemonic, magnitude] = [value < 0 ? 'sub' : 'add', Math.abs(value)];
    if (value === 0) {
      if (to !== from) this.emit('mov', to, from);
    } else if (fitsSum(value)) {
      this.emit(mnemonic, to, from, immediate(magnitude));
    } else {
      this.writeInteger(X17, magnitude, 8);
      this.emit(mnemonic, to, from, SPARE);
    }
  }

  /** Starts from all zeros or all ones, whichever more of the groups of 16 bits are, and then sets the other groups. */
  private writeInteger(to: Register, value: number | bigint, size: number): void {
    const register = named(to, viewOf(true, size));
    if ((value >= -0x10000 && value < 0x10000) || isLogicalImmediate(value, size === 8 ? 64 : 32)) {
      this.emit('mov', register, immediate(value));
      return;
    }
    const groups = Array.from({ length: size / 2 }, (_, index) =>
      Number((BigInt(value) >> BigInt(16 * index)) & 0xffffn),
    );
    const count = (wanted: number): number => groups.filter((group) => group === wanted).length;
    const background = count(0xffff) > count(0) ? 0xffff : 0;
    let mnemonic = background ? 'movn' : 'movz';
    for (const [index, group] of groups.entries()) {
      if (group === background) continue;
      this.emit(
        mnemonic,
        register,
        immediate(mnemonic === 'movn' ? group ^ 0xffff : group),
        ...(index ? [shift('lsl', 16 * index)] : []),
      );
      mnemonic = 'movk';
    }
  }

  /**
   * A program's own thread-local variables lie at a fixed distance from the thread pointer. For an imported one, the
   * global offset table (GOT) holds the distance, as it holds the address of any symbol that another module may define.
   */
  private writeSymbol(to: Named, name: string, offset: number): void {
    const { unit } = this.selection;
    const loadFromTable = (modifier: string): void => {
      this.emit('adrp', to, addressOf(name, 0, modifier));
      this.emit('ldr', to, memory(to, addressOf(name, 0, `${modifier}_lo12`)));
    };
    if (unit.threadLocals.has(name) && unit.module.symbols.get(name)?.kind === 'import') {
      loadFromTable('gottprel');
      this.emit('mrs', SPARE, 'tpidr_el0');
      this.emit('add', to, to, SPARE);
    } else if (unit.threadLocals.has(name)) {
      this.emit('mrs', to, 'tpidr_el0');
      this.emit('add', to, to, addressOf(name, 0, 'tprel_hi12'), shift('lsl', 12));
      this.emit('add', to, to, addressOf(name, 0, 'tprel_lo12_nc'));
    } else if (!name.startsWith('.L') && unit.isPreemptible(name)) {
      loadFromTable('got');
    } else {
      this.emit('adrp', to, addressOf(name, offset));
      this.emit('add', to, to, addressOf(name, offset, 'lo12'));
    }
  }

  private nameOf({ operand, view }: Use): Named {
    return named(this.compiled.allocation.locations[operand], view);
  }

  private memoryAt({ base, offset, index, shift: scale, size }: Place): Memory {
    if ('kind' in base)
      return index ? indexed(this.nameOf(base), this.nameOf(index), scale) : memory(this.nameOf(base), offset);
    const place = { ...base, displacement: base.displacement + Number(offset) };
    return this.near(...this.baseOf(place, (distance) => fitsAccess(distance, size)), size);
  }

  private inFrame(depth: number, size: number): Memory {
    return this.memoryAt({
      kind: 'place',
      size,
      base: { anchor: Anchor.Incoming, local: 0, displacement: -depth },
      offset: 0,
    });
  }

  /** Offsets reach far upwards but only 256 bytes down, so the stack pointer often serves where the frame pointer fails. */
  private baseOf(place: FramePlace, fits: (offset: number) => boolean): [base: Named, offset: number] {
    const { frame } = this;
    if (place.anchor === Anchor.Stack) return [SP, place.displacement];
    const depth = frame.depthOf(place);
    if (!this.isFramed) return [SP, -depth];
    const usesBase = this.selection.frame.hasDynamicSize || fits(frame.baseDepth - depth);
    return usesBase ? [named(frame.base), frame.baseDepth - depth] : [SP, frame.depth - depth];
  }

  private near(base: Named, offset: number, size: number): Memory {
    if (fitsAccess(offset, size)) return memory(base, offset);
    this.writeInteger(X17, offset, 8);
    return indexed(base, SPARE);
  }
}
