// Unwinding by call frame information (DWARF 5, section 6.4), from .eh_frame or .debug_frame. For each address, a
// program gives the rule for the CFA, which is the stack pointer before the call, and rules for the caller's registers.

import { bytesToInteger, Cursor, damaged } from './cursor.ts';
import { type Environment, evaluate, type FrameState, integerToBytes, type LocationPiece } from './expression.ts';
import { type AddressRange, contains, isDropped } from './lists.ts';

/** How a function's caller is found from a frame. */
export interface CallerFrame {
  /** The CFA: the value that the stack pointer had just before the call. */
  readonly frameAddress: number;
  /** Nothing in the outermost frame. */
  readonly returnAddress: number | undefined;
  /** The DWARF number under which `saved` has the return address. */
  readonly returnAddressRegister: number;
  /** Where the caller's registers are now, by their DWARF numbers. The table says nothing of those that are absent. */
  readonly saved: ReadonlyMap<number, LocationPiece>;
}

type Rule =
  | { readonly kind: 'saved' | 'value'; readonly offset: number }
  | { readonly kind: 'saved-at' | 'value-of'; readonly expression: Uint8Array }
  | { readonly kind: 'register'; readonly register: number }
  | { readonly kind: 'undefined' };

interface Row {
  frame: { readonly register: number; readonly offset: number; readonly expression?: Uint8Array };
  readonly rules: Map<number, Rule>;
}

/** A common information entry (CIE). */
interface Common {
  readonly codeFactor: number;
  readonly dataFactor: number;
  readonly returnAddressRegister: number;
  readonly hasAugmentation: boolean;
  readonly addressEncoding: number;
  readonly program: Uint8Array;
}

/** A frame description entry (FDE). */
interface Description extends AddressRange {
  readonly common: Common;
  readonly program: Uint8Array;
}

// biome-ignore format: a table
enum Op {
  Nothing, Advance1 = 2, Advance2, Advance4, OffsetExtended, RestoreExtended, Undefined, SameValue, Register, Remember,
  Recall, Frame, FrameRegister, FrameOffset, FrameExpression, Expression, OffsetSigned, FrameSigned, FrameOffsetSigned,
  ValueOffset, ValueOffsetSigned, ValueExpression, ArgumentsSize = 0x2e,
  // These keep an operand in their low six bits.
  Advance = 0x40, Offset = 0x80, Restore = 0xc0,
}

const RELATIVE_TO_FIELD = 0x10;

/** In an encoding, the low bits give the number's size and sign, and the high ones what it counts from. */
function readEncoded(cursor: Cursor, encoding: number, addressSize: number, sectionAddress: number): number {
  const base = (encoding & 0x70) === RELATIVE_TO_FIELD ? sectionAddress + cursor.offset : 0;
  const isSigned = (encoding & 8) !== 0;
  if ((encoding & 7) === 1) return base + Number(cursor.wideLeb128(isSigned));
  const size = [addressSize, 0, 2, 4, 8][encoding & 7];
  if (!size) throw damaged('an unwind table has an unknown encoding');
  return base + (isSigned ? cursor.signed(size) : cursor.unsigned(size));
}

function readCommon(cursor: Cursor, addressSize: number): Common {
  const [version, augmentation] = [cursor.byte(), cursor.string()];
  if (version >= 4) cursor.bytes(2); // The sizes of an address and of a segment.
  const [codeFactor, dataFactor] = [cursor.uleb128(), cursor.sleb128()];
  const returnAddressRegister = version === 1 ? cursor.byte() : cursor.uleb128();
  const hasAugmentation = augmentation.startsWith('z');
  const extra = new Cursor(cursor.bytes(hasAugmentation ? cursor.uleb128() : 0));
  let addressEncoding = 0;
  for (const letter of augmentation.slice(1)) {
    if (letter === 'R') addressEncoding = extra.byte();
    else if (letter === 'L') extra.byte();
    else if (letter === 'P') readEncoded(extra, extra.byte(), addressSize, 0);
  }
  return {
    codeFactor,
    dataFactor,
    returnAddressRegister,
    hasAugmentation,
    addressEncoding,
    program: cursor.data.subarray(cursor.offset),
  };
}

function readDescriptions({ name, address, bytes }: TableSection, addressSize: number): Description[] {
  const isLoaded = name === '.eh_frame';
  const commons = new Map<number, Common>();
  const descriptions: Description[] = [];
  for (const table = new Cursor(bytes); !table.atEnd; ) {
    const { offset } = table;
    const cursor = table.lengthPrefixed();
    if (cursor.atEnd) continue;
    const field = cursor.offset;
    const identifier = cursor.signed(isLoaded ? 4 : cursor.offsetSize);
    if (identifier === (isLoaded ? 0 : -1)) {
      commons.set(offset, readCommon(cursor, addressSize));
      continue;
    }
    const common = commons.get(isLoaded ? field - identifier : identifier);
    if (!common) throw damaged(`an entry of ${name} has no common entry`);
    const start = readEncoded(cursor, common.addressEncoding, addressSize, address);
    const end = start + readEncoded(cursor, common.addressEncoding & 0x0f, addressSize, 0);
    if (common.hasAugmentation) cursor.bytes(cursor.uleb128());
    if (!isDropped(start)) descriptions.push({ start, end, common, program: cursor.data.subarray(cursor.offset) });
  }
  return descriptions;
}

function copyOf({ frame, rules }: Row): Row {
  return { frame, rules: new Map(rules) };
}

/** Runs a program until it has described the instruction `distance` bytes into the function. */
function run(program: Uint8Array, { codeFactor, dataFactor }: Common, initial: Row, distance: number): Row {
  const cursor = new Cursor(program);
  const remembered: Row[] = [];
  let row = copyOf(initial);
  const number = (): number => cursor.uleb128();
  const scaled = (isSigned: boolean): number => (isSigned ? cursor.sleb128() : number()) * dataFactor;
  const block = (): Uint8Array => cursor.bytes(number());
  const restore = (register: number): void => {
    const rule = initial.rules.get(register);
    if (rule) row.rules.set(register, rule);
    else row.rules.delete(register);
  };
  for (let location = 0; location <= distance && !cursor.atEnd; ) {
    const byte = cursor.byte();
    const op = byte & 0xc0 || byte;
    // biome-ignore format: a table
    switch (op) {
      case Op.Nothing: break;
      case Op.ArgumentsSize: number(); break;
      case Op.Advance: location += (byte & 0x3f) * codeFactor; break;
      case Op.Advance1: case Op.Advance2: case Op.Advance4: location += cursor.unsigned(1 << (op - Op.Advance1)) * codeFactor; break;
      case Op.Offset: row.rules.set(byte & 0x3f, { kind: 'saved', offset: scaled(false) }); break;
      case Op.OffsetExtended: case Op.OffsetSigned: row.rules.set(number(), { kind: 'saved', offset: scaled(op === Op.OffsetSigned) }); break;
      case Op.ValueOffset: case Op.ValueOffsetSigned: row.rules.set(number(), { kind: 'value', offset: scaled(op === Op.ValueOffsetSigned) }); break;
      case Op.Expression: row.rules.set(number(), { kind: 'saved-at', expression: block() }); break;
      case Op.ValueExpression: row.rules.set(number(), { kind: 'value-of', expression: block() }); break;
      case Op.Register: row.rules.set(number(), { kind: 'register', register: number() }); break;
      case Op.Undefined: row.rules.set(number(), { kind: 'undefined' }); break;
      case Op.SameValue: row.rules.delete(number()); break;
      case Op.Restore: restore(byte & 0x3f); break;
      case Op.RestoreExtended: restore(number()); break;
      case Op.Remember: remembered.push(copyOf(row)); break;
      case Op.Recall: row = remembered.pop() ?? row; break;
      case Op.Frame: row.frame = { register: number(), offset: number() }; break;
      case Op.FrameSigned: row.frame = { register: number(), offset: scaled(true) }; break;
      case Op.FrameRegister: row.frame = { register: number(), offset: row.frame.offset }; break;
      case Op.FrameOffset: row.frame = { register: row.frame.register, offset: number() }; break;
      case Op.FrameOffsetSigned: row.frame = { register: row.frame.register, offset: scaled(true) }; break;
      case Op.FrameExpression: row.frame = { ...row.frame, expression: block() }; break;
      default: throw damaged(`the unwind operation 0x${op.toString(16)} is not supported`);
    }
  }
  return row;
}

/** The integer of `size` bytes that a piece holds, if it can be had. */
export function integerIn(piece: LocationPiece, state: FrameState, size: number): bigint | undefined {
  if (piece.kind === 'register') return state.register(piece.register);
  const bytes =
    piece.kind === 'memory' ? state.read(piece.address, size) : piece.kind === 'value' ? piece.bytes : undefined;
  return bytes && bytesToInteger(bytes);
}

interface TableSection {
  readonly name: string;
  readonly address: number;
  readonly bytes: Uint8Array;
}

export class CallFrameTable {
  private readonly descriptions: readonly Description[];

  constructor(sections: readonly TableSection[], addressSize: number) {
    const tables = sections.filter(({ name }) => name === '.eh_frame' || name === '.debug_frame');
    this.descriptions = tables.flatMap((table) => readDescriptions(table, addressSize));
  }

  /** `address` is as the program was linked. */
  callerAt(address: number, environment: Environment): CallerFrame | undefined {
    const description = this.descriptions.find((each) => contains(each, address));
    if (!description) return undefined;
    const { common, program, start } = description;
    const { state, addressSize } = environment;
    const initial = run(common.program, common, { frame: { register: 0, offset: 0 }, rules: new Map() }, Infinity);
    const { frame, rules } = run(program, common, initial, address - start);
    const compute = (expression: Uint8Array, ...stack: bigint[]): number | undefined => {
      const [piece] = evaluate(expression, environment, stack);
      return piece.kind === 'memory' ? piece.address : undefined;
    };
    const base = frame.expression ? compute(frame.expression) : state.register(frame.register);
    if (base === undefined) return undefined;
    const frameAddress = Number(base) + (frame.expression ? 0 : frame.offset);

    const locate = (rule: Rule): LocationPiece => {
      if (rule.kind === 'register') return rule;
      const value =
        'offset' in rule
          ? frameAddress + rule.offset
          : 'expression' in rule
            ? compute(rule.expression, BigInt(frameAddress))
            : undefined;
      if (value === undefined) return { kind: 'unknown' };
      return rule.kind.startsWith('saved')
        ? { kind: 'memory', address: value }
        : { kind: 'value', bytes: integerToBytes(BigInt(value), addressSize) };
    };
    const saved = new Map([...rules].map(([register, rule]) => [register, locate(rule)]));
    const { returnAddressRegister } = common;
    // Without a rule, the return address is still in its link register.
    const returnAddress = integerIn(
      saved.get(returnAddressRegister) ?? { kind: 'register', register: returnAddressRegister },
      state,
      addressSize,
    );
    return {
      frameAddress,
      returnAddress: returnAddress === undefined ? undefined : Number(returnAddress),
      returnAddressRegister,
      saved,
    };
  }
}
