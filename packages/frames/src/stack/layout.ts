// A frame's slots at their addresses, before they are checked against each other and written out.
import { alignUp, type FrameSlot, type SourceType, Type } from '@callframe/ir';
import type { ActiveFrame, Machine } from '@callframe/machine';
import type { FunctionTable } from '../program.ts';
import { readBits } from '../values/scalars.ts';
import { SourceValue } from '../values/source.ts';
import { bare, isAggregate, isInteger, sizeOfSource, sourceTypeOf } from '../values/types.ts';
import type { Value } from '../values/value.ts';
import type { SlotView } from './model.ts';

/** One call among the active ones. */
export interface FrameContext {
  readonly machine: Machine;
  readonly functions: FunctionTable;
  /** The machine's registers now, which are this call's only if it is the innermost. */
  readonly registers: ReadonlyMap<string, bigint>;
  readonly frame: ActiveFrame;
  readonly caller: ActiveFrame | undefined;
  readonly isInnermost: boolean;
  /** The stack pointer as this call left it, or will find it again. */
  readonly stackPointer: number;
}

export interface PlacedSlot
  extends Pick<SlotView, 'role' | 'name' | 'place' | 'address' | 'size' | 'isInferred' | 'isApart' | 'isUnset'> {
  /** The content, if it has no address. */
  readonly bits?: bigint;
  /** Without this, the content is shown as a number of `size` units, or of the `readSize` that the program used. */
  readonly variable?: Value;
  readonly readSize?: number;
  /** If it holds only a piece of its variable: where in the variable that starts. */
  readonly offset?: number;
  /** If it holds only the address of an argument: the argument. */
  readonly passed?: Value;
  /** If it is a return address: the one that its call left. */
  readonly resumesAt?: number;
}

export type Gap = Pick<PlacedSlot, 'role' | 'name' | 'isInferred'>;

export interface FrameLayout {
  /** Arguments come in the order of their declaration. Of two slots that overlap, the earlier counts. */
  readonly slots: readonly PlacedSlot[];
  /** What a word of the frame, or a part of one, is that lies in no slot. */
  gapAt(address: number, size?: number): Gap;
  /** The frame pointer's value, if this call has set it. */
  readonly framePointer?: number;
}

/** Where one piece of a variable is held. With neither an address nor bits, it is lost. */
export type Piece = Pick<PlacedSlot, 'place' | 'address' | 'bits' | 'size' | 'isApart'> & { readonly offset?: number };

export type Variable = Pick<PlacedSlot, 'role' | 'name'> & Pick<FrameSlot, 'type' | 'sourceType'>;

/** The slots of a variable, one for each of its pieces. */
export function placeVariable(functions: FunctionTable, declared: Variable, pieces: readonly Piece[]): PlacedSlot[] {
  const { layout } = functions.program.backend;
  const { role, name, type, sourceType } = declared;
  const own = pieces.reduce((sum, { size }) => sum + size, 0);
  const whole = sizeOfSource(sourceType, layout);
  const isIndirect = type === Type.Ptr && sourceType !== undefined && bare(sourceType)?.kind !== 'pointer';
  // A narrow integer may be held widened, but a `float` that is passed as a `double` is not of its declared type.
  const fits = whole >= own || isInteger(sourceType) || isAggregate(sourceType) || bare(sourceType)?.kind === 'pointer';
  const shownAs: SourceType | undefined = isIndirect
    ? { kind: 'pointer', of: sourceType }
    : ((fits ? sourceType : undefined) ?? (type === undefined ? undefined : sourceTypeOf(type, layout)));
  if (!shownAs) return pieces.map(({ offset: _, ...piece }) => ({ role, name, ...piece }));
  const [first] = pieces;
  const isInOnePlace = pieces.length === 1 && first.address !== undefined && !first.offset;
  const variable = new SourceValue(
    functions,
    name ?? role,
    shownAs,
    isInOnePlace ? first : joinPieces(functions, pieces),
  );
  const address = isIndirect ? variable.pointsTo() : undefined;
  const passed = isIndirect ? new SourceValue(functions, name ?? role, sourceType, { address }) : undefined;
  return pieces.map((piece) => ({
    role,
    name,
    ...piece,
    offset: pieces.length > 1 ? piece.offset : undefined,
    variable,
    passed,
  }));
}

export function joinPieces(
  { machine, program }: FunctionTable,
  pieces: readonly Piece[],
): { bits: bigint; known: bigint } {
  const { unitBits } = program.backend.layout;
  let [bits, known] = [0n, 0n];
  for (const { address, size, offset = 0, bits: given } of pieces) {
    const held = address === undefined ? given : readBits(machine, address, size);
    if (held === undefined) continue;
    bits |= BigInt.asUintN(size * unitBits, held) << BigInt(offset * unitBits);
    known |= BigInt.asUintN(size * unitBits, -1n) << BigInt(offset * unitBits);
  }
  return { bits, known };
}

/** Gives offsets to pieces that follow one another, each starting a word. */
export function inSequence(pieces: readonly Piece[], wordSize: number): Piece[] {
  let end = 0;
  return pieces.map((piece) => {
    const offset = alignUp(end, Math.min(wordSize, piece.size));
    end = offset + piece.size;
    return { ...piece, offset };
  });
}
