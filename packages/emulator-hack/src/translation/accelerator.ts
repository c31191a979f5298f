import { Cell, Offset, PAGES, State } from '../state.ts';
import { type BlockWriter, Region } from './region.ts';

/** How often an instruction must have been interpreted to be worth translating. */
const HOT = 3;
/** How many steps are interpreted before the first translation, and how that number grows after each one. */
const FIRST_THRESHOLD = 30_000;
const THRESHOLD_GROWTH = 1.3;
const MOST_FUEL = 1 << 30;
/** Below the limit that engines put on a `br_table`. */
const MOST_BLOCKS = 50_000;

/** Watches the interpreter, and translates the code that it keeps executing. */
export class Accelerator {
  /** Moves into a WebAssembly memory at the first translation. */
  state = new State();
  private readonly heat: Uint8Array;
  /** The addresses that control has jumped to. */
  private readonly leaders: Uint8Array;
  private memory: WebAssembly.Memory | undefined;
  /** For each address, one more than the index of the block that starts there, or 0. */
  private entries: Uint16Array;
  private translated: ((fuel: number) => number) | undefined;
  private hasNewHotCode = false;
  private threshold = FIRST_THRESHOLD;
  private interpreted = 0;
  private expected: number | undefined;

  /** Translated code never includes an address whose mark is set. */
  constructor(
    private readonly writer: BlockWriter,
    private readonly marks: Uint8Array,
  ) {
    this.heat = new Uint8Array(marks.length);
    this.leaders = new Uint8Array(marks.length);
    this.entries = new Uint16Array(marks.length);
  }

  /**
   * Runs translated code if there is any here, and gives the steps that it took. If none, the interpreter takes one.
   */
  run(budget: number): number {
    const address = this.state.registers[Cell.ProgramCounter];
    if (this.entries[address] && this.translated) {
      const fuel = Math.min(budget, MOST_FUEL);
      const steps = fuel - this.translated(fuel);
      this.expected = undefined;
      if (steps > 0) return steps;
    }
    if (address !== this.expected && !this.leaders[address]) {
      this.leaders[address] = 1;
      this.hasNewHotCode ||= this.heat[address] === HOT;
    }
    if (this.heat[address] < HOT && ++this.heat[address] === HOT) this.hasNewHotCode = true;
    this.expected = this.writer.successor(address);
    if (++this.interpreted > this.threshold && this.hasNewHotCode) this.translate();
    return 0;
  }

  /** Forgets the translation, because the code or the marks have changed. */
  discard(): void {
    this.translated = undefined;
    this.hasNewHotCode = true;
    this.interpreted = 0;
  }

  private translate(): void {
    this.hasNewHotCode = false;
    this.interpreted = 0;
    this.threshold *= THRESHOLD_GROWTH;
    if (!this.memory && !this.moveToWasmMemory()) return;
    const blocks = this.findBlocks();
    this.entries.fill(0);
    blocks.forEach(([start], index) => {
      this.entries[start] = index + 1;
    });
    const module = new WebAssembly.Module(new Region(blocks, this.writer).encode());
    this.translated = new WebAssembly.Instance(module, { hack: { memory: this.memory as WebAssembly.Memory } }).exports
      .run as (fuel: number) => number;
  }

  /** Under a limit on address space the engine cannot reserve a memory. The interpreter then runs the whole program. */
  private moveToWasmMemory(): boolean {
    try {
      this.memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
    } catch {
      this.threshold = Number.POSITIVE_INFINITY;
      return false;
    }
    this.state = new State(this.memory.buffer).copyFrom(this.state);
    this.entries = new Uint16Array(this.memory.buffer, Offset.Blocks, this.marks.length);
    return true;
  }

  private findBlocks(): number[][] {
    const blocks: number[][] = [];
    let expected: number | undefined;
    this.heat.forEach((heat, address) => {
      if (heat < HOT || this.marks[address] || !this.writer.accepts(address)) return;
      if (address === expected && !this.leaders[address]) blocks[blocks.length - 1].push(address);
      else blocks.push([address]);
      expected = this.writer.successor(address);
    });
    return blocks.slice(0, MOST_BLOCKS);
  }
}
