import type { Mnemonic } from './opcodes.ts';

/** A reference to a field or method. Class names are internal ones, such as `java/lang/String`. */
export interface Member {
  readonly owner: string;
  readonly name: string;
  readonly descriptor: string;
  /** Whether the owner of a method is an interface. */
  readonly isInterface?: boolean;
}

/** A member with the way to reach it, numbered as in section 5.4.3.5 of the specification. */
export interface MethodHandle {
  readonly kind: 'method-handle';
  readonly behavior: number;
  readonly member: Member;
}

/** A call site or constant that a bootstrap method computes. */
export interface DynamicSite {
  readonly kind: 'dynamic';
  readonly name: string;
  readonly descriptor: string;
  readonly bootstrap: MethodHandle;
  readonly arguments: readonly Constant[];
}

/** What `ldc` can load. */
export type Constant =
  | { readonly kind: 'int' | 'float' | 'double'; readonly value: number }
  | { readonly kind: 'long'; readonly value: bigint }
  | { readonly kind: 'string' | 'class' | 'method-type'; readonly value: string }
  | MethodHandle
  | DynamicSite;

/** One instruction with symbolic operands. A target is an index into the method's instructions. */
export type Instruction = { readonly mnemonic: Mnemonic } & (
  | { readonly form: 'plain' }
  | { readonly form: 'number'; readonly value: number }
  | { readonly form: 'constant'; readonly constant: Constant }
  | { readonly form: 'local'; readonly slot: number }
  | { readonly form: 'increment'; readonly slot: number; readonly amount: number }
  | { readonly form: 'branch'; readonly target: number }
  | {
      readonly form: 'switch';
      /** Ascending, and consecutive in a `tableswitch`. */
      readonly keys: readonly number[];
      readonly targets: readonly number[];
      readonly otherwise: number;
    }
  | { readonly form: 'member'; readonly member: Member }
  | { readonly form: 'call-site'; readonly site: DynamicSite }
  | {
      readonly form: 'type';
      /** A class name or array descriptor; for `newarray`, the element's descriptor. */
      readonly type: string;
      readonly dimensions?: number;
    }
);

const NO_TARGETS: readonly number[] = [];

/** Where an instruction may jump. */
export function targetsOf(instruction: Instruction): readonly number[] {
  if (instruction.form === 'branch') return [instruction.target];
  return instruction.form === 'switch' ? [...instruction.targets, instruction.otherwise] : NO_TARGETS;
}

/** Whether a constant takes two slots, and so `ldc2_w`. */
export function isWideConstant(constant: Constant): boolean {
  if (constant.kind === 'dynamic') return constant.descriptor === 'J' || constant.descriptor === 'D';
  return constant.kind === 'long' || constant.kind === 'double';
}
