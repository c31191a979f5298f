export { alignUp, ByteWriter, fitsBytes, loadInteger, signedValue, storeInteger } from './model/bytes.ts';
export { addressOf, difference, type Fixup, type Immediate, immediate, type Label } from './model/immediate.ts';
export {
  type ObjectFile,
  type ObjectSymbol,
  objectSymbol,
  type Relocation,
  type Section,
  type SectionAttributes,
  SectionFlag,
  type SectionKind,
} from './model/object-file.ts';
export type { Processor } from './model/processor.ts';
export {
  type BitField,
  fieldProblem,
  loadField,
  type RelocationKind,
  relocationKind,
  storeField,
} from './model/relocation-kind.ts';
export type { UnwindRule } from './model/unwind-rule.ts';
export { BinaryStream } from './stream/binary-stream.ts';
export type { BranchForm, RelaxableBranch } from './stream/branch.ts';
export type { CodeBuffer } from './stream/draft.ts';
export { noRelocation } from './stream/object-builder.ts';
export {
  impliedAttributes,
  STACK_NOTE,
} from './stream/section-attributes.ts';
export { formatLabel, formatValue } from './stream/spelling.ts';
export type { Stream, SymbolAttributes, UnwindStep } from './stream/stream.ts';
export { TextStream } from './stream/text-stream.ts';
export type { Assembly, SourceLine } from './tables/assembly.ts';
export { completeObject } from './tables/complete-object.ts';
