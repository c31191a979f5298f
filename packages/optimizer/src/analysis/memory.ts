import {
  Effect,
  Flag,
  hasEffect,
  type IrFunction,
  isScalar,
  Op,
  returnsAggregate,
  Type,
  type Value,
} from '@callframe/ir';
import type { Body, Program } from '../program.ts';
import { summaryOf } from './calls.ts';
import { ANYWHERE, baseOf, displacementOf, Pointers } from './pointers.ts';
import { MemoryRegion } from './summary.ts';

/** The memory from `base + start` up to `base + end`. `end` is infinite if the size is not known. */
export interface Location {
  readonly base: Value;
  readonly start: number;
  readonly end: number;
  /** The object that `base` points into, as `Pointers.originOf` gives it. */
  readonly origin: Value;
}

export function isVolatile(fn: IrFunction, instruction: Value): boolean {
  return (fn.flags(instruction) & Flag.Volatile) !== 0;
}

export function touchesMemory(fn: IrFunction, instruction: Value): boolean {
  return hasEffect(fn.op(instruction), Effect.Reads | Effect.Writes);
}

/** Whether every unit of the second location is in the first. */
export function covers(outer: Location, inner: Location): boolean {
  return (
    outer.base === inner.base && outer.start <= inner.start && inner.end <= outer.end && Number.isFinite(outer.end)
  );
}

/**
 * Says which instructions may read or write a location. An operation that is not listed may touch all but private
 * slots.
 */
export class Memory {
  readonly pointers: Pointers;
  private readonly program: Program;
  private readonly fn: IrFunction;

  constructor(body: Body) {
    this.program = body.program;
    this.fn = body.fn;
    this.pointers = new Pointers(body);
  }

  locationAt(address: Value, size: number): Location {
    const start = displacementOf(this.fn, address);
    return { base: baseOf(this.fn, address), start, end: start + size, origin: this.pointers.originOf(address) };
  }

  /** What a `load` reads, or a `store`, `copy` or `fill` writes. */
  locationOf(access: Value): Location {
    return this.locationAt(this.fn.operand(access, 0), this.sizeOf(access));
  }

  /** How many units a `load`, `store`, `copy` or `fill` moves. */
  sizeOf(access: Value): number {
    const { fn, program } = this;
    const op = fn.op(access);
    if (op === Op.Load || op === Op.Store)
      return program.unitsOf(fn.type(op === Op.Load ? access : fn.operand(access, 1)));
    const count = fn.smallConstant(fn.operand(access, 2)) ?? -1;
    return count < 0 ? Number.POSITIVE_INFINITY : count;
  }

  mayWrite(instruction: Value, location: Location): boolean {
    const { fn } = this;
    switch (fn.op(instruction)) {
      case Op.Load:
      case Op.Return:
        return false;
      case Op.Store:
      case Op.Copy:
      case Op.Fill:
        return this.mayOverlap(fn.operand(instruction, 0), this.sizeOf(instruction), location);
      case Op.Call: {
        const hasResult = returnsAggregate(fn.detail<Op.Call>(instruction));
        if (hasResult && this.mayBeIn(fn.operand(instruction, 1), location)) return true;
        return this.callMayTouch(instruction, summaryOf(this.program, fn, instruction).writes, location);
      }
      default:
        return touchesMemory(fn, instruction) && !this.pointers.isPrivateSlot(location.origin);
    }
  }

  mayRead(instruction: Value, location: Location): boolean {
    const { fn } = this;
    switch (fn.op(instruction)) {
      case Op.Store:
      case Op.Fill:
        return false;
      case Op.Load:
        return this.mayOverlap(fn.operand(instruction, 0), this.sizeOf(instruction), location);
      case Op.Copy:
        return this.mayOverlap(fn.operand(instruction, 1), this.sizeOf(instruction), location);
      case Op.Return: {
        const isLocal = location.origin !== ANYWHERE && fn.op(location.origin) === Op.Slot;
        return !isLocal || (returnsAggregate(fn.signature) && this.mayBeIn(fn.operand(instruction, 0), location));
      }
      case Op.Call: {
        const passesCopies = fn.detail<Op.Call>(instruction).parameters.some(({ type }) => !isScalar(type));
        const { reads } = summaryOf(this.program, fn, instruction);
        return this.callMayTouch(instruction, passesCopies ? reads | MemoryRegion.Arguments : reads, location);
      }
      default:
        return touchesMemory(fn, instruction) && !this.pointers.isPrivateSlot(location.origin);
    }
  }

  private mayBeIn(address: Value, { origin }: Location): boolean {
    return this.pointers.mayShareObject(this.pointers.originOf(address), origin);
  }

  private callMayTouch(call: Value, regions: number, location: Location): boolean {
    const { fn, pointers } = this;
    const privateRegion = pointers.privateRegionOf(location.origin);
    if (privateRegion) return (regions & privateRegion) !== 0;
    if (regions & MemoryRegion.Shared && !pointers.isPrivateSlot(location.origin)) return true;
    for (let index = fn.operandCount(call) - 1; index > 0 && regions & MemoryRegion.Arguments; index--) {
      const argument = fn.operand(call, index);
      if (fn.type(argument) === Type.Ptr && this.mayBeIn(argument, location)) return true;
    }
    return false;
  }

  private mayOverlap(address: Value, size: number, location: Location): boolean {
    const base = baseOf(this.fn, address);
    const start = displacementOf(this.fn, address);
    if (base === location.base) return start < location.end && location.start < start + size;
    if (!this.mayBeIn(address, location)) return false;
    // `a[i].x` and `a[j].y` never overlap: the bases differ by a multiple of the stride, so compare modulo the stride.
    const stride = this.commonStride(base, location.base);
    const distance = (((start - location.start) % stride) + stride) % stride;
    return distance < location.end - location.start || distance + size > stride;
  }

  /** A power of two that the distance between two addresses is a multiple of. */
  private commonStride(left: Value, right: Value): number {
    const { fn } = this;
    const arrayOf = (address: Value): Value => (fn.op(address) === Op.Offset ? fn.operand(address, 0) : address);
    if (arrayOf(left) !== arrayOf(right)) return 1;
    const strides = this.strideOf(left) | this.strideOf(right) | (1 << 15);
    return strides & -strides;
  }

  private strideOf(address: Value): number {
    const { fn } = this;
    if (fn.op(address) !== Op.Offset) return 0;
    const index = fn.operand(address, 1);
    const op = fn.op(index);
    const constant = op === Op.Mul || op === Op.Shl ? fn.smallConstant(fn.operand(index, 1)) : undefined;
    return constant === undefined ? 1 : op === Op.Mul ? constant : 1 << (constant & 15);
  }
}
