import { Address, ROM_SIZE } from '@callframe/isa-hack';
import type { Computer } from '../computer.ts';
import { Cpu } from '../cpu/cpu.ts';
import { Cell } from '../state.ts';
import { scriptError, type Token } from './parser.ts';

/** Something that a script can show, and perhaps set. */
export interface ScriptVariable {
  get(): number | string;
  set?(value: number): void;
}

const POINTERS = ['sp', 'local', 'argument', 'this', 'that'];
const CPU_REGISTERS = new Map([
  ['PC', Cell.ProgramCounter],
  ['A', Cell.A],
  ['D', Cell.D],
]);
const RADIXES: Readonly<Record<string, number>> = { B: 2, D: 10, X: 16 };

/** A number such as `-1`, `%X7FFF` or `%B101`, as a signed word. */
export function parseValue(token: Token): number {
  const [, prefix = 'D', digits] = /^(?:%([BDX]))?(-?[\da-fA-F]+)$/.exec(token.text) ?? [];
  const radix = RADIXES[prefix];
  const valid = digits && [...digits.replace('-', '')].every((digit) => Number.parseInt(digit, 16) < radix);
  const value = valid ? Number.parseInt(digits, radix) : Number.NaN;
  if (!(value >= -0x8000 && value <= 0xffff)) throw scriptError('expected a 16-bit number', token);
  return (value << 16) >> 16;
}

export function findVariable(computer: Computer, token: Token): ScriptVariable {
  const [, name, digits] = /^(\w+)(?:\[(\d+)\])?$/.exec(token.text) ?? [];
  const { ram, registers } = computer.state;
  const cell = (cells: Int16Array | Int32Array, index: number, mask = -1): ScriptVariable => ({
    get: (): number => cells[index],
    set: (value: number): void => {
      cells[index] = value & mask;
    },
  });
  const word = (address: number): ScriptVariable => {
    if (address < 0 || address > Address.keyboard) throw scriptError(`address ${address} is outside the memory`, token);
    return cell(ram, address);
  };
  const index = digits === undefined ? undefined : Number(digits);
  if (name === 'RAM' && index !== undefined) return word(index);
  const { processor } = computer;
  if (processor instanceof Cpu) {
    const register = CPU_REGISTERS.get(token.text);
    if (register !== undefined) return cell(registers, register, name === 'PC' ? ROM_SIZE - 1 : -1);
    if (token.text === 'time') return { get: (): number => computer.steps };
    if (name === 'ROM' && index !== undefined && index < ROM_SIZE) {
      return {
        get: (): number => (processor.rom[index] << 16) >> 16,
        set: (value: number): void => computer.patch(() => processor.rom.fill(value, index, index + 1)),
      };
    }
  } else {
    const pointer = POINTERS.indexOf(name);
    if (pointer >= 0 && index === undefined) return word(pointer);
    if (pointer > 0 && index !== undefined) return word(ram[pointer] + index);
    if (name === 'temp' && index !== undefined) return word(Address.temp + index);
    const [frame] = computer.backtrace();
    if (token.text === 'currentFunction') return { get: (): string => frame.function ?? '' };
    if (token.text === 'line') return { get: (): string => `${frame.function ?? ''}.${frame.offset ?? frame.address}` };
  }
  throw scriptError(`the ${processor instanceof Cpu ? 'CPU' : 'VM'} has no variable '${token.text}'`, token);
}
