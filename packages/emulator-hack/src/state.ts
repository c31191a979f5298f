/** The return addresses of the latest calls are kept in a ring of this many. */
export const CALL_RING_SIZE = 16384;

/** Byte offsets into the one buffer that the interpreter and the translated code share. */
export enum Offset {
  Ram = 0,
  Calls = 0x10000,
  Registers = 0x20000,
  /** The translator's table of blocks by code address. */
  Blocks = 0x20100,
}

/** The size of that buffer in WebAssembly's pages. */
export const PAGES = 5;

/** Indices into `State.registers`. The VM uses neither A nor D. */
export enum Cell {
  ProgramCounter,
  A,
  D,
  /** How many calls are active. */
  Depth,
  Count,
}

/** Everything that a program can change. */
export class State {
  readonly ram: Int16Array;
  /** The emulator's own record of return addresses, which gives backtraces whatever the frames look like. */
  readonly calls: Int32Array;
  readonly registers: Int32Array;

  constructor(readonly buffer: ArrayBuffer = new ArrayBuffer(Offset.Blocks)) {
    this.ram = new Int16Array(buffer, Offset.Ram, 0x8000);
    this.calls = new Int32Array(buffer, Offset.Calls, CALL_RING_SIZE);
    this.registers = new Int32Array(buffer, Offset.Registers, Cell.Count);
  }

  pushCall(returnAddress: number): void {
    this.calls[++this.registers[Cell.Depth] & (CALL_RING_SIZE - 1)] = returnAddress;
  }

  /** The return address of the call that is `outward` calls from the innermost. */
  returnAddress(outward: number): number {
    return this.calls[(this.registers[Cell.Depth] - outward) & (CALL_RING_SIZE - 1)];
  }

  popCall(): void {
    if (this.registers[Cell.Depth] > 0) this.registers[Cell.Depth]--;
  }

  copyFrom(other: State): this {
    this.ram.set(other.ram);
    this.calls.set(other.calls);
    this.registers.set(other.registers);
    return this;
  }
}
