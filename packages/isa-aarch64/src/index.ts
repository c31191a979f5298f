export { addressOf, difference, type Fixup, type Immediate, immediate, type Label } from '@callframe/object';
export { AARCH64 } from './abi/processor.ts';
export { type AssembleOptions, assemble } from './assembler/assemble.ts';
export { registerNamed } from './assembler/operands.ts';
export { decode, decodeAlias } from './encoding/decode.ts';
export { canEncode, encode } from './encoding/encode.ts';
export { isFloatImmediate, isLogicalImmediate } from './encoding/immediates.ts';
export {
  CONDITIONS,
  type Condition,
  conditionCode,
  type FloatImmediate,
  floatImmediate,
  type Instruction,
  indexed,
  type Lane,
  type Literal,
  lane,
  type Memory,
  memory,
  type Operand,
  opposite,
  type RegisterList,
  registerList,
  type Shift,
  shift,
} from './instructions/instruction.ts';
export {
  dwarfNumber,
  laneBytes,
  type Register,
  register,
  registerName,
  registerNumber,
  registerView,
  SP,
  STACK_NUMBER,
  scalarView,
  View,
  vectorView,
  viewBytes,
  WZR,
  XZR,
  ZERO_NUMBER,
} from './instructions/register.ts';
export { disassemble, targetOf } from './printing/disassemble.ts';
export { formatInstruction, formatOperand } from './printing/format-instruction.ts';
export type { CodeStream } from './stream/code-stream.ts';
export { ListingStream } from './stream/listing-stream.ts';
export { ObjectStream } from './stream/object-stream.ts';
export { allForms, type Form } from './table/forms.ts';
