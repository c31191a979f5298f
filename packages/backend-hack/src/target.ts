import {
  type CallLocations,
  type Capabilities,
  type DataLayout,
  isScalar,
  Op,
  type Parameter,
  type Place,
  type Signature,
  sizeOf,
  Type,
  type ValueLocation,
} from '@callframe/ir';
import { CONSOLE_DEVICE } from '@callframe/isa-hack';
import { WORD_OPERATIONS } from './lower/arithmetic.ts';
import { SAVED_POINTERS } from './translate/standard-frames.ts';

export const LAYOUT: DataLayout = {
  unitBits: 16,
  pointer: Type.I16,
  maxAlignment: 1,
  vaList: Type.Ptr,
  c: { char: Type.I16, int: Type.I16, long: Type.I32, double: Type.F32, longDouble: Type.F32 },
  devices: [CONSOLE_DEVICE],
};

const OTHER_OPERATIONS = [Op.Select, Op.Branch, Op.Alloca, Op.StackSave, Op.StackRestore, Op.SetJump, Op.LongJump];

export const CAPABILITIES: Capabilities = {
  widestInteger: Type.I16,
  floats: [],
  aggregates: false,
  variadics: false,
  supports: (op: Op, type: Type, from: Type): boolean =>
    type !== Type.I8 && from !== Type.I8 && (WORD_OPERATIONS.has(op) || OTHER_OPERATIONS.includes(op)),
  outlines: (op: Op, type: Type): boolean => type === Type.I64 || (op !== Op.Add && op !== Op.Sub),
};

/** How a call is made with standard frames. */
export function locate(signature: Signature): CallLocations {
  const wordsOf = ({ type }: Parameter): number => (isScalar(type) ? sizeOf(LAYOUT, type) : 1);
  const pieces = (count: number, place: (word: number) => Place): ValueLocation['pieces'] =>
    Array.from({ length: count }, (_, offset) => ({ place: place(offset), offset, size: 1 }));
  let next = 0;
  const pushed = (count: number): ValueLocation['pieces'] =>
    pieces(count, () => ({ kind: 'memory', base: 'ARG', offset: next++ }));
  const locateResult = (result: Parameter): ValueLocation => {
    if (!isScalar(result.type)) {
      return {
        pieces: pushed(1),
        indirect: true,
        reason: 'The caller passes the address for an aggregate result as argument 0.',
      };
    }
    const place = (word: number): Place =>
      word === 0 ? { kind: 'memory', base: 'SP', offset: -1 } : { kind: 'indexed', area: 'temp', index: word };
    const rest = wordsOf(result) > 1 ? ', and its upper words are left from temp 1 on' : '';
    return { pieces: pieces(wordsOf(result), place), reason: `The result replaces the arguments on the stack${rest}.` };
  };
  const result = signature.result && locateResult(signature.result);
  const locations = signature.parameters.map((parameter, index): ValueLocation => {
    if (index >= (signature.variadicFrom ?? Number.POSITIVE_INFINITY)) {
      const reason = 'The caller packs the variadic arguments in memory, and pushes their address last.';
      return {
        pieces: [{ place: { kind: 'memory', base: 'ARG', offset: next }, offset: 0, size: 1 }],
        indirect: true,
        reason,
      };
    }
    if (!isScalar(parameter.type))
      return { pieces: pushed(1), indirect: true, reason: 'The caller pushes the address of a copy of an aggregate.' };
    const order = wordsOf(parameter) > 1 ? ', each with its least significant word first' : '';
    return { pieces: pushed(wordsOf(parameter)), reason: `Arguments are pushed from left to right${order}.` };
  });
  return { convention: 'vm', arguments: locations, result, cleanup: 'callee', preserved: SAVED_POINTERS };
}
