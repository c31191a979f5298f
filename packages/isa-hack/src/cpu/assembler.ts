import { Address, ROM_SIZE } from '../memory-map.ts';
import { type HackSource, quote, SourceLines } from '../source-lines.ts';
import { COMPUTE_PREFIX, encodeComputation, encodeDestination, encodeJump } from './instructions.ts';

/** An assembled program. */
export interface Assembly {
  readonly words: Uint16Array;
  /** The ROM address of each label. */
  readonly labels: ReadonlyMap<string, number>;
  /** The RAM address given to each variable. */
  readonly variables: ReadonlyMap<string, number>;
  /** The source line of each word, from 1. */
  readonly lines: readonly number[];
}

const SYMBOL = /^[\p{L}_.$:][^@()=;]*$/u;
const LARGEST_CONSTANT = 32767;

function predefinedSymbols(): Map<string, number> {
  const { sp, lcl, arg, that, screen, keyboard } = Address;
  const named = { SP: sp, LCL: lcl, ARG: arg, THIS: Address.this, THAT: that, SCREEN: screen, KBD: keyboard };
  const registers = Array.from({ length: 16 }, (_, index): [string, number] => [`R${index}`, index]);
  return new Map([...Object.entries(named), ...registers]);
}

/** Assembles Hack assembly language, in any spelling that an official tool accepts. Throws a `CompileError`. */
export function assemble(source: HackSource): Assembly {
  return new Assembler(new SourceLines(source)).run();
}

class Assembler {
  private readonly predefined = predefinedSymbols();
  private readonly labels = new Map<string, number>();
  private readonly variables = new Map<string, number>();
  private readonly encodings = new Map<string, number>();

  constructor(private readonly source: SourceLines) {}

  run(): Assembly {
    const statements = this.source.lines.map((line) => line.replace(/\s+/g, ''));
    const instructions: number[] = [];
    statements.forEach((text, index) => {
      if (text.startsWith('(')) this.defineLabel(text, instructions.length, index);
      else if (text) instructions.push(index);
    });
    if (instructions.length > ROM_SIZE) {
      const message = `the program has ${instructions.length} instructions, but the ROM holds ${ROM_SIZE}`;
      this.report('rom-overflow', message, instructions[ROM_SIZE]);
      this.source.finish();
    }
    const words = Uint16Array.from(instructions, (index) => {
      const text = statements[index];
      return text.startsWith('@')
        ? this.addressInstruction(text.slice(1), index)
        : this.computeInstruction(text, index);
    });
    this.source.finish();
    return { words, labels: this.labels, variables: this.variables, lines: instructions.map((index) => index + 1) };
  }

  private defineLabel(text: string, address: number, index: number): void {
    const name = text.slice(1, -1);
    if (!text.endsWith(')')) this.report('syntax', "expected ')' at the end of the label", index);
    else if (!SYMBOL.test(name)) this.report('syntax', `${quote(name)} is not a valid name for a label`, index);
    else if (this.predefined.has(name)) this.report('redefinition', `${quote(name)} is a predefined symbol`, index);
    else if (this.labels.has(name)) this.report('redefinition', `label ${quote(name)} is already defined`, index);
    else this.labels.set(name, address);
  }

  private addressInstruction(operand: string, index: number): number {
    const value = /^-?\d+$/.test(operand) ? Number(operand) : this.symbolValue(operand, index);
    if (value >= 0 && value <= LARGEST_CONSTANT) return value;
    return this.report('out-of-range', `'@' takes a value from 0 to ${LARGEST_CONSTANT}, not ${quote(operand)}`, index);
  }

  private symbolValue(name: string, index: number): number {
    const known = this.predefined.get(name) ?? this.labels.get(name) ?? this.variables.get(name);
    if (known !== undefined) return known;
    if (!SYMBOL.test(name)) return this.report('syntax', "expected a number or a symbol after '@'", index);
    const address = Address.statics + this.variables.size;
    if (address === Address.screen) this.report('ram-overflow', 'the variables do not fit below the screen', index);
    this.variables.set(name, address);
    return address;
  }

  private computeInstruction(text: string, index: number): number {
    const known = this.encodings.get(text);
    if (known !== undefined) return known;
    const [, destination, computation, jump] = /^(?:([^=;]*)=)?([^;]*)(?:;(.*))?$/s.exec(text) ?? [];
    const destinationBits = destination === undefined ? 0 : encodeDestination(destination);
    const computationBits = encodeComputation(computation);
    const jumpBits = jump ? encodeJump(jump) : 0;
    if (destinationBits === undefined) {
      return this.report('syntax', `${quote(destination)} is not a destination: use A, D, M or several of them`, index);
    }
    if (computationBits === undefined)
      return this.report('syntax', `the ALU cannot compute ${quote(computation)}`, index);
    if (jumpBits === undefined) {
      return this.report('syntax', `${quote(jump)} is not a jump: use JGT, JEQ, JGE, JLT, JNE, JLE or JMP`, index);
    }
    const word = COMPUTE_PREFIX | computationBits | destinationBits | jumpBits;
    this.encodings.set(text, word);
    return word;
  }

  /** Reports an error, and gives a word to stand in for the faulty instruction. */
  private report(code: string, message: string, index: number): number {
    this.source.report(code, message, this.source.range(index));
    return 0;
  }
}
