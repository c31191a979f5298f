import { coerced, type Source } from './source.ts';
import { type Kind, kindsOf } from './translation.ts';

/** A method's operand stack while one instruction is written: its entries are JavaScript variables. */
export class OperandStack {
  /** `first` is the slot of the deepest entry. */
  constructor(
    private readonly source: Source,
    private readonly kinds: Kind[],
    private readonly first: number,
    private readonly isTemporary: boolean,
  ) {}

  /** Gives the variables, deepest first, with `0` for a slot that holds nothing. */
  pop(count: number): string[] {
    const base = this.kinds.length - count;
    return this.kinds.splice(base).map((kind, index) => this.nameOf(kind, base + index));
  }

  /** Statements that push a slot for each expression. They may read the variables that they replace. */
  push(kinds: readonly Kind[], expressions: readonly string[]): string {
    const moves = kinds.flatMap((kind, index) => {
      const name = this.nameOf(kind, this.kinds.push(kind) - 1);
      return kind && name !== expressions[index] ? [[name, expressions[index]]] : [];
    });
    if (moves.length < 2) return moves.map(([name, value]) => `${name} = ${value};`).join('');
    const reads = moves.map(([, value], index) => `t${index} = ${value}`);
    return `{ const ${reads.join(', ')}; ${moves.map(([name], index) => `${name} = t${index};`).join(' ')} }`;
  }

  /** The same for a value of a descriptor, from outside the function. */
  receive(type: string, expressions: readonly string[]): string {
    const kinds = kindsOf(type);
    if (kinds.length === 0) return `${expressions[0]};`;
    return this.push(
      kinds,
      kinds.map((kind, index) => coerced(kind ?? '', expressions[index])),
    );
  }

  private nameOf(kind: Kind, depth: number): string {
    return kind ? this.source.variable(kind, this.first + depth, this.isTemporary) : '0';
  }
}
