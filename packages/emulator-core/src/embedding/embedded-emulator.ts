import {
  type Address,
  type AddressRange,
  type Argument,
  CallError,
  type CallOptions,
  type GuestValue,
  type Machine,
  type MemoryAccess,
  type Signature,
  type Stop,
  type SystemCall,
  typeOfArgument,
  type Unhook,
} from '@callframe/machine';
import { Emulator } from '../emulator.ts';
import { Access } from '../memory/address-space.ts';
import { GuestFault, hexadecimal } from '../memory/guest-fault.ts';
import { mappingsEnd, offsetOf, roundDownToPage, roundUpToPage, stackTop } from '../memory/layout.ts';
import { clearMark } from '../processor/backtrace.ts';
import type { RegisterAccess } from '../processor/processor.ts';
import type { Operation } from '../tree/operation.ts';
import { CallLayout } from './convention.ts';
import { Hooks } from './hooks.ts';

/** A machine with flat memory, which can also run code that is not a program. */
export interface ProcessorMachine extends Machine {
  readMemory(address: Address, count: number): Uint8Array | undefined;
  /** Maps the pages that cover some bytes, which it copies in, or a count of zeros. `access` has any of the letters `rwx`. */
  map(address: Address, content: ArrayLike<number> | number, access?: string): void;
  /** Runs from `start`, and stops with `breakpoint` on reaching `end`. It works even after an exit or a fault. */
  runBetween(start: Address, end: Address, budget?: number): Stop;
}

/**
 * The return address of calls from the host. No code can lie there, so reaching it means that the function has
 * returned.
 */
const returnAddress = stackTop;

/** The most instructions that the loader, the C library and constructors may take before `main`. */
const longestStart = 1e9;

/** An `Emulator` that a JavaScript program can write to, call and hook. */
export class EmbeddedEmulator extends Emulator implements ProcessorMachine {
  private readonly hooks = new Hooks(this.cpu, this.engine);

  protected get machine(): Machine {
    return this;
  }

  addressOf(name: string): number {
    const symbol = this.names.named(name);
    if (!symbol) throw new RangeError(`the program has no function or variable named '${name}'`);
    return symbol.address;
  }

  map(address: Address, content: ArrayLike<number> | number, access = 'rwx'): void {
    const { memory } = this.cpu;
    const size = typeof content === 'number' ? content : content.length;
    const [start, end] = [roundDownToPage(Number(address)), roundUpToPage(Number(address) + size)];
    if (!(start >= 0 && size >= 0 && end <= mappingsEnd))
      throw new RangeError(`only addresses below ${hexadecimal(mappingsEnd)} can be mapped`);
    if (!/^[rwx-]*$/.test(access)) throw new RangeError(`'${access}' is not made of the letters r, w and x`);
    const bits = [...'rwx'].reduce((sum, letter, place) => sum | (access.includes(letter) ? 1 << place : 0), 0);
    if (!memory.protect(start, end - start, Access.Read))
      throw new RangeError('the mapping would pass the memory limit');
    if (typeof content !== 'number') this.writeMemory(address, content);
    memory.protect(start, end - start, bits);
  }

  writeMemory(address: Address, units: ArrayLike<number>): void {
    const { memory } = this.cpu;
    const start = Number(address);
    if (!memory.reveal(start, units.length))
      throw new RangeError(`cannot write to unmapped address ${hexadecimal(address)}`);
    this.engine.codeChanging(start, units.length);
    memory.bytes.set(units, offsetOf(start));
  }

  register(name: string): bigint {
    return this.named(name).get();
  }

  setRegister(name: string, value: number | bigint): void {
    this.named(name).set(BigInt(value));
  }

  runBetween(start: Address, end: Address, budget?: number): Stop {
    this.cpu.programCounter = Number(start);
    this.ending = undefined;
    return this.runUntil(Number(end), budget, true);
  }

  call(target: string | Address, values: readonly Argument[] = [], options: CallOptions = {}): GuestValue | undefined {
    const { cpu } = this;
    const { result = 'i32', convention, budget } = options;
    const parameters = values.map(
      (value, index) => options.parameters?.[index] ?? typeOfArgument(value, cpu.wordSize === 8 ? 'i64' : 'i32'),
    );
    const layout = new CallLayout(cpu, parameters, result, convention);
    this.reachMain();
    const address = this.resolve(target);
    const { thread } = this.system;
    const { programCounter, stackPointer } = cpu;
    const [registers, ending] = [cpu.saveRegisters(), this.ending];
    const wasPaused = this.engine.isPaused;
    this.callDepth++;
    try {
      // Strings and arrays are copied below the caller's stack, and the arguments go below those.
      let top = stackPointer - cpu.architecture.calls.redZone;
      const copies = values.map((value) => {
        const bytes = bytesOf(value);
        if (!bytes) return undefined;
        top = Math.floor((top - bytes.length) / 16) * 16;
        cpu.memory.span(top, bytes.length, true).set(bytes);
        return { bytes, address: top };
      });
      layout.enter(
        values.map((value, index) => copies[index]?.address ?? value),
        top,
        returnAddress,
      );
      clearMark(cpu);
      cpu.programCounter = address;
      this.ending = undefined;
      this.expectArrival(
        typeof target === 'string' ? target : hexadecimal(target),
        this.runUntil(returnAddress, budget, false),
      );
      for (const copy of copies) copy?.bytes.set(cpu.memory.span(copy.address, copy.bytes.length, false));
      return layout.returned();
    } catch (thrown) {
      throw thrown instanceof GuestFault
        ? new CallError(`cannot pass the arguments or the result: ${thrown.message}`)
        : thrown;
    } finally {
      this.callDepth--;
      this.system.thread = thread;
      cpu.restoreRegisters(registers);
      cpu.programCounter = programCounter;
      this.ending = ending;
      this.engine.isPaused = wasPaused;
    }
  }

  hookInstructions(hook: (address: number) => void, range?: AddressRange): Unhook {
    return this.hooks.addInstructionHook(hook, range);
  }

  hookMemory(hook: (access: MemoryAccess) => void, range: AddressRange): Unhook {
    return this.hooks.addMemoryHook(hook, range);
  }

  hookCall(target: string | Address, hook: (...values: never[]) => unknown, signature: Signature = {}): Unhook {
    const start = this.resolve(target);
    const layout = new CallLayout(
      this.cpu,
      signature.parameters ?? [],
      signature.result ?? 'i32',
      signature.convention,
    );
    const size = this.symbols.find(({ address }) => address === start)?.size ?? 0;
    return this.hooks.addCallHook({
      extent: { start, end: start + size },
      hook: () => {
        const answer = hook(...(layout.arguments() as never[]));
        if (answer !== undefined) layout.return(answer);
        return answer !== undefined;
      },
    });
  }

  hookSystemCalls(hook: (call: SystemCall) => number | bigint | undefined): Unhook {
    return this.hooks.addSystemCallHook(hook);
  }

  pause(): void {
    if (this.isRunning) this.engine.isPaused = true;
  }

  override restore(...snapshot: Parameters<Machine['restore']>): void {
    super.restore(...snapshot);
    this.hooks.forget();
  }

  protected override systemCall(operation: Operation): void {
    const { cpu, system } = this;
    const answer = this.hooks.answer(() => system.describeCall(operation));
    if (answer === undefined) {
      super.systemCall(operation);
    } else {
      system.answerCall(operation, BigInt(answer));
      if (cpu.programCounter === operation.address) cpu.programCounter = operation.next;
    }
  }

  private named(name: string): RegisterAccess {
    const access = this.cpu.findRegister(name);
    if (!access) throw new RangeError(`the machine has no register named '${name}'`);
    return access;
  }

  private resolve(target: string | Address): number {
    if (typeof target !== 'string') return Number(target);
    // A library's functions are known only once the loader has run.
    if (!this.names.named(target)) this.reachMain();
    const address = this.addressOf(target);
    return this.names.named(target)?.isIndirect ? Number(this.call(address, [], { result: 'pointer' })) : address;
  }

  /** Runs a program that has not started up to its `main`. */
  private reachMain(): void {
    const main = this.names.named('main');
    if (this.cpu.steps === 0 && main && !this.isRunning)
      this.expectArrival('the start of the program', this.runUntil(main.address, longestStart, false));
  }

  /** Runs to an address, where it gives `breakpoint`. It stops at other breakpoints and pauses only if it `heedsOthers`. */
  private runUntil(address: number, budget: number = Infinity, heedsOthers: boolean): Stop {
    const { cpu, engine } = this;
    const [lastStep, others] = [cpu.steps + budget, engine.breakpoints];
    engine.setBreakpoints(new Set([...others, address]));
    try {
      while (cpu.programCounter !== address) {
        const stop = this.run(lastStep - cpu.steps);
        const isThere = cpu.programCounter === address && stop.kind === 'budget';
        if (!isThere && (stop.kind !== 'breakpoint' || heedsOthers)) return stop;
      }
      return { kind: 'breakpoint' };
    } finally {
      engine.setBreakpoints(others);
    }
  }

  private expectArrival(what: string, stop: Stop): void {
    if (stop.kind === 'fault') throw new CallError(`${what} faulted: ${stop.fault.message}`, stop.fault);
    if (stop.kind === 'exit') throw new CallError(`${what} ended the program with status ${stop.status}`);
    if (stop.kind !== 'breakpoint')
      throw new CallError(`${what} ${stop.kind === 'budget' ? 'ran out of budget' : 'waits for input'}`);
  }
}

/**
 * The bytes of an argument that is passed by a pointer. For an array they are a view, so that they can be written back.
 */
function bytesOf(value: Argument): Uint8Array | undefined {
  if (typeof value === 'string') return new TextEncoder().encode(`${value}\0`);
  return ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : undefined;
}
