import type { Code, ExceptionHandler, LineNumber, LocalVariable } from '../class-file/model.ts';
import type { Instruction } from './instruction.ts';
import type { Mnemonic } from './opcodes.ts';

/** A place in the code that may be named before it is known. */
export type Label = number & { readonly brand: 'label' };

/** Collects a method's code, and resolves its labels at the end. */
export class CodeBuilder {
  private readonly instructions: Instruction[] = [];
  private readonly places: number[] = [];
  private readonly handlers: ExceptionHandler[] = [];
  private readonly lines: LineNumber[] = [];
  private readonly variables: LocalVariable[] = [];

  /** The index that the next instruction will have. */
  get length(): number {
    return this.instructions.length;
  }

  newLabel(): Label {
    return (this.places.push(-1) - 1) as Label;
  }

  /** Puts a label, by default a new one, before the next instruction. */
  place(label: Label = this.newLabel()): Label {
    this.places[label] = this.instructions.length;
    return label;
  }

  /** Appends an instruction exactly as given. Its targets are labels. */
  add(instruction: Instruction): void {
    this.instructions.push(instruction);
  }

  branch(mnemonic: Mnemonic, target: Label): void {
    this.add({ form: 'branch', mnemonic, target });
  }

  /** Sends exceptions of a class, or all of them, from `start` up to `end` to `handler`. */
  catch(start: Label, end: Label, handler: Label, catchType?: string): void {
    this.handlers.push({ start, end, handler, catchType });
  }

  /** Gives the source line of the instructions that follow. */
  line(line: number): void {
    if (this.lines.at(-1)?.start === this.length) this.lines.pop();
    if (this.lines.at(-1)?.line !== line) this.lines.push({ start: this.length, line });
  }

  variable(slot: number, name: string, descriptor: string, start: Label, end: Label): void {
    this.variables.push({ slot, name, descriptor, start, end });
  }

  finish(maxLocals: number, maxStack = 0): Code {
    const indexOf = (label: number): number => {
      if (this.places[label] < 0) throw new TypeError(`label ${label} was used but never placed`);
      return this.places[label];
    };
    const resolve = (each: Instruction): Instruction => {
      if (each.form === 'branch') return { form: 'branch', mnemonic: each.mnemonic, target: indexOf(each.target) };
      if (each.form !== 'switch') return each;
      return { ...each, targets: each.targets.map(indexOf), otherwise: indexOf(each.otherwise) };
    };
    const span = <Span extends { start: number; end: number }>(each: Span): Span => ({
      ...each,
      start: indexOf(each.start),
      end: indexOf(each.end),
    });
    return {
      maxLocals,
      maxStack,
      instructions: this.instructions.map(resolve),
      handlers: this.handlers.map((each) => ({ ...span(each), handler: indexOf(each.handler) })),
      lines: this.lines.filter(({ start }) => start < this.length),
      variables: this.variables.map(span),
      frames: [],
    };
  }
}
