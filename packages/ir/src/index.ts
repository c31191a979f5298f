export { DominatorTree, reversePostorder } from './analysis/control-flow.ts';
export { findScalarSlots, promoteSlots } from './analysis/promote-slots.ts';
export { countUses, forEachReference } from './analysis/uses.ts';
export { extremumOf, saturatedOperands } from './analysis/vector-patterns.ts';
export { fitsLanes, uniformConstant } from './analysis/vector-ranges.ts';
export {
  floatFromNumber,
  floatToNumber,
  parseFloatLiteral,
} from './arithmetic/floats.ts';
export { bitsOfLanes, foldVector, laneConversionOf, lanesOfBits, splatBits } from './arithmetic/vectors.ts';
export { bind } from './bind/bind.ts';
export { Builder, type Destination } from './build/builder.ts';
export { FunctionBuilder, type Loop, type Variable } from './build/function-builder.ts';
export { foldedVector } from './build/simplified.ts';
export type {
  Artifact,
  Backend,
  Capabilities,
  CompileOptions,
  ConfiguredBackend,
  Feature,
  FeatureProbe,
  LinkFile,
  TargetExtensions,
  VectorCapabilities,
} from './contracts/backend.ts';
export {
  type CallLocations,
  type CallSite,
  type FrameDescription,
  type FrameSlot,
  type GlobalDescription,
  type Place,
  RESULT_ADDRESS,
  type SlotRole,
  VARIADIC_ADDRESS,
  type ValueLocation,
} from './contracts/frames.ts';
export type { CallDiagnostic, Frontend, FrontendOptions, FrontendResult, NamedFile } from './contracts/frontend.ts';
export { capabilitiesFor, coversTarget } from './contracts/function-target.ts';
export {
  readSettings,
  type SettingDeclaration,
  type SettingDeclarations,
  type Settings,
  type SettingsOf,
} from './contracts/settings.ts';
export * from './diagnostics/index.ts';
export { type InterpretOptions, interpret, type Outcome } from './interpret/interpret.ts';
export type { External, MemoryAccess } from './interpret/interpreter.ts';
export type { InterpreterMemory } from './interpret/memory.ts';
export { legalize } from './legalize/legalize.ts';
export { vectorCost } from './legalize/vectors/lower.ts';
export { checkImports } from './link/check-imports.ts';
export { dropUnreached, isUsedOutside, type LinkOptions, linkModules } from './link/link.ts';
export { contentOf, type Placed, placeObjects, requireDefinitions } from './link/whole-program.ts';
export { type Block, type Edge, NO_VALUE, type Value } from './model/block.ts';
export type {
  AtomicAccess,
  Detail,
  Details,
  InlineAssembly,
  PrefetchHint,
  Slot,
  SourcePosition,
  SwitchCase,
  TrapReason,
} from './model/details.ts';
export { type FunctionAttributes, IrFunction } from './model/function.ts';
export { alignmentOf, alignUp, type DataLayout, placementOf, scalarsOf, sizeOf } from './model/layout.ts';
export {
  type Address,
  type Alias,
  type Global,
  type Image,
  type Import,
  Module,
  type ModuleSymbol,
  type Scalars,
} from './model/module.ts';
export {
  Effect,
  fold,
  instructionOps,
  normalize,
  OP_COUNT,
  type OpInfo,
  opInfo,
  type Relation,
  type TypeRule,
} from './model/opcode-table.ts';
export { Flag, Op, Trait } from './model/opcodes.ts';
export type { SourceDeclaration, SourceMember, SourceScope, SourceType, VariableType } from './model/source.ts';
export { type HostName, isReplaceable, type Linkage, ROOT_FRAMES, type SymbolAttributes } from './model/symbols.ts';
export {
  type ComparisonKind,
  comparisonOf,
  hasEffect,
  hasTrait,
  hasUnknownEffects,
  invertComparison,
  isComparison,
  isComputation,
  isInstruction,
  isLanewise,
  isLeaf,
  isPlainAccess,
  isPure,
  relationOf,
  swapComparison,
  testsEquality,
} from './model/traits.ts';
export {
  type ArrayType,
  bitsOf,
  callMatches,
  type DataType,
  FLOAT_TYPES,
  INTEGER_TYPES,
  integerType,
  isFloat,
  isInteger,
  isScalar,
  isVector,
  laneCountOf,
  laneTypeOf,
  maskTypeOf,
  type Parameter,
  resultsOf,
  returnsAggregate,
  type Signature,
  type StructType,
  sameDataType,
  signatureOf,
  TYPE_COUNT,
  Type,
  typeName,
  type VaListType,
  VECTOR_TYPES,
  vectorType,
  withResults,
} from './model/types.ts';
export { irText, parseModule } from './text/parse.ts';
export { type ListedLine, listModule, type PrintOptions, printModule } from './text/print.ts';
export { verifyModule } from './verify/verify.ts';
