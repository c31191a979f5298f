import type { DataSymbol, MachineOptions } from '@callframe/machine';

/** Where a program keeps a flat memory, as compiled C does. */
export interface DataMemory {
  /** A static `byte[]` of the main class. */
  readonly field: string;
  /** The address of its first element. */
  readonly firstAddress: number;
  /** A static `int` of the main class that points to a stack in that memory, on which `call` puts strings and arrays. */
  readonly stackField?: string;
}

/** What the JVM emulator takes beside the program. */
export interface JvmOptions extends MachineOptions {
  /** What `readMemory` reads. Without it the machine has no addresses. */
  readonly dataMemory?: DataMemory;
  /** The variables in that memory. */
  readonly dataSymbols?: readonly DataSymbol[];
  /** The most bytes that the stack may take, whatever a thread asks for. It is 128 MiB by default. */
  readonly stackLimit?: number;
  /** Loads a library, for `call`: this class, such as `com.example.Name`, is the main one, and needs no `main`. */
  readonly libraryClass?: string;
  /** About how often a method runs before it is translated to JavaScript: 0 for at once, `Infinity` for never. */
  readonly translateAfter?: number;
}
