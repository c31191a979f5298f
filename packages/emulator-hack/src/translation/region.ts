/*
 * All hot code becomes one WebAssembly function, `run(fuel)`, which gives back the fuel that it did not use:
 *
 *   block $leave
 *     loop $dispatch
 *       block … block
 *         br_table by `target`
 *       end  first block of code
 *       end  second block of code …
 *
 * A forward jump is a plain branch; backward and computed jumps go through the table. A block pays for all its steps
 * on entry. Whatever is unusual (a device, a fault, the end of the fuel) leaves *before* the instruction, gets the
 * unused steps back, and is left to the interpreter. So the count of steps is exact.
 */

import {
  encodeModule,
  FunctionBody,
  type InstructionName,
  instructions,
  type Label,
  ValueType,
} from '@callframe/isa-wasm';
import { CALL_RING_SIZE, Cell, Offset, PAGES } from '../state.ts';

/** Translates one kind of code. */
export interface BlockWriter {
  /** False for an instruction that only the interpreter can execute. */
  accepts(address: number): boolean;
  /** The instruction that must follow, or undefined after one that may jump. */
  successor(address: number): number | undefined;
  /** Declares locals and loads them. Gives the way to write blocks, and to store the locals again. */
  open(code: Region): { block(addresses: readonly number[]): void; close(): void };
}

const FUEL = 0;

export class Region {
  readonly body = new FunctionBody({ parameters: [ValueType.I32], results: [ValueType.I32] });
  /** How many of the current block's steps have been charged to the step budget (the fuel) but have not run yet. */
  unspent = 0;
  private readonly counter = this.local();
  private readonly target = this.local();
  private readonly depth = this.local();
  private readonly indices = new Map<number, number>();
  private readonly labels: Label[] = [];
  private readonly leave: Label;
  private readonly dispatch: Label;
  private current = 0;

  constructor(blocks: readonly (readonly number[])[], writer: BlockWriter) {
    const { body } = this;
    blocks.forEach(([start], index) => {
      this.indices.set(start, index);
    });
    const program = writer.open(this);
    this.loadRegister(Cell.Depth, this.depth);
    this.loadRegister(Cell.ProgramCounter, this.counter);
    this.lookUpTarget();
    this.leave = body.block();
    this.dispatch = body.loop();
    for (let index = blocks.length - 1; index >= 0; index--) this.labels[index] = body.block();
    this.get(this.target);
    body.branchTable([this.leave, ...this.labels], this.leave);
    blocks.forEach((addresses, index) => {
      body.end();
      this.current = index;
      this.unspent = addresses.length;
      this.get(FUEL).constant(addresses.length).emit('i32.sub').emit('local.tee', FUEL).constant(0).emit('i32.lt_s');
      this.leaveIf(addresses[0]);
      program.block(addresses);
    });
    body.end();
    body.end();
    program.close();
    this.storeRegister(Cell.Depth, this.depth);
    this.storeRegister(Cell.ProgramCounter, this.counter);
    this.get(FUEL);
  }

  encode(): Uint8Array<ArrayBuffer> {
    return encodeModule({
      imports: [{ module: 'hack', name: 'memory', kind: 'memory', limits: { minimum: PAGES } }],
      functions: [this.body],
      exports: [{ name: 'run', kind: 'function', index: 0 }],
    });
  }

  local(): number {
    return this.body.addLocal(ValueType.I32);
  }

  emit(name: InstructionName, immediate?: number): this {
    this.body.emit(instructions[name], immediate);
    return this;
  }

  constant(value: number): this {
    return this.emit('i32.const', value);
  }

  get(local: number): this {
    return this.emit('local.get', local);
  }

  set(local: number): this {
    return this.emit('local.set', local);
  }

  /** Turns the address of a word of RAM into that of its first byte. */
  toBytes(): this {
    return this.constant(1).emit('i32.shl');
  }

  /** Reads the word that is `offset` words from the byte address on the stack. */
  loadWord(offset = 0): this {
    return this.emit('i32.load16_s', Offset.Ram + 2 * offset);
  }

  storeWord(offset = 0): this {
    return this.emit('i32.store16', Offset.Ram + 2 * offset);
  }

  loadRegister(cell: Cell, local: number): void {
    this.constant(0)
      .emit('i32.load', Offset.Registers + 4 * cell)
      .set(local);
  }

  storeRegister(cell: Cell, local: number): void {
    this.constant(0)
      .get(local)
      .emit('i32.store', Offset.Registers + 4 * cell);
  }

  /** If the top of the stack is not zero, leaves the instruction at `address` to the interpreter. */
  leaveIf(address: number): void {
    this.body.if();
    this.get(FUEL).constant(this.unspent).emit('i32.add').set(FUEL);
    this.constant(address).set(this.counter);
    this.body.branch(this.leave);
    this.body.end();
  }

  /** Leaves unless the top of the stack is from `start` up to, but not including, `end`. */
  leaveUnlessWithin(start: number, end: number, address: number): void {
    if (start !== 0) this.constant(start).emit('i32.sub');
    this.constant(Math.max(0, end - start)).emit('i32.ge_u');
    this.leaveIf(address);
  }

  jump(address: number): void {
    const index = this.indices.get(address);
    if (index === undefined) this.constant(address).set(this.counter);
    else if (index <= this.current) this.constant(index + 1).set(this.target);
    this.body.branch(index === undefined ? this.leave : index <= this.current ? this.dispatch : this.labels[index]);
  }

  /** Jumps to the address that a local holds. */
  jumpComputed(address: number): void {
    this.get(address).set(this.counter);
    this.lookUpTarget();
    this.body.branch(this.dispatch);
  }

  private lookUpTarget(): void {
    this.get(this.counter).toBytes().emit('i32.load16_u', Offset.Blocks).set(this.target);
  }

  pushCall(returnAddress: number): void {
    this.get(this.depth).constant(1).emit('i32.add').set(this.depth);
    this.callEntry().constant(returnAddress).emit('i32.store', Offset.Calls);
  }

  /** Ends the innermost call; given a local, only if that holds its return address. */
  popCall(target?: number): void {
    this.get(this.depth).get(this.depth).constant(0).emit('i32.gt_s');
    if (target !== undefined)
      this.callEntry().emit('i32.load', Offset.Calls).get(target).emit('i32.eq').emit('i32.and');
    this.emit('i32.sub').set(this.depth);
  }

  private callEntry(): this {
    return this.get(this.depth)
      .constant(CALL_RING_SIZE - 1)
      .emit('i32.and')
      .constant(2)
      .emit('i32.shl');
  }
}
