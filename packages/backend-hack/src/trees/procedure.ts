import type { SourcePosition, Type } from '@callframe/ir';
import { type Call, type Expression, operandsOf, type Variable } from './expressions.ts';

export type Statement = { readonly position?: SourcePosition } & (
  | { readonly kind: 'assign'; readonly target: Variable; readonly value: Expression }
  /** The value is computed before the address. */
  | { readonly kind: 'store'; readonly address: Expression; readonly value: Expression }
  | { readonly kind: 'discard'; readonly value: Expression }
  /** With `sense` true it jumps if the value is non-zero, and otherwise if it is zero. */
  | { readonly kind: 'branch'; readonly value: Expression; readonly sense: boolean; readonly label: number }
  | { readonly kind: 'goto'; readonly label: number }
  | { readonly kind: 'label'; readonly label: number }
  /** With `tail`, the value is a call that needs nothing in this frame. */
  | { readonly kind: 'return'; readonly value?: Expression; readonly tail?: boolean }
);

/** A variable of the source program: words that are variables here too, or an object in memory. */
export interface SourceVariable {
  readonly name: string | undefined;
  readonly type: Type | undefined;
  readonly size: number;
  readonly place: { readonly words: readonly Variable[] } | { readonly address: Expression };
}

/** A function as a list of statements over words. */
export class Procedure {
  body: Statement[] = [];
  readonly parameters: Variable[];
  /** Its parameters and temporaries, and the words of its source variables. The rest are global. */
  readonly variables = new Set<Variable>();
  /** Variables that keep a place of their own in the frame, as the source program declared them. */
  readonly pinned = new Set<Variable>();
  readonly sourceVariables: SourceVariable[] = [];
  position: SourcePosition | undefined;
  private labels = 0;

  constructor(
    readonly name: string,
    parameterCount: number,
  ) {
    this.parameters = Array.from({ length: parameterCount }, () => this.newVariable());
  }

  /** The variable has no home until the allocator gives it one. */
  newVariable(): Variable {
    const variable: Variable = { kind: 'variable', home: { offset: Number.NaN } };
    this.variables.add(variable);
    return variable;
  }

  newLabel(): number {
    return this.labels++;
  }

  add(statement: Statement): void {
    this.body.push({ position: this.position, ...statement });
  }

  assign(target: Variable, value: Expression): Variable {
    this.add({ kind: 'assign', target, value });
    return target;
  }

  /** A new variable that holds a value. */
  hold(value: Expression): Variable {
    return this.assign(this.newVariable(), value);
  }

  store(address: Expression, value: Expression): void {
    this.add({ kind: 'store', address, value });
  }

  return(value?: Expression): void {
    this.add({ kind: 'return', value });
  }

  /** Writes `then` to run if the condition is non-zero. */
  if(condition: Expression, then: () => void): void {
    const label = this.newLabel();
    this.add({ kind: 'branch', value: condition, sense: false, label });
    then();
    this.add({ kind: 'label', label });
  }

  /** Writes `body` to run once, and again for as long as the condition is non-zero. */
  repeat(body: () => void, condition: Expression): void {
    const label = this.newLabel();
    this.add({ kind: 'label', label });
    body();
    this.add({ kind: 'branch', value: condition, sense: true, label });
  }

  /** Writes a loop that does nothing for ever. */
  hang(): void {
    const label = this.newLabel();
    this.add({ kind: 'label', label });
    this.add({ kind: 'goto', label });
  }

  /** Writes the body anew: `write` gets each old statement, with `position` set to its own. */
  rewrite(write: (statement: Statement) => void): void {
    for (const statement of this.body.splice(0)) {
      this.position = statement.position;
      write(statement);
    }
  }

  get callees(): Set<string> {
    return new Set(this.body.flatMap((statement) => callsIn(statement).map(({ callee }) => callee)));
  }
}

/** Every node of a statement's expressions. An assignment's target is not among them. */
export function nodesIn(statement: Statement): Expression[] {
  const nodes = 'value' in statement && statement.value ? [statement.value] : [];
  if (statement.kind === 'store') nodes.push(statement.address);
  for (const node of nodes) nodes.push(...operandsOf(node));
  return nodes;
}

export function callsIn(statement: Statement): Call[] {
  return nodesIn(statement).filter((node) => node.kind === 'call');
}

export function fallsThrough({ kind }: Statement): boolean {
  return kind !== 'goto' && kind !== 'return';
}
