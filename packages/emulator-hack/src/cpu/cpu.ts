import { Address, disassemble, InstructionBit, ROM_SIZE } from '@callframe/isa-hack';
import type { CodeSymbol, DataSymbol, Instruction, MemoryAccess, Register } from '@callframe/machine';
import {
  badAddress,
  type Devices,
  fault,
  guardsReads,
  type Interruption,
  isPort,
  UNGUARDED_FUNCTIONS,
} from '../devices.ts';
import { type Processor, pointerRegisters, register } from '../processor.ts';
import { Cell, type State } from '../state.ts';

/** What a jump does to the record of active calls. */
export enum JumpRole {
  Plain,
  Call,
  /** A jump to a computed address, which counts as a return if that address is the innermost return address. */
  Computed,
}

const { compute, readsMemory, zeroX, invertX, zeroY, invertY, add, invertResult } = InstructionBit;
const { writesA, writesD, writesMemory, jumpIfNegative, jumpIfZero, jumpIfPositive } = InstructionBit;
const ALWAYS = jumpIfNegative | jumpIfZero | jumpIfPositive;
const KEYBOARD = Address.keyboard;
const COPY_A_TO_D = 0xec10;
const PLAIN_JUMP = 0xea87;
/** The symbol of the start-up code that Callframe's backend writes. */
export const COMPILED_START = '__start';

/** The Hack CPU, as the hardware behaves: the address of M and the target of a jump are the old value of A. */
export class Cpu implements Processor {
  readonly addressLimit = ROM_SIZE;
  readonly rom = new Uint16Array(ROM_SIZE);
  readonly roles = new Uint8Array(ROM_SIZE);
  /** For each instruction, the lowest address that it may reach as M. */
  readonly lowest = new Uint16Array(ROM_SIZE);
  readonly dataSymbols: readonly DataSymbol[] = [];
  readonly ports = new Set<number>();
  readonly haltLoops: number[] = [];
  readonly end: number;

  /** With `fenced`, a jump past the program's end is a fault. */
  constructor(
    words: Uint16Array,
    readonly symbols: readonly CodeSymbol[],
    readonly fenced: boolean,
  ) {
    this.rom.set(words);
    this.end = words.length;
    /** Numbers that were loaded into D since the last jump. A call is a jump that passes its own return address. */
    let passed: number[] = [];
    words.forEach((word, address) => {
      if (!(word & compute)) return;
      const previous = address > 0 ? words[address - 1] : compute;
      if (isPort(previous) && word & (readsMemory | writesMemory)) this.ports.add(previous);
      if (word === COPY_A_TO_D) passed.push(previous);
      if (word === PLAIN_JUMP && previous === address - 1) this.haltLoops.push(previous);
      if ((word & ALWAYS) !== ALWAYS) return;
      if (passed.includes(address + 1)) this.roles[address] = JumpRole.Call;
      else if (previous & compute && previous & writesA) this.roles[address] = JumpRole.Computed;
      passed = [];
    });
    if (symbols.some(({ name }) => name === COMPILED_START)) this.guardPointers(words);
  }

  /** Compiled code names each word below the stack by a constant, so a computed address there is a null pointer. */
  private guardPointers(words: Uint16Array): void {
    const guarded = writesMemory | (guardsReads(this.ports) ? readsMemory : 0);
    let isComputed = false;
    words.forEach((word, address) => {
      if (isComputed && word & compute && word & guarded) this.lowest[address] = Address.stack;
      isComputed = Boolean(word & compute && (isComputed || word & writesA));
    });
    for (const { name, address, size } of this.symbols) {
      if (UNGUARDED_FUNCTIONS.includes(name)) this.lowest.fill(0, address, address + size);
    }
  }

  step(state: State, devices: Devices): Interruption | undefined {
    const { ram, registers } = state;
    const counter = registers[Cell.ProgramCounter];
    const word = this.rom[counter];
    let next = (counter + 1) & (ROM_SIZE - 1);
    if (!(word & compute)) {
      registers[Cell.A] = word;
      registers[Cell.ProgramCounter] = next;
      return undefined;
    }
    const address = registers[Cell.A] & 0xffff;
    if (address < this.lowest[counter]) return badAddress(word & writesMemory ? 'write to' : 'read from', address);
    let operand: number | Interruption = registers[Cell.A];
    if (word & readsMemory) operand = address < KEYBOARD ? ram[address] : devices.read(address, ram);
    if (typeof operand !== 'number') return operand;
    const result = arithmetic(word, registers[Cell.D], operand);
    const jumps = word & (result < 0 ? jumpIfNegative : result === 0 ? jumpIfZero : jumpIfPositive);
    if (jumps && address > this.end && this.fenced) {
      return fault('bad-address', `jump to address ${registers[Cell.A]}, outside the program`);
    }
    if (word & writesMemory) {
      if (address < KEYBOARD) ram[address] = result;
      else {
        const interruption = devices.write(address, result);
        if (interruption) return interruption;
      }
    }
    if (word & writesA) registers[Cell.A] = result;
    if (word & writesD) registers[Cell.D] = result;
    if (jumps) {
      const role = this.roles[counter];
      if (role === JumpRole.Call) state.pushCall(counter + 1);
      else if (role === JumpRole.Computed && address === state.returnAddress(0)) state.popCall();
      next = address & (ROM_SIZE - 1);
    }
    registers[Cell.ProgramCounter] = next;
    return undefined;
  }

  accesses({ registers }: State): MemoryAccess[] {
    const word = this.rom[registers[Cell.ProgramCounter]];
    const kinds = (['read', 'write'] as const).filter(
      (kind) => word & compute && word & (kind === 'read' ? readsMemory : writesMemory),
    );
    return kinds.map((kind) => ({ kind, address: registers[Cell.A] & 0xffff, size: 1 }));
  }

  describe(address: number): Instruction | undefined {
    if (!(address >= 0 && address < this.end)) return undefined;
    const effect = (['other', 'call', 'return'] as const)[this.roles[address]];
    return { text: disassemble(this.rom[address]), size: 1, effect, reads: [], writes: [] };
  }

  pastLabels(address: number): number {
    return address;
  }

  registers(state: State): Register[] {
    const [counter, a, d] = state.registers;
    return [register('PC', counter), register('A', a), register('D', d), ...pointerRegisters(state)];
  }
}

function arithmetic(word: number, d: number, operand: number): number {
  const x = (word & zeroX ? 0 : d) ^ (word & invertX ? -1 : 0);
  const y = (word & zeroY ? 0 : operand) ^ (word & invertY ? -1 : 0);
  const result = (word & add ? x + y : x & y) ^ (word & invertResult ? -1 : 0);
  return (result << 16) >> 16;
}
