import type { StackMapFrame } from '@callframe/isa-jvm';

/** What is known of a method's JavaScript function. */
export interface Translation {
  /** By instruction: the number of the block that starts there. */
  readonly routes: readonly (number | undefined)[];
  /** By instruction: the fuel to refund if the function stops there, which is the cost of the rest of the block. */
  readonly prepaid: readonly number[];
  readonly types: readonly (StackMapFrame | undefined)[];
  /** The function's variables, in the order in which it saves and restores them. */
  readonly variables: readonly string[];
}

/**
 * Each slot has a variable for each kind of value that it ever holds: `i` for an int or half a long, `d` for a float or
 * double, `a` for a reference. So no variable changes its type, and the JavaScript engine can keep it unboxed.
 */
export type Kind = 'i' | 'd' | 'a' | undefined;

/** The kinds of the slots that a value of this descriptor or slot type takes. */
export function kindsOf(type: string): Kind[] {
  if (type === 'J') return ['i', 'i'];
  if (type === 'D') return ['d', undefined];
  if (type === 'V') return [];
  return [type === 'F' ? 'd' : type.length === 1 && type !== 'A' ? 'i' : 'a'];
}

export function kindsOfSlots(types: readonly string[]): Kind[] {
  return types.map((type, slot) => {
    if (type === 'half') return types[slot - 1] === 'J' ? 'i' : undefined;
    return type === 'top' ? undefined : kindsOf(type)[0];
  });
}
