/** GNU C's `asm`. The IR has no operand that is both read and written, and takes one in memory as its address. */

import { isVector, Type } from '@callframe/ir';
import type * as syntax from '../parse/syntax.ts';
import { describe } from '../types/describe.ts';
import { isAggregate, unqualified } from '../types/types.ts';
import { isModifiable } from './assignments.ts';
import type { Checker } from './checker.ts';
import { linkConstant } from './constants.ts';
import { decay } from './conversions.ts';
import { expression } from './expressions.ts';
import { addressOf, dereference, isLvalue, shared } from './nodes.ts';
import { takeAddress } from './operators.ts';
import { type Assembly, Entity, type Expression } from './tree.ts';

/** The same limit as gcc's. */
const MOST_OPERANDS = 30;

export function assembly(checker: Checker, written: syntax.Assembly): Assembly {
  const { position, clobbers } = written;
  if (!written.isExtended)
    return {
      kind: 'assembly',
      position,
      template: written.template.replaceAll('%', '%%'),
      outputs: [],
      inputs: [],
      clobbers,
    };
  const all = [...written.outputs, ...written.inputs];
  if (all.length > MOST_OPERANDS)
    checker.error(position, 'invalid-assembly', `'asm' can have at most ${MOST_OPERANDS} operands`);
  const outputs: Assembly['outputs'][number][] = [];
  const inputs: Assembly['inputs'][number][] = [];
  const ties: Assembly['inputs'][number][] = [];
  /** For each written operand: its index among the outputs, or the complement of its index among the inputs. */
  const places: number[] = [];

  for (const operand of written.outputs) {
    const target = expression(checker, operand.value);
    const letters = lettersOf(checker, operand).replace(/[=+]/g, '');
    if (!/[=+]/.test(operand.constraint))
      checker.error(operand.position, 'invalid-assembly', "an output's constraint must begin with '=' or '+'");
    if (target.kind === 'entity') target.entity.mayBeWritten = true;
    if (isInMemory(letters, target))
      places.push(-inputs.push({ constraint: 'm', value: takeAddress(checker, operand.position, target) }));
    else {
      const isValid = isModifiable(checker, operand.position, target) && fitsRegister(checker, target);
      const once = isValid && operand.constraint.includes('+') ? evaluatedOnce(checker, target) : target;
      places.push(outputs.push({ constraint: `=${pinned(letters, target)}`, target: once }) - 1);
      if (operand.constraint.includes('+')) ties.push({ constraint: String(outputs.length - 1), value: once });
    }
  }
  const indexOf = (reference: string): number =>
    /^\d/.test(reference) ? Number(reference) : all.findIndex(({ name }) => `[${name}]` === reference);
  for (const operand of written.inputs) {
    const value = expression(checker, operand.value);
    const letters = lettersOf(checker, operand).replace('%', '');
    if (/[=+&]/.test(letters))
      checker.error(operand.position, 'invalid-assembly', "an input's constraint cannot have '=', '+' or '&'");
    const isTied = /^(\d+|\[\w+\])$/.test(letters);
    if (isTied && !(indexOf(letters) < written.outputs.length && places[indexOf(letters)] >= 0)) {
      checker.error(
        operand.position,
        'invalid-assembly',
        `the constraint '${letters}' does not name an output in a register`,
      );
    }
    places.push(
      -inputs.push(
        isTied
          ? { constraint: String(places[indexOf(letters)]), value: decay(checker, value) }
          : input(checker, letters, value),
      ),
    );
  }

  const template = written.template.replace(
    /%(%|[a-zA-Z]?)(\d+|\[\w+\])?/g,
    (whole, modifier: string, reference?: string) => {
      if (modifier === '%' || reference === undefined) return whole;
      const place = places[indexOf(reference)];
      if (place === undefined) checker.error(position, 'invalid-assembly', `this 'asm' has no operand ${whole}`);
      return `%${modifier}${place < 0 ? outputs.length + ~place : place}`;
    },
  );
  const checked: Assembly = { kind: 'assembly', position, template, outputs, inputs: [...inputs, ...ties], clobbers };
  return written.isVolatile || checker.function?.hasStrictFloats
    ? checked
    : { ...checked, isPure: onlyComputes(checked) };
}

/**
 * gcc takes any `asm` with an output to be pure unless it says `volatile`, which programs often forget. Here that holds
 * only of one instruction whose operands are all named by the constraints, and are registers or constants.
 */
function onlyComputes({ template, outputs, inputs, clobbers }: Assembly): boolean {
  return (
    outputs.length === 1 &&
    inputs.length > 0 &&
    clobbers.every((name) => name === 'cc') &&
    /^(%v)?\w+[ \t]+%[a-z]?\d+(, *%[a-z]?\d+)+$/.test(template) &&
    [...outputs, ...inputs].every(({ constraint }) => /^(=?&?([rqvx]|Yz|@cc\w+)|[in\d])$/.test(constraint))
  );
}

/** An operand's constraint, with `m` for the processor's own letter for memory. */
function lettersOf({ types }: Checker, { constraint }: { readonly constraint: string }): string {
  return types.layout.c.rules?.includes('memory-constraint-q') ? constraint.replaceAll('Q', 'm') : constraint;
}

/**
 * Whether an operand is passed in memory. Where the constraint allows a register too, memory is chosen for a struct,
 * and for a float if only general registers are allowed.
 */
function isInMemory(letters: string, operand: Expression): boolean {
  const { type } = operand;
  const fitsNone =
    isAggregate(type) || ((type.kind === 'float' || isVector(type.ir)) && /^[&,moV<>gr]*$/.test(letters));
  return /^[^@]*[moVgX<>]/.test(letters) && (/^[&,moV<>]*$/.test(letters) || fitsNone);
}

function fitsRegister(checker: Checker, { type, position }: Expression): boolean {
  if (type.ir !== Type.Void) return true;
  if (type.kind !== 'invalid')
    checker.error(position, 'unsupported', `${describe(type)} is not supported as an operand in a register`);
  return false;
}

/** The constraint for an operand. A variable declared with `asm("register")` must be in that register. */
function pinned(letters: string, operand: Expression): string {
  const register = operand.kind === 'entity' && !operand.entity.isStatic && operand.entity.assemblyName;
  return register ? `${letters.includes('&') ? '&' : ''}{${register.replace('%', '')}}` : letters;
}

function evaluatedOnce(checker: Checker, target: Expression): Expression {
  const { position, type } = target;
  if (target.kind === 'member') return { ...target, base: evaluatedOnce(checker, target.base) };
  return target.kind === 'entity'
    ? target
    : dereference(position, type, shared(addressOf(position, checker.types.pointerTo(type), target)));
}

function input(checker: Checker, letters: string, operand: Expression): Assembly['inputs'][number] {
  const { position } = operand;
  if (isInMemory(letters, operand))
    return { constraint: 'm', value: takeAddress(checker, position, isLvalue(operand) ? operand : temporary(operand)) };
  const value = decay(checker, operand);
  if (fitsRegister(checker, value) && /^[insIJKLMNOeZ]+$/.test(letters) && !linkConstant(value)) {
    checker.error(position, 'not-constant', `the constraint '${letters}' needs a constant`);
  }
  return { constraint: pinned(letters, operand), value };
}

function temporary(value: Expression): Expression {
  const { position } = value;
  const type = unqualified(value.type);
  const initializer = { parts: [{ offset: 0, type, bitField: undefined, value }], isOutOfOrder: false };
  return {
    kind: 'compound-literal',
    position,
    type,
    entity: new Entity(undefined, type, position, false),
    initializer,
  };
}
