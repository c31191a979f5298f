// Passing scalar arguments and results as a guest's C compiler does.
import type { Argument, GuestValue, ValueType } from '@callframe/machine';
import { clearMark } from '../processor/backtrace.ts';
import type { FunctionConvention, Processor } from '../processor/processor.ts';

/** Where an argument lies: in a register, or at an offset among the stack arguments. */
type Location = { readonly in: 'register' | 'vector' | 'stack'; readonly at: number };

const scratch = new DataView(new ArrayBuffer(8));

function sizeOf(type: ValueType, { wordSize }: Processor): number {
  return type === 'pointer' || type === 'string' ? wordSize : Number(type.slice(1)) / 8;
}

function isFloat(type: ValueType): boolean {
  return type === 'f32' || type === 'f64';
}

/** The bits of a number. An integer is extended to 64 bits, as its type says. */
function bitsOf(value: unknown, type: ValueType, cpu: Processor): bigint {
  if (typeof value === 'string' || (typeof value === 'object' && value !== null))
    throw new RangeError(`expected a number for ${type}`);
  if (!isFloat(type))
    return BigInt[type[0] === 'i' ? 'asIntN' : 'asUintN'](sizeOf(type, cpu) * 8, BigInt((value ?? 0) as number));
  scratch[type === 'f32' ? 'setFloat32' : 'setFloat64'](0, Number(value), true);
  return BigInt.asUintN(sizeOf(type, cpu) * 8, scratch.getBigUint64(0, true));
}

function valueIn(bits: bigint, type: ValueType, cpu: Processor): GuestValue {
  scratch.setBigUint64(0, bits, true);
  if (isFloat(type)) return scratch[type === 'f32' ? 'getFloat32' : 'getFloat64'](0, true);
  const integer = BigInt[type[0] === 'i' ? 'asIntN' : 'asUintN'](sizeOf(type, cpu) * 8, bits);
  if (type !== 'string') return type.endsWith('64') ? integer : Number(integer);
  const start = Number(integer);
  if (start === 0) return null;
  let length = 0;
  while (cpu.load(start + length, 1) !== 0n) length++;
  return new TextDecoder().decode(cpu.memory.span(start, length, false));
}

/** One function's parameters and result, laid out by a convention. */
export class CallLayout {
  private readonly convention: FunctionConvention;
  private readonly locations: readonly Location[];
  private readonly stackSize: number;
  /** The room that a pushed return address takes, between the stack pointer and the stack arguments. */
  private readonly returnSize: number;

  constructor(
    private readonly cpu: Processor,
    private readonly parameters: readonly ValueType[],
    private readonly result: ValueType | 'void',
    name: string | undefined,
  ) {
    const { conventions, linkRegister, wordSize } = cpu.architecture;
    this.convention = conventions[name ?? Object.keys(conventions)[0]];
    if (!this.convention)
      throw new RangeError(`no convention is named '${name}': there are ${Object.keys(conventions).join(', ')}`);
    const { integerRegisters, floatRegisters, isPositional, shadowSpace = 0 } = this.convention;
    let [integers, floats, offset] = [0, 0, shadowSpace];
    this.locations = parameters.map((type, position): Location => {
      if (!/^([iu](8|16|32|64)|f32|f64|pointer|string)$/.test(type)) throw new RangeError(`no type is named '${type}'`);
      const size = sizeOf(type, cpu);
      const at = isFloat(type)
        ? floatRegisters[isPositional ? position : floats++]
        : integerRegisters[isPositional ? position : integers++];
      if (at !== undefined && (isFloat(type) || size <= wordSize))
        return { in: isFloat(type) ? 'vector' : 'register', at };
      // An integer that is wider than a register goes on the stack, and uses up the registers that it would have taken.
      if (!isFloat(type) && size > wordSize) integers++;
      offset += Math.max(size, wordSize);
      return { in: 'stack', at: offset - Math.max(size, wordSize) };
    });
    this.stackSize = offset;
    this.returnSize = linkRegister === undefined ? wordSize : 0;
  }

  /** Sets up the registers, and the stack below `top`, as a call would. Pointers must already be numbers. */
  enter(values: readonly Argument[], top: number, returnAddress: number): void {
    const { cpu, convention, parameters, locations } = this;
    const { stackPointer, linkRegister, wordSize } = cpu.architecture;
    const base = Math.floor((top - this.stackSize) / 16) * 16;
    for (const [index, { in: kind, at }] of locations.entries()) {
      const bits = bitsOf(values[index], parameters[index], cpu);
      if (kind === 'stack') cpu.store(base + at, Math.max(sizeOf(parameters[index], cpu), wordSize), bits);
      else cpu[kind === 'vector' ? 'setVector' : 'setRegister'](at, bits);
      // A variadic callee looks for a float in the integer register of its position.
      if (kind === 'vector' && convention.isPositional) cpu.setRegister(convention.integerRegisters[index], bits);
    }
    if (convention.vectorCountRegister !== undefined)
      cpu.setRegister(
        convention.vectorCountRegister,
        BigInt(locations.filter((location) => location.in === 'vector').length),
      );
    if (linkRegister === undefined) cpu.store(base - wordSize, wordSize, BigInt(returnAddress));
    else cpu.setRegister(linkRegister, BigInt(returnAddress));
    cpu.setRegister(stackPointer, BigInt(base - this.returnSize));
  }

  /** The arguments, at the function's first instruction. */
  arguments(): GuestValue[] {
    const { cpu, parameters } = this;
    return this.locations.map(({ in: kind, at }, index) => {
      const address = cpu.stackPointer + this.returnSize + at;
      const bits = kind === 'stack' ? cpu.load(address, sizeOf(parameters[index], cpu)) : cpu[kind](at);
      return valueIn(BigInt.asUintN(64, bits), parameters[index], cpu);
    });
  }

  /** The result, just after the function has returned. */
  returned(): GuestValue | undefined {
    const { cpu, result } = this;
    if (result === 'void') return undefined;
    if (isFloat(result)) return valueIn(cpu.floatResult(sizeOf(result, cpu)), result, cpu);
    const [low, high] = this.convention.resultRegisters.map((number) => cpu.register(number));
    return valueIn(sizeOf(result, cpu) > cpu.wordSize ? (high << 32n) | low : low, result, cpu);
  }

  /** Returns a value from the function's first instruction, as if the function had run. */
  return(value: unknown): void {
    const { cpu, result, convention } = this;
    const { stackPointer, linkRegister, wordSize } = cpu.architecture;
    if (result !== 'void') {
      const [bits, size] = [bitsOf(value, result, cpu), sizeOf(result, cpu)];
      if (isFloat(result)) cpu.setFloatResult(bits, size);
      else cpu.setRegister(convention.resultRegisters[0], bits);
      if (!isFloat(result) && size > wordSize) cpu.setRegister(convention.resultRegisters[1], bits >> 32n);
    }
    cpu.programCounter = Number(
      linkRegister === undefined ? cpu.load(cpu.stackPointer, wordSize) : cpu.register(linkRegister),
    );
    clearMark(cpu);
    cpu.setRegister(
      stackPointer,
      BigInt(cpu.stackPointer + this.returnSize + (convention.calleePops ? this.stackSize : 0)),
    );
  }
}
