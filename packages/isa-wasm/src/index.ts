export { FunctionBody, type FunctionType, type Label, type ModuleFunction } from './function-body.ts';
export { type Immediate, type Instruction, type InstructionName, instructions, ValueType } from './instructions.ts';
export { type DataSegment, type Export, encodeModule, type Import, type Limits, type Module } from './module.ts';
