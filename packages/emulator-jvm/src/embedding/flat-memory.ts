import type { Address } from '@callframe/machine';
import type { RuntimeClass } from '../classes/runtime-class.ts';
import type { PrimitiveArray } from '../heap/objects.ts';
import type { DataMemory } from '../options.ts';

/** The `byte[]` that compiled C uses as its memory, by address. Other programs have none. */
export class FlatMemory {
  readonly firstAddress: number;

  constructor(
    private readonly mainClass: RuntimeClass,
    private readonly layout: DataMemory | undefined,
  ) {
    this.firstAddress = layout?.firstAddress ?? 0;
  }

  get array(): PrimitiveArray | null | undefined {
    const field = this.mainClass.findField(this.layout?.field ?? '', '[B');
    return field && (field.owner.state.statics[field.slot] as PrimitiveArray | null);
  }

  /** The bytes themselves, or undefined if any is unmapped. */
  view(address: Address, count: number): Uint8Array | undefined {
    const { array } = this;
    const start = Number(address) - this.firstAddress;
    return array && start >= 0 && start + count <= array.length
      ? array.bytes.subarray(start, start + count)
      : undefined;
  }

  require(address: Address, count: number): Uint8Array {
    const bytes = this.view(address, count);
    if (!bytes) throw new RangeError(`there is no memory for ${count} bytes at 0x${address.toString(16)}`);
    return bytes;
  }

  /** The UTF-8 text at an address, up to its zero. */
  text(address: number): string {
    const rest = this.require(address, Math.max((this.array?.length ?? 0) + this.firstAddress - address, 1));
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** Moves the stack pointer by some bytes, and gives its new value. */
  moveStack(bytes: number): number {
    const field = this.mainClass.findField(this.layout?.stackField ?? '', 'I');
    if (!field) throw new RangeError('the program has no memory in which to pass a string or an array');
    const { statics } = field.owner.state;
    statics[field.slot] = (statics[field.slot] as number) + bytes;
    return statics[field.slot] as number;
  }

  /** Gives a function that puts the stack pointer back where it is now. */
  saveStack(): () => void {
    if (!this.mainClass.findField(this.layout?.stackField ?? '', 'I')) return () => {};
    const saved = this.moveStack(0);
    return () => void this.moveStack(saved - this.moveStack(0));
  }
}
