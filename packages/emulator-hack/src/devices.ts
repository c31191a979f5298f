import { Address, FaultCode, Port } from '@callframe/isa-hack';
import type { FaultKind, Host } from '@callframe/machine';

/**
 * Why execution stops at an instruction: it must wait, it faulted, or it ended the program. The machine adds the
 * backtrace to a fault.
 */
export type Interruption =
  | { readonly kind: 'exit'; readonly status: number }
  | { readonly kind: 'waiting-for-input' }
  | { readonly kind: 'fault'; readonly fault: FaultKind; readonly message: string };

export function fault(kind: FaultKind, message: string): Interruption & { kind: 'fault' } {
  return { kind: 'fault', fault: kind, message };
}

const BUFFER_SIZE = 4096;
const END_OF_INPUT = -1;

/** What lies at and above the keyboard's address. */
export class Devices {
  /** How many accesses there have been. A loop that makes one is not idle. */
  accesses = 0;
  /** Input that the host has given and the program has not read. */
  unread: Uint8Array = new Uint8Array(0);
  private readonly output = new Uint8Array(BUFFER_SIZE);
  private outputSize = 0;

  constructor(
    private readonly host: Host,
    private readonly keyboard: (() => number | undefined) | undefined,
    private readonly namedPorts: ReadonlySet<number>,
  ) {}

  /**
   * Whether a port exists. A program that names any port other than the fault port has them all. Any other program is
   * taken to be for a stock machine, and has only the ports that it names.
   */
  private hasPort(address: number): boolean {
    return this.namedPorts.has(address) || this.namedPorts.size > Number(this.namedPorts.has(Port.fault));
  }

  read(address: number, ram: Int16Array): number | Interruption {
    this.accesses++;
    if (address === Address.keyboard) {
      const key = this.keyboard ? this.keyboard() : ram[address];
      if (key === undefined) return { kind: 'waiting-for-input' };
      ram[address] = key;
      return ram[address];
    }
    if (address !== Port.input || !this.hasPort(address)) return badAddress('read from', address);
    if (this.unread.length === 0) {
      this.flush();
      const buffer = new Uint8Array(BUFFER_SIZE);
      const count = this.host.read(buffer);
      if (count === undefined) return { kind: 'waiting-for-input' };
      this.unread = buffer.subarray(0, count);
    }
    const [byte = END_OF_INPUT] = this.unread;
    this.unread = this.unread.subarray(1);
    return byte;
  }

  write(address: number, value: number): Interruption | undefined {
    this.accesses++;
    // The hardware ignores a write to the keyboard.
    if (address === Address.keyboard) return undefined;
    switch (this.hasPort(address) && address) {
      case Port.output:
        this.output[this.outputSize++] = value;
        if (this.outputSize === BUFFER_SIZE) this.flush();
        return undefined;
      case Port.error:
        this.flush();
        this.host.write('stderr', Uint8Array.of(value));
        return undefined;
      case Port.exit:
        return { kind: 'exit', status: value & 0xff };
      case Port.fault:
        if (value === FaultCode.divisionByZero) return fault('division-by-zero', 'division by zero');
        if (value === FaultCode.stackOverflow) return fault('stack-overflow', 'stack overflow');
        if (value === FaultCode.badCall)
          return fault('bad-address', 'call through a pointer to no function of its type');
        return fault('abort', 'the program aborted');
      default:
        return badAddress('write to', address);
    }
  }

  flush(): void {
    const bytes = this.output.subarray(0, this.outputSize);
    this.outputSize = 0;
    if (bytes.length > 0) this.host.write('stdout', bytes);
  }
}

export function badAddress(access: 'read from' | 'write to', address: number): Interruption & { kind: 'fault' } {
  const reason = address < Address.stack ? 'through a null pointer' : `outside the memory (0 to ${Address.keyboard})`;
  return fault('bad-address', `${access} address ${(address << 16) >> 16}, ${reason}`);
}

/** The functions of the Jack OS that may point anywhere. In others, a pointer below the stack is taken to be null. */
export const UNGUARDED_FUNCTIONS: readonly (string | undefined)[] = ['Memory.peek', 'Memory.poke'];

/**
 * Whether a read through a null pointer is a fault, as a write always is. Programs for the stock machine do make such
 * reads, so only a program that uses the exit port, as compiled C does, is checked.
 */
export function guardsReads(namedPorts: ReadonlySet<number>): boolean {
  return namedPorts.has(Port.exit);
}

export function isPort(address: number): boolean {
  return address >= Port.output && address <= Port.fault;
}
