import type { SourceRange } from '@callframe/ir/diagnostics';
import { contains, type Expression, sameValue, type Variable } from '../trees/expressions.ts';
import { fieldsOf, isLabel, type Line } from './listing.ts';

const REGISTER_NAMES = ['SP', 'LCL', 'ARG', 'THIS', 'THAT'];

/** The A-instruction for the address of a variable. */
export function addressInstruction(address: number): string {
  return `@${REGISTER_NAMES[address] ?? (address < 16 ? `R${address}` : address)}`;
}

/** Collects the lines of a function, and remembers what they leave in the two registers. */
export class Emitter {
  readonly lines: Line[] = [];
  range: SourceRange | undefined;
  /** Present while register A is known to hold `base + offset`. */
  inA: { readonly base: Variable; readonly offset: number } | undefined;
  /** Constants and variables that equal D. */
  private inD: Expression[] = [];
  private comments: string[] = [];

  /** Appends instructions and labels, separated by spaces, as in `@SP A=M-1 (done)`. */
  emit(code: string): void {
    for (const text of code.split(' ')) {
      const destination = fieldsOf(text)?.destination;
      if (destination === undefined || destination.includes('A')) this.inA = undefined;
      if (isLabel(text) || destination?.includes('D')) this.inD = [];
      this.lines.push({ text, range: this.range, comments: this.comments.length > 0 ? this.comments : undefined });
      if (this.comments.length > 0) this.comments = [];
    }
  }

  comment(text: string): void {
    this.comments.push(text);
  }

  holds(expression: Expression): boolean {
    return this.inD.some((held) => sameValue(held, expression));
  }

  get constantInD(): number | undefined {
    return this.inD.find((held) => held.kind === 'constant')?.value;
  }

  remember(expression: Expression): void {
    if (expression.kind === 'constant' || expression.kind === 'variable') this.inD.push(expression);
  }

  /** Forgets all that depends on a variable, which has changed. */
  forget(variable: Variable): void {
    const isIt = (node: Expression): boolean => sameValue(node, variable);
    this.inD = this.inD.filter((held) => !contains(held, isIt));
    if (this.inA && isIt(this.inA.base)) this.inA = undefined;
  }

  /** Forgets every variable, after a store through a pointer. A pointer in VM code may reach any of them. */
  forgetVariables(): void {
    this.inD = this.inD.filter(({ kind }) => kind === 'constant');
  }
}
