export { type AssembleOptions, assemble } from './assembler/assemble.ts';
export { decode } from './encoding/decode.ts';
export {
  addressOf,
  type DecodedInstruction,
  difference,
  type Fixup,
  type Immediate,
  type Instruction,
  immediate,
  type Label,
  type Memory,
  type Mode,
  type Modifier,
  memory,
  type Operand,
  Prefix,
  type Syntax,
} from './instructions/instruction.ts';
export { Condition, conditionOf, jumpIf, Mnemonic, moveIf, setIf } from './instructions/mnemonic.ts';
export {
  generalRegister,
  Register,
  RegisterClass,
  registerClass,
  registerName,
  registerNumber,
  registerSize,
} from './instructions/register.ts';
export { formatAttOperand, formatInstruction } from './printing/format-instruction.ts';
export type { Assembly, SectionAttributes, SourceLine, SymbolAttributes, UnwindStep } from './stream/assembly.ts';
export type { CodeStream } from './stream/code-stream.ts';
export { ListingStream } from './stream/listing-stream.ts';
export { ObjectStream } from './stream/object-stream.ts';
