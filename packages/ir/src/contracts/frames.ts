import type { SourcePosition } from '../model/details.ts';
import type { SourceType } from '../model/source.ts';
import type { Signature, Type } from '../model/types.ts';

/** Where something is kept. */
export type Place =
  /** In a register. */
  | { readonly kind: 'register'; readonly register: string }
  /** In memory, so many units from the address in `base`: a register, or a pointer such as Hack's `LCL`. */
  | { readonly kind: 'memory'; readonly base: string; readonly offset: number }
  /** In a numbered cell of an area that has no addresses, such as the JVM's `locals` or `operands`. */
  | { readonly kind: 'indexed'; readonly area: string; readonly index: number };

/** What a part of a frame is for. */
export type SlotRole =
  'argument' | 'return-address' | 'saved-register' | 'local' | 'spill' | 'outgoing' | 'operand' | 'padding';

/** The name of the argument that says where an aggregate result is to be stored. */
export const RESULT_ADDRESS = 'result address';
/** The name of the argument that says where the variadic ones are, on a target that packs them in memory. */
export const VARIADIC_ADDRESS = 'address of the rest';

/** One part of a frame. */
export interface FrameSlot {
  readonly role: SlotRole;
  /** Where it is while the function's body runs. For an argument in a register, where it arrives. */
  readonly place: Place;
  /** In addressable units, or in cells if the place is indexed. */
  readonly size: number;
  /** The variable's name in the source, or the name of the saved register. */
  readonly name?: string;
  /** Present if it holds one scalar. */
  readonly type?: Type;
  /** The type that the source gives its variable. The driver adds this, so a backend need not. */
  readonly sourceType?: SourceType;
}

/** A function's frame, taken from the same layout as its code. Offsets count as the target's machine counts code. */
export interface FrameDescription {
  /** The function's name in the IR. */
  readonly function: string;
  /** Its name in the artifact, which the machine reports. */
  readonly symbol: string;
  /** Empty for assembly language, whose frames are known only by watching it run. */
  readonly slots: readonly FrameSlot[];
  /**
   * Where each register that the slots count from points while the body runs, as an offset from the stack pointer at
   * the function's entry. A frame whose slots include the return address that the call pushed can leave this out.
   */
  readonly bases?: Readonly<Record<string, number>>;
  /** Set if the function may be given more arguments on the stack than its slots list. */
  readonly variadic?: boolean;
  /** Where a result in registers is left. A stack machine leaves it on top of the stack, and need not say so. */
  readonly result?: readonly Omit<FrameSlot, 'role'>[];
  /** The type that the source gives the result. The driver adds this too. */
  readonly resultType?: SourceType;
  /** Its signature before legalisation, and those of the calls that it makes. The driver adds both. */
  readonly signature?: Signature;
  readonly calls?: readonly CallSite[];
  /** The offset of the first instruction after the prologue. */
  readonly bodyOffset: number;
  /** In ascending order: the code from each offset up to the next came from that position. */
  readonly lines: readonly { readonly offset: number; readonly position: SourcePosition }[];
}

/** A call as its caller makes it. Only the caller knows the types of variadic arguments. */
export interface CallSite {
  readonly position: SourcePosition;
  /** Absent if the call is through a pointer. */
  readonly callee?: string;
  readonly signature: Signature;
  /** The callee's type, as the caller's source declares it. */
  readonly type?: SourceType;
}

/** A variable that lasts as long as the program. */
export interface GlobalDescription {
  /** Its name in the source. */
  readonly name: string;
  /** Its name in the artifact, by which the machine knows its address if `address` is absent. */
  readonly symbol: string;
  readonly address?: number;
  readonly type?: SourceType;
  readonly position?: SourcePosition;
}

/** How one argument or result travels. */
export interface ValueLocation {
  /**
   * The parts of the value, each with the place where the callee finds it on entry or leaves it on return. `offset`
   * counts from the start of the value.
   */
  readonly pieces: readonly { readonly place: Place; readonly offset: number; readonly size: number }[];
  /** If set, the pieces hold the value's address instead. */
  readonly indirect?: boolean;
  /** The rule that decided it, as a sentence. */
  readonly reason: string;
}

/** How a call with some signature is made. */
export interface CallLocations {
  readonly convention: string;
  readonly arguments: readonly ValueLocation[];
  readonly result?: ValueLocation;
  /** Who removes the arguments from the stack. */
  readonly cleanup: 'caller' | 'callee';
  /** The registers that hold the same after the call as before it. */
  readonly preserved: readonly string[];
  /** Set if a call keeps only this many low bits of a preserved register that is wider. */
  readonly preservedBits?: number;
}
