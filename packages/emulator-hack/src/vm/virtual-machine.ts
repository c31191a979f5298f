import { Address, BOOTSTRAP_FUNCTION, printVmCommand, type VmCommand, type VmRoutine } from '@callframe/isa-hack';
import type {
  ActiveFrame,
  CallObserver,
  CodeSymbol,
  DataSymbol,
  Instruction as Description,
  MemoryAccess,
  Register,
  StackFrame,
} from '@callframe/machine';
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
import { decode, type Instruction, Operation } from './decode.ts';

const { sp: SP, lcl: LCL, arg: ARG, this: THIS, that: THAT, stack: STACK, heap: HEAP, keyboard: KEYBOARD } = Address;
/** The return address, LCL, ARG, THIS and THAT. */
export const FRAME_SIZE = 5;

/** How many words an instruction takes from the stack, and how many it leaves there. */
export function stackEffect({ operation, operand, extra }: Instruction): readonly [taken: number, left: number] {
  if (operation === Operation.Function) return [0, operand];
  if (operation === Operation.Call) return [extra, extra + FRAME_SIZE];
  return EFFECTS[operation] ?? NO_EFFECT;
}

const NO_EFFECT = [0, 0] as const;
const EFFECTS: Partial<Record<Operation, readonly [number, number]>> = {
  [Operation.PushConstant]: [0, 1],
  [Operation.PushFixed]: [0, 1],
  [Operation.PushBased]: [0, 1],
  [Operation.PopFixed]: [1, 0],
  [Operation.PopBased]: [1, 0],
  [Operation.IfGoto]: [1, 0],
  [Operation.Return]: [1, 0],
  [Operation.Negate]: [1, 1],
  [Operation.Not]: [1, 1],
  [Operation.Add]: [2, 1],
  [Operation.Subtract]: [2, 1],
  [Operation.And]: [2, 1],
  [Operation.Or]: [2, 1],
  [Operation.Equal]: [2, 1],
  [Operation.Greater]: [2, 1],
  [Operation.Less]: [2, 1],
};

/** The Hack VM. Its stack and frames are in RAM, where translated code would have them. */
export class VirtualMachine implements Processor {
  readonly code: readonly Instruction[];
  readonly addressLimit: number;
  readonly end: number;
  readonly symbols: CodeSymbol[] = [];
  /** The statics, named as the book's translator does: `Main.0`. */
  readonly dataSymbols: readonly DataSymbol[];
  readonly ports = new Set<number>();
  readonly haltLoops: number[] = [];
  private readonly commands: readonly VmCommand[];

  constructor(routines: readonly VmRoutine[]) {
    this.code = decode(routines);
    this.commands = routines.flatMap(({ commands }) => commands);
    this.addressLimit = this.code.length;
    this.end = this.code.length - 1;
    const statics = routines.flatMap(({ className, staticBase, commands }) =>
      commands.flatMap((each) =>
        'segment' in each && each.segment === 'static'
          ? [[`${className}.${each.index}`, staticBase + each.index] as const]
          : [],
      ),
    );
    this.dataSymbols = [...new Map(statics)].map(([name, address]) => ({ name, address, size: 1 }));
    let address = 0;
    for (const { name, className, commands } of routines) {
      // Commands outside a function go by the name of their file.
      if (commands.length > 0) this.symbols.push({ name: name ?? className, address, size: commands.length });
      address += commands.length;
    }
    this.code.forEach(({ operation, operand, next }, here) => {
      if (operation === Operation.Goto && operand === here) this.haltLoops.push(here);
      const becomesPointer = this.code[next].operation === Operation.PopFixed && this.code[next].operand === THAT;
      if (operation === Operation.PushConstant && isPort(operand) && becomesPointer) this.ports.add(operand);
    });
  }

  /** Starts at `Sys.init`, or else at the first command. With `framed`, `Sys.init` is called, as a bootstrap does. */
  boot({ ram, registers }: State, framed: boolean): void {
    const entry = this.symbols.find(({ name }) => name === BOOTSTRAP_FUNCTION);
    registers[Cell.ProgramCounter] = this.pastLabels(entry?.address ?? 0);
    ram[SP] = STACK;
    if (!framed || !(entry || this.code[0].operation === Operation.Function)) return;
    ram[STACK] = this.end;
    ram[ARG] = STACK;
    ram.fill(STACK + FRAME_SIZE, SP, LCL + 1);
  }

  private functionAt(counter: number): string | undefined {
    return this.symbols.findLast(({ address }) => address <= counter)?.name;
  }

  pastLabels(address: number): number {
    const isLabel = (at: number): boolean => this.code[at]?.operation === Operation.Label;
    // Labels take no step. But as in the official emulator, a jump to the first of two labels spends one on the second.
    return isLabel(address) && !isLabel(address - 1) ? this.code[address].next : address;
  }

  step(state: State, devices: Devices): Interruption | undefined {
    const { ram, registers } = state;
    const counter = registers[Cell.ProgramCounter];
    const instruction = this.code[counter];
    const { operation, operand, extra } = instruction;
    const effect = stackEffect(instruction);
    const top = ram[SP] - effect[0];
    let sp = top + effect[1];
    let { next } = instruction;
    if (top < STACK) return fault('bad-address', 'stack underflow');
    if (sp > HEAP) return fault('stack-overflow', 'stack overflow');
    if (operation === Operation.IfGoto ? ram[top] !== 0 : operation === Operation.Goto) next = operand;
    if (this.code[next].operation === Operation.Function && operation !== Operation.Return) {
      const entered = operation === Operation.Call;
      if (!entered) return fault('bad-instruction', "the code runs on into the next function: a 'return' is missing");
    }
    switch (operation) {
      case Operation.PushConstant:
        ram[top] = operand;
        break;
      case Operation.PushFixed:
        ram[top] = ram[operand];
        break;
      case Operation.PopFixed:
        ram[operand] = ram[top];
        break;
      case Operation.PushBased:
      case Operation.PopBased: {
        const address = (ram[extra] + operand) & 0xffff;
        // The official emulator lets `that` write to RAM[0], and then overwrites the word with the stack pointer.
        const isHarmless = operation === Operation.PushBased || (extra === THAT && address === SP);
        const isGuarded = !isHarmless || guardsReads(this.ports);
        if (address < STACK && extra >= THIS && isGuarded && !UNGUARDED_FUNCTIONS.includes(this.functionAt(counter))) {
          return badAddress(operation === Operation.PushBased ? 'read from' : 'write to', address);
        }
        if (operation === Operation.PushBased) {
          const value = address < KEYBOARD ? ram[address] : devices.read(address, ram);
          if (typeof value !== 'number') return value;
          ram[top] = value;
        } else if (address < KEYBOARD) ram[address] = ram[top];
        else {
          const interruption = devices.write(address, ram[top]);
          if (interruption) return interruption;
        }
        break;
      }
      case Operation.Function:
        ram.fill(0, top, sp);
        break;
      case Operation.Call:
        ram[sp - FRAME_SIZE] = counter + 1;
        ram.copyWithin(sp - FRAME_SIZE + 1, LCL, THAT + 1);
        ram[ARG] = top;
        ram[LCL] = sp;
        state.pushCall(counter + 1);
        next = operand;
        break;
      case Operation.Return: {
        const frame = ram[LCL] - FRAME_SIZE;
        if (frame < STACK || ram[ARG] < STACK) return fault('bad-address', 'return with no frame to return from');
        const target = ram[frame] & 0xffff;
        if (target > this.end) return fault('bad-address', `return to address ${target}, outside the program`);
        ram[ram[ARG]] = ram[top];
        sp = ram[ARG] + 1;
        ram.copyWithin(LCL, frame + 1, frame + FRAME_SIZE);
        state.popCall();
        next = this.pastLabels(target);
        break;
      }
      case Operation.Invalid:
        return fault('bad-address', instruction.problem ?? '');
      default:
        if (effect[1] > 0) ram[top] = calculate(operation, ram[top], ram[top + 1]);
    }
    ram[SP] = sp;
    registers[Cell.ProgramCounter] = next;
    return undefined;
  }

  describe(address: number): Description | undefined {
    const command = this.commands[address];
    if (!command) return undefined;
    const { kind } = command;
    const effect = kind === 'call' || kind === 'return' ? kind : kind === 'push' || kind === 'pop' ? 'copy' : 'other';
    const pops = kind === 'pop' || kind === 'return';
    return { text: printVmCommand(command), size: 1, effect, reads: [], writes: [], pops, isLabel: kind === 'label' };
  }

  accesses({ ram, registers }: State): MemoryAccess[] {
    const instruction = this.code[registers[Cell.ProgramCounter]];
    const { operation, operand, extra } = instruction;
    const access = (kind: MemoryAccess['kind'], address: number, size = 1): MemoryAccess[] =>
      size > 0 ? [{ kind, address, size }] : [];
    const [taken, left] = stackEffect(instruction);
    const onStack = [...access('read', ram[SP] - taken, taken), ...access('write', ram[SP] - taken, left)];
    switch (operation) {
      case Operation.Call:
        return access('write', ram[SP], FRAME_SIZE);
      case Operation.Return:
        return [...onStack, ...access('read', ram[LCL] - FRAME_SIZE, FRAME_SIZE), ...access('write', ram[ARG])];
      case Operation.PushFixed:
      case Operation.PopFixed:
        return [...onStack, ...access(left > 0 ? 'read' : 'write', operand)];
      case Operation.PushBased:
      case Operation.PopBased:
        return [...onStack, ...access(left > 0 ? 'read' : 'write', (ram[extra] + operand) & 0xffff)];
      default:
        return onStack;
    }
  }

  /** Reports what the next instruction will take from the stack, and what it will read or write through a pointer. */
  announceAccesses({ ram, registers }: State, observer: Pick<CallObserver, 'accessed'>): void {
    const instruction = this.code[registers[Cell.ProgramCounter]];
    const { operation, operand, extra } = instruction;
    const [taken] = stackEffect(instruction);
    if (taken > 0) observer.accessed?.(ram[SP] - taken, taken, 'pop');
    if (operation === Operation.PushBased || operation === Operation.PopBased)
      observer.accessed?.((ram[extra] + operand) & 0xffff, 1, operation === Operation.PushBased ? 'read' : 'write');
  }

  /** Follows the saved pointers out from the innermost frame. */
  locateFrames({ ram }: State, calls: readonly StackFrame[]): ActiveFrame[] {
    let pointers = { LCL: ram[LCL], ARG: ram[ARG], THIS: ram[THIS] };
    return calls.map((call) => {
      const returnSlot = pointers.LCL - FRAME_SIZE;
      if (!this.hasFrame(call)) return { ...call, entryPointer: STACK };
      if (!(returnSlot >= STACK)) return call;
      const frame = { ...call, returnSlot, pointers };
      pointers = { LCL: ram[returnSlot + LCL], ARG: ram[returnSlot + ARG], THIS: ram[returnSlot + THIS] };
      return frame;
    });
  }

  /** Code outside any function has the whole stack for its operands. */
  private hasFrame({ address, offset }: StackFrame): boolean {
    return this.code[offset === undefined ? 0 : address - offset].operation === Operation.Function;
  }

  registers(state: State): Register[] {
    return [register('PC', state.registers[Cell.ProgramCounter]), ...pointerRegisters(state)];
  }
}

function calculate(operation: Operation, x: number, y: number): number {
  switch (operation) {
    case Operation.Add:
      return x + y;
    case Operation.Subtract:
      return x - y;
    case Operation.And:
      return x & y;
    case Operation.Or:
      return x | y;
    case Operation.Equal:
      return x === y ? -1 : 0;
    case Operation.Greater:
      return x > y ? -1 : 0;
    case Operation.Less:
      return x < y ? -1 : 0;
    case Operation.Negate:
      return -x;
    default:
      return ~x;
  }
}
