import { decodePath } from '@callframe/machine';
import type { AddressSpace } from '../memory/address-space.ts';
import type { Processor } from '../processor/processor.ts';
import { fail } from './errors.ts';

/** The fields of `struct stat` and `struct statx`. Each time has two: its seconds, and its nanoseconds. */
export type StatusField =
  | 'mask'
  | 'device'
  | 'deviceMajor'
  | 'deviceMinor'
  | 'inode'
  | 'mode'
  | 'links'
  | 'user'
  | 'group'
  | 'size'
  | 'blockSize'
  | 'blocks'
  | `${'accessed' | 'modified' | 'changed'}${'' | 'Nanoseconds'}`;

/** The size of `struct stat`, and the place of each field that it has. */
export interface StatusLayout {
  readonly size: number;
  readonly fields: { readonly [Name in StatusField]?: readonly [offset: number, size: number] };
}

/** How system calls are numbered and passed, and the constants and structures that differ by processor. */
export interface CallConvention {
  /** The size of a `long`. */
  readonly wordSize: number;
  /** General registers, by number. */
  readonly numberRegister: number;
  readonly argumentRegisters: readonly number[];
  readonly resultRegister: number;
  /** The kernel's name for a call, such as `openat`, or undefined if the number is unknown. */
  nameOf(number: number): string | undefined;
  readonly statusLayout: StatusLayout;
  /** Which argument of `clone` is the new thread pointer: 3 or 4. The other is the place for the child's ID. */
  readonly threadPointerArgument: number;
  /** Gives a new thread its own variables, from that argument. */
  setThreadPointer(cpu: Processor, value: number): void;
  /** The values of `O_DIRECTORY` and `O_NOFOLLOW`. */
  readonly openFlags: { readonly directory: number; readonly noFollow: number };
}

const longestPath = 4096;

/** A system call's arguments, and what they point to. A bad pointer throws a fault, which becomes `EFAULT`. */
export class Call<Cpu extends Processor = Processor> {
  readonly memory: AddressSpace;
  readonly wordSize: number;

  constructor(
    readonly cpu: Cpu,
    readonly convention: CallConvention,
    /** Where the guest goes on after the call. */
    public resumeAt: number,
  ) {
    this.memory = cpu.memory;
    this.wordSize = convention.wordSize;
  }

  /** An address or a size. One too large to be exact is too large to be valid. */
  unsigned(index: number): number {
    return this.cpu.unsigned(this.convention.argumentRegisters[index], this.wordSize);
  }

  int(index: number): number {
    return this.cpu.unsigned(this.convention.argumentRegisters[index], 4) | 0;
  }

  long(index: number): number {
    return Number(BigInt.asIntN(this.wordSize * 8, this.cpu.register(this.convention.argumentRegisters[index])));
  }

  /** A 64-bit offset, which takes two arguments where a word has 32 bits. */
  offset(index: number): number {
    return this.wordSize === 8 ? this.long(index) : this.unsigned(index) + this.int(index + 1) * 2 ** 32;
  }

  /** A path or a link's target. */
  text(index: number): string {
    const start = this.unsigned(index);
    let length = 0;
    while (this.memory.bytes[this.memory.require(start + length, 1, false)] !== 0) {
      if (++length === longestPath) fail('ENAMETOOLONG');
    }
    return decodePath(this.memory.span(start, length, false));
  }

  /** Reads unsigned fields of one size. */
  readFields(address: number, count: number, size: number = this.wordSize): number[] {
    return Array.from({ length: count }, (_, index) => Number(this.cpu.load(address + index * size, size)));
  }

  readSignedFields(address: number, count: number, size: number = this.wordSize): number[] {
    return Array.from({ length: count }, (_, index) =>
      Number(BigInt.asIntN(size * 8, this.cpu.load(address + index * size, size))),
    );
  }

  /** Writes fields of one size, unless the address is null. */
  writeFields(address: number, values: readonly (number | bigint)[], size: number = this.wordSize): undefined {
    if (address === 0) return;
    for (const [index, value] of values.entries()) this.cpu.store(address + index * size, size, BigInt(value));
  }

  /** Reads a `timespec`, or with a million parts to the second a `timeval`, as milliseconds. */
  readDuration(address: number, parts: number, size?: number): number {
    const [seconds, fraction] = this.readSignedFields(address, 2, size);
    // In a 64-bit `timespec` on a 32-bit processor, the upper half of the nanoseconds is padding.
    const [part] = size && size > this.wordSize ? this.readSignedFields(address + size, 1) : [fraction];
    return seconds < 0 || part < 0 || part >= parts ? fail('EINVAL') : seconds * 1000 + (part * 1000) / parts;
  }

  writeDuration(address: number, milliseconds: number, parts: number, size?: number): undefined {
    return this.writeFields(address, splitTime(milliseconds, parts), size);
  }
}

/** Whole seconds, and the rest in `parts` of a second. A double holds a date to about a microsecond, so no finer. */
export function splitTime(milliseconds: number, parts: number): [seconds: number, fraction: number] {
  const microseconds = Math.round(milliseconds * 1000);
  const seconds = Math.floor(microseconds / 1e6);
  return [seconds, Math.max(0, Math.floor(((microseconds - seconds * 1e6) * parts) / 1e6))];
}
