import { Access, type AddressSpace } from '../memory/address-space.ts';
import { GuestFault, hexadecimal } from '../memory/guest-fault.ts';
import { offsetOf, pageSize, roundDownToPage, stackTop } from '../memory/layout.ts';
import type { Operation } from '../tree/operation.ts';
import type { Processor } from './processor.ts';

/** The operations at the addresses that have been run or translated. Their pages are watched for changes. */
export class CodeCache {
  private readonly memory: AddressSpace;
  private readonly longestInstruction: number;
  private readonly operations = new Map<number, Operation>();
  /** How many operations start, and how many end, in each page. */
  private readonly pageUses = new Map<number, number>();

  constructor(private readonly cpu: Processor) {
    this.memory = cpu.memory;
    this.longestInstruction = cpu.architecture.longestInstruction;
  }

  /** Undefined if the address holds nothing that can run. */
  at(address: number): Operation | undefined {
    if (address >= stackTop) return undefined;
    return this.operations.get(address | 0) ?? this.add(address);
  }

  /** Like `at`, for the address that control goes to from `previous`. */
  after(previous: Operation, address: number): Operation | undefined {
    const { successor } = previous;
    if (successor?.address !== address || successor.isStale) previous.successor = this.at(address);
    return previous.successor;
  }

  /** Why `at` found nothing. */
  faultAt(address: number): GuestFault {
    const bytes = this.executableBytes(address);
    if (bytes.length === 0) {
      const state = this.memory.isMapped(address) ? 'non-executable' : 'unmapped';
      return new GuestFault('bad-address', `execution of ${state} address ${hexadecimal(address)}`, { address });
    }
    const shown = Array.from(bytes.subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0'));
    return new GuestFault('bad-instruction', `unknown instruction at ${hexadecimal(address)}: ${shown.join(' ')}`);
  }

  /** The operations that have a byte in this range. */
  overlapping(address: number, size: number): Operation[] {
    const found: Operation[] = [];
    if (size > this.operations.size)
      return [...this.operations.values()].filter((each) => each.address < address + size && each.next > address);
    for (let at = address - this.longestInstruction + 1; at < address + size; at++) {
      const operation = this.operations.get(at | 0);
      if (operation && operation.next > address) found.push(operation);
    }
    return found;
  }

  remove(operation: Operation): void {
    this.operations.delete(operation.address | 0);
    operation.isStale = true;
    this.countUses(operation, -1);
  }

  clear(): void {
    for (const operation of this.operations.values()) this.remove(operation);
  }

  /** Forgets which operations were translated, and how often each ran. */
  cool(): void {
    for (const operation of this.operations.values()) {
      operation.translated = false;
      operation.heat = 0;
    }
  }

  /** A page is watched for as long as it has uses. */
  countUse(page: number, change: number): void {
    const before = this.pageUses.get(page) ?? 0;
    this.pageUses.set(page, before + change);
    if (before === 0 || before + change === 0) this.memory.watch(page, before === 0);
  }

  private add(address: number): Operation | undefined {
    const bytes = this.executableBytes(address);
    const operation = bytes.length > 0 ? this.cpu.decode(bytes, address) : undefined;
    if (!operation || operation.next > address + bytes.length) return undefined;
    this.operations.set(address | 0, operation);
    this.countUses(operation, 1);
    return operation;
  }

  private countUses({ address, next }: Operation, change: number): void {
    for (let page = address >>> 12; page <= (next - 1) >>> 12; page++) this.countUse(page, change);
  }

  private executableBytes(address: number): Uint8Array {
    const { memory, longestInstruction } = this;
    let length = 0;
    if (memory.accessAt(address) & Access.Execute) {
      const whole = memory.accessAt(address + longestInstruction - 1) & Access.Execute;
      length = whole ? longestInstruction : roundDownToPage(address) + pageSize - address;
    }
    return memory.bytes.subarray(offsetOf(address), offsetOf(address) + length);
  }
}
