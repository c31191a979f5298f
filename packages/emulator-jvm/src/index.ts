export { loadJvm } from './jvm-machine.ts';
export type { DataMemory, JvmOptions } from './options.ts';
