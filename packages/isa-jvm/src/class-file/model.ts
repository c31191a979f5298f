import type { Constant, Instruction } from '../instructions/instruction.ts';

/** The bits of a class's, field's or method's `access`. */
export const ACCESS = {
  public: 0x1,
  private: 0x2,
  protected: 0x4,
  static: 0x8,
  final: 0x10,
  /** On a class this bit is `ACC_SUPER`, which every modern class sets. */
  synchronized: 0x20,
  volatile: 0x40,
  transient: 0x80,
  native: 0x100,
  interface: 0x200,
  abstract: 0x400,
} as const;

/** The first class file version whose methods carry stack map frames. */
export const FIRST_VERSION_WITH_FRAMES = 50;

/** A class file, with names and values in place of constant pool indices. */
export interface ClassFile {
  /** The major version: 55 for Java 11. */
  readonly version: number;
  readonly access: number;
  readonly name: string;
  readonly superName: string | undefined;
  readonly interfaces: readonly string[];
  readonly fields: readonly Field[];
  readonly methods: readonly Method[];
  readonly sourceFile?: string;
}

/** Whether `java` could start a program at this class. */
export function hasMainMethod({ methods }: ClassFile): boolean {
  return methods.some(
    ({ access, name, descriptor }) =>
      name === 'main' && descriptor === '([Ljava/lang/String;)V' && access & ACCESS.static,
  );
}

/** A field's declaration. */
export interface Field {
  readonly access: number;
  readonly name: string;
  readonly descriptor: string;
  /** The initial value of a static field. */
  readonly constant?: Constant;
}

/** A method. Abstract and native ones have no code. */
export interface Method {
  readonly access: number;
  readonly name: string;
  readonly descriptor: string;
  readonly code?: Code;
}

/** A method's body. Places in it are indices into `instructions`, and each `end` is exclusive. */
export interface Code {
  readonly maxStack: number;
  readonly maxLocals: number;
  readonly instructions: readonly Instruction[];
  readonly handlers: readonly ExceptionHandler[];
  readonly lines: readonly LineNumber[];
  readonly variables: readonly LocalVariable[];
  readonly frames: readonly StackMapFrame[];
  /** In code that was read from a file: each instruction's byte offset, and then the length. */
  readonly offsets?: readonly number[];
  /** In code that was assembled from Jasmin: the line that each instruction is written on. */
  readonly assemblyLines?: readonly number[];
}

/** An entry of the exception table. */
export interface ExceptionHandler {
  readonly start: number;
  readonly end: number;
  readonly handler: number;
  /** Absent in a handler that catches everything. */
  readonly catchType?: string;
}

/** An entry of the line number table. */
export interface LineNumber {
  readonly start: number;
  readonly line: number;
}

/** An entry of the local variable table. */
export interface LocalVariable {
  readonly start: number;
  readonly end: number;
  readonly slot: number;
  readonly name: string;
  readonly descriptor: string;
}

/**
 * What one slot holds: the descriptor `I`, `F`, `J` or `D`, or that of a class or array; `null`; `half`, the second
 * slot of a long or double; `top`, nothing usable; `this` or `new@INDEX`, an object whose constructor has yet to run;
 * or `return@INDEX`, the return address of the subroutine at that instruction.
 */
export type SlotType = string;

/** The types of the slots before the instruction `at`. Locals beyond those listed are `top`. */
export interface StackMapFrame {
  readonly at: number;
  readonly locals: readonly SlotType[];
  readonly stack: readonly SlotType[];
}
