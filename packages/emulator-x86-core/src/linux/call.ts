import type { FileError } from '@callframe/machine';
import type { AddressSpace } from '../processor/address-space.ts';
import type { Processor } from '../processor/processor.ts';
import { General } from '../tree/variables.ts';
import { fail } from './errors.ts';
import type { Process } from './process.ts';

/** Does a system call's work. It gives the result, or an error's name, or nothing for zero. */
export type Handler = (call: Call, process: Process) => number | bigint | FileError | undefined;
export type Handlers = Readonly<Record<string, Handler>>;

const wideArguments = [General.Di, General.Si, General.Dx, 10, 8, 9];
const narrowArguments = [General.Bx, General.Cx, General.Dx, General.Si, General.Di, General.Bp];
const longestPath = 4096;

/** A system call's arguments, and what they point to. A bad pointer throws a fault, which becomes `EFAULT`. */
export class Call {
  readonly cpu: Processor;
  readonly memory: AddressSpace;
  /** 4 for `int 0x80`, even in a 64-bit program. */
  readonly wordSize: number;
  /** Where the guest goes on. */
  resumeAt: number;

  constructor(cpu: Processor, wordSize: number, resumeAt: number) {
    this.cpu = cpu;
    this.memory = cpu.memory;
    this.wordSize = wordSize;
    this.resumeAt = resumeAt;
  }

  /** An address or a size. One too large to be exact is too large to be valid. */
  unsigned(index: number): number {
    return this.cpu.unsigned(this.registerOf(index), this.wordSize);
  }

  int(index: number): number {
    return this.cpu.unsigned(this.registerOf(index), 4) | 0;
  }

  long(index: number): number {
    return Number(BigInt.asIntN(this.wordSize * 8, this.cpu.register(this.registerOf(index))));
  }

  /** A 64-bit offset, which takes two arguments on x86-32. */
  offset(index: number): number {
    return this.wordSize === 8 ? this.long(index) : this.unsigned(index) + this.int(index + 1) * 2 ** 32;
  }

  text(index: number): string {
    const start = this.unsigned(index);
    let length = 0;
    while (this.memory.bytes[this.memory.require(start + length, 1, false)] !== 0) {
      if (++length === longestPath) fail('ENAMETOOLONG');
    }
    return new TextDecoder().decode(this.memory.span(start, length, false));
  }

  /** Reads unsigned fields of one size. */
  readFields(address: number, count: number, size: number = this.wordSize): number[] {
    return Array.from({ length: count }, (_, index) => Number(this.cpu.load(address + index * size, size)));
  }

  /** Writes fields of one size, unless the address is null. */
  writeFields(address: number, values: readonly (number | bigint)[], size: number = this.wordSize): undefined {
    if (address === 0) return;
    for (const [index, value] of values.entries()) this.cpu.store(address + index * size, size, BigInt(value));
  }

  private registerOf(index: number): number {
    return (this.wordSize === 8 ? wideArguments : narrowArguments)[index];
  }
}
