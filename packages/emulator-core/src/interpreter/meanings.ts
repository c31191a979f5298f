import type { InstructionName } from '@callframe/isa-wasm';
import type { AddressSpace } from '../memory/address-space.ts';

/** Four 32-bit lanes. */
export type Vector = readonly number[];

/** An `i32` is a signed number, an `i64` a signed bigint, and a float a number. */
export type Value = number | bigint | Vector;

/**
 * What a WebAssembly instruction computes. Each declares the types that it takes, which the trees guarantee.
 * A store takes its index and its value. A third operand takes the place of the immediate.
 */
export type Meaning = (first: never, second: never, immediate: never, memory: AddressSpace) => Value | undefined;

export type Meanings = { [Name in InstructionName]?: Meaning };
