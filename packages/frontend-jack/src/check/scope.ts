import type { Call, Class, Expression, Subroutine, Variable } from '../syntax/tree.ts';

/** The subroutine that a call resolves to. */
export interface Callee {
  readonly className: string;
  readonly fullName: string;
  /** The object that is passed first, if it is a call of a method. */
  readonly receiver: Expression | undefined;
}

/** The names that one subroutine sees. As in the official compiler, the later of two declarations counts. */
export class Scope {
  private readonly variables: ReadonlyMap<string, Variable>;

  constructor(
    readonly owner: Class,
    readonly subroutine: Subroutine,
  ) {
    const visible = owner.variables.filter(({ segment }) => segment !== 'this' || subroutine.kind !== 'function');
    const all = [...visible, ...subroutine.parameters, ...subroutine.locals];
    this.variables = new Map(all.map((variable) => [variable.name.text, variable]));
  }

  has(name: string): boolean {
    return this.variables.has(name);
  }

  variable(name: string): Variable {
    const variable = this.variables.get(name);
    if (!variable) throw new Error(`'${name}' was not checked`);
    return variable;
  }

  callee({ qualifier, name, range }: Call): Callee {
    const member = (className: string, receiver?: Expression): Callee => {
      return { className, fullName: `${className}.${name}`, receiver };
    };
    if (!qualifier) return member(this.owner.name.text, { kind: 'this', range });
    if (!this.has(qualifier.text)) return member(qualifier.text);
    const { type } = this.variable(qualifier.text);
    return member(type, { kind: 'variable', name: qualifier.text, range: qualifier.range });
  }
}
