import type { Target } from '@callframe/driver';

/** What can be known of a target without loading it. */
export interface BuiltInTarget {
  readonly name: string;
  readonly description: string;
  /** The endings of the inputs for which it is the default target. */
  readonly defaultFor: readonly string[];
  /** Whether the bytes are a finished program for it. */
  isProgram(bytes: Uint8Array): boolean;
  /** Loads the backend. The emulator is loaded only when it is used. */
  load(): Promise<Target>;
}

function startsWith(pattern: RegExp): (bytes: Uint8Array) => boolean {
  return (bytes: Uint8Array): boolean => pattern.test(String.fromCharCode(...bytes.subarray(0, 24)));
}

/** The `e_machine` of x86-32 and of x86-64. */
const X86_MACHINES = [3, 62];

/** An ELF file that is not a relocatable object. */
const isElfProgram = (bytes: Uint8Array): boolean => startsWith(/^\x7fELF/)(bytes) && bytes[16] !== 1;

/** Whether the bytes are an ELF program for a processor that only a plug-in target could run. */
export function isForeignProgram(bytes: Uint8Array): boolean {
  return isElfProgram(bytes) && bytes.length >= 20 && !X86_MACHINES.includes(bytes[18] + 256 * bytes[19]);
}

function isX86Program(elfClass: number): (bytes: Uint8Array) => boolean {
  return (bytes: Uint8Array): boolean => isElfProgram(bytes) && bytes[4] === elfClass && !isForeignProgram(bytes);
}

/** The first is the default for inputs that none names. */
export const builtInTargets: readonly BuiltInTarget[] = [
  {
    name: 'x86-64',
    description: 'static ELF for 64-bit Linux',
    defaultFor: [],
    isProgram: isX86Program(2),
    load: async (): Promise<Target> => (await import('./x86-64.ts')).target,
  },
  {
    name: 'x86-32',
    description: 'static ELF for 32-bit Linux with SSE2',
    defaultFor: [],
    isProgram: isX86Program(1),
    load: async (): Promise<Target> => (await import('./x86-32.ts')).target,
  },
  {
    name: 'jvm',
    description: 'a runnable JAR for Java 11 and later',
    defaultFor: ['.j', '.class', '.jar'],
    isProgram: startsWith(/^(PK|\xca\xfe\xba\xbe)/),
    load: async (): Promise<Target> => (await import('./jvm.ts')).target,
  },
  {
    name: 'hack',
    description: "VM or machine code for nand2tetris's Hack computer",
    defaultFor: ['.jack', '.vm', '.asm', '.hack'],
    isProgram: startsWith(/^(\xef\xbb\xbf)?[01]{16}/),
    load: async (): Promise<Target> => (await import('./hack/target.ts')).target,
  },
];
