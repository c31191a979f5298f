import {
  ACCESS,
  type Code,
  type Method as Declaration,
  javaName,
  type Member,
  type MethodType,
  parseMethodType,
  slotsOf,
} from '@callframe/isa-jvm';
import type { Computation } from '../arithmetic/computations.ts';
import type { Value } from '../heap/objects.ts';
import type { Action } from '../interpreter/frame.ts';
import type { Translation } from '../translator/translation.ts';
import type { RuntimeClass } from './runtime-class.ts';

/** The body of a library method. It takes the argument slots, and gives a long as a `Computation` does. */
export type Native = (slots: readonly Value[]) => Value;

/** A method as its class declares it. */
export interface MethodDeclaration extends Declaration {
  readonly native?: Native;
  /** For a static method that is a pure function of numbers: that function, which translated code calls directly. */
  readonly computation?: Computation;
}

/** A translated method. `room` is the slots left on the host's stack. `route` is 0 for a call, and `~n` to resume at
 * block `n`. */
export type Entry = (room: number, route: number, ...slots: Value[]) => Value;

/** What a frame costs beside its slots. */
const FRAME_OVERHEAD = 8;

export class Method {
  readonly key: string;
  readonly type: MethodType;
  readonly isStatic: boolean;
  /** How many slots the arguments take, with the receiver. */
  readonly argumentSlots: number;
  readonly resultSlots: number;
  readonly code: Code | undefined;
  readonly native: Native | undefined;
  /** How many slots of the stack a frame counts for. */
  readonly frameSize: number;
  /** By instruction, its closure, once the interpreter has made one. */
  readonly actions: (Action | undefined)[] = [];
  /** A count that grows as the method is interpreted, and decides when it is translated. */
  heat = 0;
  translation: Translation | undefined;
  /** Set before any translated code can call the method. */
  entry: Entry | undefined;

  /** `address` is that of the first instruction. */
  constructor(
    readonly owner: RuntimeClass,
    readonly declaration: MethodDeclaration,
    readonly address: number,
  ) {
    this.key = declaration.name + declaration.descriptor;
    this.type = parseMethodType(declaration.descriptor);
    this.isStatic = this.has(ACCESS.static);
    this.argumentSlots = this.type.parameterSlots + (this.isStatic ? 0 : 1);
    this.resultSlots = slotsOf(this.type.result);
    this.code = declaration.code;
    this.native = declaration.native;
    this.frameSize = this.code ? this.code.maxLocals + this.code.maxStack + FRAME_OVERHEAD : 0;
  }

  has(access: number): boolean {
    return (this.declaration.access & access) !== 0;
  }

  /** The byte offset of an instruction. */
  offsetOf(index: number): number {
    return this.code?.offsets?.[index] ?? index;
  }

  toString(): string {
    return describeMember({ ...this.declaration, owner: this.owner.name });
  }
}

/** As Java source would name it: `java.lang.Math.max(int, int)`. */
export function describeMember({ owner, name, descriptor }: Member): string {
  const parameters =
    descriptor[0] === '(' ? `(${parseMethodType(descriptor).parameters.map(javaName).join(', ')})` : '';
  return `${owner.replaceAll('/', '.')}.${name}${parameters}`;
}
