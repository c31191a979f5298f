// Writes out what a slot holds, what that points at, and which registers point at the slot.
import type { FunctionTable } from '../program.ts';
import { formatAddress, formatValue, readBits } from '../values/scalars.ts';
import { SourceValue } from '../values/source.ts';
import { type IsOpen, LONGEST_TEXT, viewValue } from '../values/value.ts';
import type { Claims } from './claims.ts';
import type { PlacedSlot } from './layout.ts';
import type { SlotView } from './model.ts';

const LONGEST_POINTEE = 60;

export class SlotWriter {
  private readonly unitBits: number;
  /** The registers that say where the stack and the innermost frame are. */
  private readonly marks: readonly string[];

  constructor(
    private readonly functions: FunctionTable,
    private readonly claims: Claims,
    private readonly registers: ReadonlyMap<string, bigint>,
    private readonly isOpen: IsOpen | undefined,
  ) {
    const { stack, calls } = functions.machine;
    this.unitBits = functions.program.backend.layout.unitBits;
    this.marks = stack
      ? [stack.pointer, stack.framePointer, ...(calls?.kind === 'operand-stack' ? [calls.argumentPointer] : [])]
      : [];
  }

  write(slot: PlacedSlot, owner: string): SlotView {
    const { role, name, place, address, size, isInferred, isApart, isUnset } = slot;
    const pointers = this.marks.filter((mark) => Number(this.registers.get(mark)) === address);
    return {
      role,
      name,
      place,
      address,
      size,
      ...this.contentOf(slot, owner),
      ...(isUnset && { isUnset, pointsTo: undefined, pointee: undefined }),
      pointers: pointers.length > 0 ? pointers : undefined,
      isInferred,
      isApart,
    };
  }

  private contentOf(slot: PlacedSlot, owner: string): Pick<SlotView, 'value' | 'variable' | 'pointsTo' | 'pointee'> {
    const { variable, offset } = slot;
    if (!variable) return this.rawContentOf(slot);
    const view = viewValue(variable, owner, this.isOpen);
    const isPiece = offset !== undefined && variable instanceof SourceValue;
    const value = isPiece ? variable.textOfPiece(offset, slot.size, LONGEST_TEXT) : view.text;
    const pointsTo = view.pointsTo === undefined ? undefined : this.claims.at(view.pointsTo)?.address;
    // The text of a pointer to a string has the string already.
    const isShown =
      value.includes('"') || (pointsTo !== undefined && (!slot.passed || this.claims.at(pointsTo)?.variable));
    return {
      value,
      variable: view,
      pointsTo,
      pointee: isShown ? undefined : variable.target?.()?.text(LONGEST_POINTEE),
    };
  }

  private rawContentOf({
    role,
    name,
    address,
    size: whole,
    readSize: size = whole,
    bits: given,
    resumesAt,
  }: PlacedSlot): Pick<SlotView, 'value' | 'pointsTo' | 'warning'> {
    const { functions, unitBits } = this;
    const { machine } = functions;
    const held = address === undefined ? given : readBits(machine, address, size);
    if (held === undefined || role === 'padding' || role === 'unused') return { value: '' };
    const bits = BigInt.asUintN(size * unitBits, held);
    if (role === 'return-address') {
      if (resumesAt === undefined || BigInt(resumesAt) === bits) return { value: this.codeAddress(bits, 1) };
      const warning = `overwritten; it was ${this.codeAddress(BigInt(resumesAt), 1)}`;
      return { value: this.codeAddress(bits, 0), warning: address === undefined ? undefined : warning };
    }
    // Among small addresses, any number might be taken for one.
    const isMark = role === 'saved-register' && this.marks.includes(name ?? '');
    const mayPoint = isMark || (size * unitBits > 16 && size === machine.stack?.wordSize);
    return {
      value: formatValue(bits, undefined, size, unitBits),
      pointsTo: mayPoint ? this.claims.at(Number(bits))?.address : undefined,
    };
  }

  /** A call may be its function's last instruction, so a true return address is looked up one unit `back`. */
  private codeAddress(address: bigint, back: 0 | 1): string {
    const { functions, unitBits } = this;
    const { function: symbol, offset = 0 } = functions.locate(Number(address) - back);
    const distance = offset + back > 0 ? `+${offset + back}` : '';
    const where = symbol && ` (${functions.nameOf({ function: symbol, address: 0, offset: 0 })}${distance})`;
    return formatAddress(address, unitBits) + (where ?? '');
  }
}
