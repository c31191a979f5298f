export { type Assembly, assemble } from './cpu/assembler.ts';
export { parseHackFile, printHackFile } from './cpu/hack-file.ts';
export { disassemble, InstructionBit } from './cpu/instructions.ts';
export {
  Address,
  BOOT_EXPORT,
  BOOTSTRAP_FUNCTION,
  CONSOLE_DEVICE,
  FaultCode,
  Port,
  ROM_SIZE,
  WATCHED_FUNCTIONS,
} from './memory-map.ts';
export type { HackSource } from './source-lines.ts';
export {
  printVmCommand,
  printVmFile,
  type Segment,
  type VmCommand,
  type VmFile,
  type VmOperator,
} from './vm/commands.ts';
export { parseVmFile } from './vm/parser.ts';
export { linkVm, reachableFrom, type VmRoutine } from './vm/program.ts';
