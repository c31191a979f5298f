import type { Kind } from './translation.ts';

/**
 * The variables and constants of a JavaScript function that is being written. Only numbers from the guest ever become
 * source text; its other values are passed in as constants.
 */
export class Source {
  /** The variables that hold the method's slots. */
  readonly variables = new Set<string>();
  /** The variables that hold the operands of an inlined method. */
  readonly temporaries = new Set<string>();
  private readonly constants = new Map<unknown, string>();

  variable(kind: NonNullable<Kind>, slot: number, isTemporary = false): string {
    const name = isTemporary ? `${kind}_${slot}` : kind + slot;
    (isTemporary ? this.temporaries : this.variables).add(name);
    return name;
  }

  /** Adds a value of any kind to the constants, and gives the expression that names it. */
  constant(value: unknown): string {
    if (typeof value === 'number' || value === null) return Object.is(value, -0) ? '-0' : `${value}`;
    const name = this.constants.get(value) ?? `k${this.constants.size}`;
    this.constants.set(value, name);
    return name;
  }

  /** Runs statements, which can use the constants and the given `names`. */
  evaluate(statements: string, names: Readonly<Record<string, unknown>>): unknown {
    const all = [...this.constants.values(), ...Object.keys(names)].join(', ');
    return new Function('values', `'use strict'; const [${all}] = values; ${statements}`)([
      ...this.constants.keys(),
      ...Object.values(names),
    ]);
  }
}

/**
 * Wraps an expression so that the JavaScript engine knows its type, which the variable's name gives. A float or double
 * may also be an `ExactNaN` object. A call handles that case, because engines keep calls that have never run out of
 * their optimised code.
 */
export function coerced(variable: string, expression: string): string {
  if (variable[0] === 'i') return `${expression} | 0`;
  return variable[0] === 'd' ? `(typeof (spare = ${expression}) === 'number' ? +spare : Object(spare))` : expression;
}
