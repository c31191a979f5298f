import type { Kind } from './translation.ts';

/** The names in a function that is being written. Nothing of the guest's but numbers becomes JavaScript text. */
export class Source {
  /** Those that hold the method's slots. */
  readonly variables = new Set<string>();
  /** Those that hold the operands of an inlined method. */
  readonly temporaries = new Set<string>();
  private readonly constants = new Map<unknown, string>();

  variable(kind: NonNullable<Kind>, slot: number, isTemporary = false): string {
    const name = isTemporary ? `${kind}_${slot}` : kind + slot;
    (isTemporary ? this.temporaries : this.variables).add(name);
    return name;
  }

  /** An expression for any value. */
  constant(value: unknown): string {
    if (typeof value === 'number' || value === null) return Object.is(value, -0) ? '-0' : `${value}`;
    const name = this.constants.get(value) ?? `k${this.constants.size}`;
    this.constants.set(value, name);
    return name;
  }

  /** Runs statements that see the constants and some more names. */
  evaluate(statements: string, names: Readonly<Record<string, unknown>>): unknown {
    const all = [...this.constants.values(), ...Object.keys(names)].join(', ');
    return new Function('values', `'use strict'; const [${all}] = values; ${statements}`)([
      ...this.constants.keys(),
      ...Object.values(names),
    ]);
  }
}

/**
 * An expression that tells the JavaScript engine the type of a value from outside, for a variable of this name. A real
 * may be an `ExactNaN`. That case is a call, because an engine leaves a call that has never run out of its fast code.
 */
export function coerced(variable: string, expression: string): string {
  if (variable[0] === 'i') return `${expression} | 0`;
  return variable[0] === 'd' ? `(typeof (spare = ${expression}) === 'number' ? +spare : Object(spare))` : expression;
}
