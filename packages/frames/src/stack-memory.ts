import type { Machine, StackShape } from '@callframe/machine';

const LARGEST_STACK = 8 << 20;

export enum Content {
  Unwritten,
  Written,
  /** It was written, by a call that has returned. */
  Gone,
}

/** What each unit of the stack holds. Places are depths: how far the stack has to grow from its start to hold them. */
export class StackMemory {
  private readonly contents: Uint8Array;
  private readonly start: number;
  private deepestWritten = 0;

  /** It covers the stack beyond the machine's present stack pointer. */
  constructor(
    machine: Machine,
    private readonly shape: StackShape,
  ) {
    this.start = machine.stackPointer;
    const region = machine.memoryMap().find(({ name }) => name === 'stack');
    const size = shape.growth === 'up' && region ? region.address + region.size - this.start : LARGEST_STACK;
    this.contents = new Uint8Array(size);
  }

  /** The depth of the shallowest of some units, or -1 if they are not in the stack. */
  depthOf(address: number, size: number): number {
    const depth = this.shape.growth === 'down' ? this.start - address - size : address - this.start;
    return depth >= 0 && depth + size <= this.contents.length ? depth : -1;
  }

  /** How much of the stack is in use. */
  heightAt(stackPointer: number): number {
    return this.shape.growth === 'down' ? this.start - stackPointer : stackPointer - this.start;
  }

  /** The state of a run of units, which counts as written if any one of them is. */
  contentOf(depth: number, size: number): Content {
    const units = this.contents.subarray(depth, depth + size);
    return units.includes(Content.Written) ? Content.Written : units[0];
  }

  set(depth: number, size: number, content: Content): void {
    this.contents.fill(content, depth, depth + size);
    this.deepestWritten = Math.max(this.deepestWritten, depth + size);
  }

  /** Marks all beyond the stack pointer as gone, as it is after a call or a return. */
  release(stackPointer: number): void {
    const height = Math.max(this.heightAt(stackPointer), 0);
    this.contents.fill(Content.Gone, height, this.deepestWritten);
    this.deepestWritten = Math.min(this.deepestWritten, height);
  }
}
