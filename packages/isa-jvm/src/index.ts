export { instructionSize } from './class-file/encode.ts';
export {
  ACCESS,
  type ClassFile,
  type Code,
  type ExceptionHandler,
  type Field,
  hasMainMethod,
  type LineNumber,
  type LocalVariable,
  type Method,
  type SlotType,
  type StackMapFrame,
} from './class-file/model.ts';
export { isClassFile, readClass } from './class-file/read.ts';
export { type EncodedClass, writeClass } from './class-file/write.ts';
export { CodeBuilder, type Label } from './instructions/code-builder.ts';
export {
  classOfDescriptor,
  descriptorOfClass,
  isClassName,
  javaName,
  type MethodType,
  PRIMITIVE_NAMES,
  parseMethodType,
  slotsOf,
} from './instructions/descriptors.ts';
export {
  type Constant,
  type DynamicSite,
  type Instruction,
  type Member,
  type MethodHandle,
  targetsOf,
} from './instructions/instruction.ts';
export { type Encoding, type Mnemonic, OPCODES, type Opcode } from './instructions/opcodes.ts';
export { constantInstruction, localInstruction, plainInstruction } from './instructions/shortest.ts';
export { isJar, type Jar, readJar, writeJar } from './jar.ts';
export { assembleJasmin } from './jasmin/assemble.ts';
export { formatInstruction, printJasmin } from './jasmin/print.ts';
export { type ClassHierarchy, describeSlotType } from './verify/slot-types.ts';
export { slotTypesOf, verifyClass, withFrames } from './verify/verify.ts';
