// The sequences in this folder compute vector operations from whatever instructions the processor has. They see no IR
// and no allocator, only an `Emitter`, so that the same code both selects instructions and counts their cost.
import type { Register } from '@callframe/codegen';
import { bitsOf, isFloat, laneTypeOf, type Type } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import type { Address } from '../code/operands.ts';
import type { Extension, Extensions } from '../extensions.ts';

/** A vector in a register or in memory that instructions may read it from, or the bits of a constant one. */
export type Vector = Register | Address | bigint;

/** An instruction for each size of lane, from 1 to 8 bytes. */
export type ByLane = readonly (Mnemonic | undefined)[];

/** Writes instructions whose result is a new register of `size` bytes. With AVX it writes their VEX forms. */
export interface Emitter {
  inRegister(vector: Vector, size: number): Register;
  /** `op from, control`. */
  unary(mnemonic: Mnemonic, size: number, from: Vector, fromSize: number, control?: number): Register;
  /** `op left, right, control`, which without AVX overwrites a copy of `left`. A shift by a constant has no `right`. */
  binary(
    mnemonic: Mnemonic,
    size: number,
    left: Vector,
    right: Vector | undefined,
    rightSize: number,
    control?: number,
  ): Register;
  /** One of AVX's blends by the top bit of each of the mask's lanes. */
  blend(mnemonic: Mnemonic, size: number, whenClear: Vector, whenSet: Vector, mask: Vector): Register;
}

/** Writes instructions for vectors of one shape. Sizes are in bytes. */
export class VectorWriter {
  constructor(
    readonly emitter: Emitter,
    private readonly extensions: Extensions,
    readonly size: number,
    readonly lane: number,
    readonly isFloat: boolean,
  ) {}

  static of(emitter: Emitter, extensions: Extensions, type: Type): VectorWriter {
    const lane = laneTypeOf(type);
    return new VectorWriter(emitter, extensions, bitsOf(type) / 8, bitsOf(lane) / 8, isFloat(lane));
  }

  has(extension: Extension): boolean {
    return this.extensions.has(extension);
  }

  /** AVX has 256-bit instructions only for floats. */
  get hasIntegers(): boolean {
    return this.size === 16 || this.has('avx2');
  }

  /** Some processors take a cycle longer to pass a value between their integer and their float instructions. */
  get prefersFloats(): boolean {
    return this.isFloat || !this.hasIntegers;
  }

  get laneBits(): number {
    return 8 * this.lane;
  }

  /** A writer for the same registers, as integer lanes of another size. */
  withLanes(lane: number): VectorWriter {
    return new VectorWriter(this.emitter, this.extensions, this.size, lane, false);
  }

  /** A writer for 128 bits of the same lanes. */
  get half(): VectorWriter {
    return new VectorWriter(this.emitter, this.extensions, 16, this.lane, this.isFloat);
  }

  /** The instruction for this size of lane. */
  choose<Row extends ByLane>(row: Row): Row[number] {
    return row[Math.log2(this.lane)];
  }

  /** The constant that has `lane(index)` in each lane. */
  constant(lane: (index: number) => bigint | number): bigint {
    let bits = 0n;
    for (let index = this.size / this.lane - 1; index >= 0; index--)
      bits = (bits << BigInt(this.laneBits)) | BigInt.asUintN(this.laneBits, BigInt(lane(index)));
    return bits;
  }

  /** The constant that has the same value in every lane. */
  all(value: bigint | number): bigint {
    return this.constant(() => value);
  }

  get signBits(): bigint {
    return this.all(1n << BigInt(this.laneBits - 1));
  }

  unary(mnemonic: Mnemonic, from: Vector, control?: number): Register {
    return this.emitter.unary(mnemonic, this.size, from, this.size, control);
  }

  binary(mnemonic: Mnemonic, left: Vector, right: Vector, control?: number): Register {
    return this.emitter.binary(mnemonic, this.size, left, right, this.size, control);
  }

  /** A shift by a constant, or by the count in the low 64 bits of a vector. */
  shift(mnemonic: Mnemonic, from: Vector, count: number | { readonly vector: Vector }): Vector {
    if (typeof count !== 'number') return this.emitter.binary(mnemonic, this.size, from, count.vector, 16);
    return count === 0 ? from : this.emitter.binary(mnemonic, this.size, from, undefined, 0, count);
  }

  add(a: Vector, b: Vector): Vector {
    return this.binary(this.choose([Mnemonic.Paddb, Mnemonic.Paddw, Mnemonic.Paddd, Mnemonic.Paddq]), a, b);
  }

  subtract(a: Vector, b: Vector): Vector {
    return this.binary(this.choose([Mnemonic.Psubb, Mnemonic.Psubw, Mnemonic.Psubd, Mnemonic.Psubq]), a, b);
  }

  and(a: Vector, b: Vector): Vector {
    if (typeof a === 'bigint' && typeof b === 'bigint') return a & b;
    return this.binary(this.prefersFloats ? Mnemonic.Andps : Mnemonic.Pand, a, b);
  }

  /** `~a & b`. */
  andNot(a: Vector, b: Vector): Vector {
    if (typeof a === 'bigint') return this.and(b, this.not(a));
    return this.binary(this.prefersFloats ? Mnemonic.Andnps : Mnemonic.Pandn, a, b);
  }

  or(a: Vector, b: Vector): Vector {
    if (a === 0n || b === 0n) return a === 0n ? b : a;
    return this.binary(this.prefersFloats ? Mnemonic.Orps : Mnemonic.Por, a, b);
  }

  xor(a: Vector, b: Vector): Vector {
    if (typeof a === 'bigint' && typeof b === 'bigint') return a ^ b;
    return this.binary(this.prefersFloats ? Mnemonic.Xorps : Mnemonic.Pxor, a, b);
  }

  not(a: Vector): Vector {
    return this.xor(a, this.all(-1));
  }

  /** The low or the high 128 bits of a vector of 256. */
  halfOf(vector: Vector, index: number): Vector {
    if (typeof vector === 'bigint') return BigInt.asUintN(128, vector >> BigInt(128 * index));
    if (typeof vector !== 'number') return vector.plus(16 * index);
    if (index === 0) return vector;
    return this.emitter.unary(this.prefersFloats ? Mnemonic.Vextractf128 : Mnemonic.Vextracti128, 16, vector, 32, 1);
  }

  /** A vector of 256 bits with one half replaced. */
  withHalf(vector: Vector, half: Vector, index: number): Vector {
    const mnemonic = this.prefersFloats ? Mnemonic.Vinsertf128 : Mnemonic.Vinserti128;
    return this.emitter.binary(mnemonic, 32, vector, half, 16, index);
  }

  join(low: Vector, high: Vector): Vector {
    return this.withHalf(this.emitter.inRegister(low, 16), high, 1);
  }

  /** Runs a sequence of integer instructions: on each half in turn, if the processor has none for the whole. */
  onIntegers(operands: readonly Vector[], sequence: (v: VectorWriter, ...operands: Vector[]) => Vector): Vector {
    if (this.hasIntegers) return sequence(this, ...operands);
    const [low, high] = [0, 1].map((index) => sequence(this.half, ...operands.map((each) => this.halfOf(each, index))));
    return this.join(low, high);
  }
}
