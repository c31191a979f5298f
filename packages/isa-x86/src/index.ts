export { addressOf, difference, type Fixup, type Immediate, immediate, type Label } from '@callframe/object';
export { processorFor, X86_32, X86_64 } from './abi/processors.ts';
export { type AssembleOptions, assemble } from './assembler/assemble.ts';
export { decode } from './encoding/decode.ts';
export {
  type DecodedInstruction,
  type Instruction,
  type Memory,
  type Mode,
  type Modifier,
  memory,
  type Operand,
  Prefix,
  type Syntax,
} from './instructions/instruction.ts';
export {
  avxMnemonic,
  Condition,
  conditionOf,
  isAvx,
  jumpIf,
  Mnemonic,
  moveIf,
  setIf,
  sseMnemonic,
} from './instructions/mnemonic.ts';
export {
  generalRegister,
  Register,
  RegisterClass,
  registerClass,
  registerName,
  registerNumber,
  registerSize,
  vectorRegister,
} from './instructions/register.ts';
export { formatAttOperand, formatInstruction } from './printing/format-instruction.ts';
export type { CodeStream } from './stream/code-stream.ts';
export { ListingStream } from './stream/listing-stream.ts';
export { ObjectStream } from './stream/object-stream.ts';
