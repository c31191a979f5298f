// Decides where each argument and result travels, under a convention that is given as data.
import {
  ArgumentPlaces,
  type CallPlan,
  direct,
  inRegister,
  ON_STACK,
  type Part,
  type Passing,
  type Register,
} from '@callframe/codegen';
import {
  alignmentOf,
  type DataLayout,
  type DataType,
  isFloat,
  isScalar,
  isVector,
  type Parameter,
  type Signature,
  sizeOf,
  Type,
} from '@callframe/ir';
import { Bank, bankOf, bankOfType, scratchVector, X87_TOP } from '../code/registers.ts';
import type { Rules } from './convention.ts';
import { classifyEightbytes, type EightbyteClass, isOnlyPadding, stackedAlignmentOf } from './eightbytes.ts';

export function isRegisterSized(size: number): boolean {
  return size === 1 || size === 2 || size === 4 || size === 8;
}

function complexPartOf(type: DataType): DataType | undefined {
  return !isScalar(type) && type.kind === 'struct' && type.placement?.isComplex ? type.fields[0] : undefined;
}

/** gcc treats a struct that is all one float or vector as that, and counts a complex number of floats as one. */
function isOneFloat(layout: DataLayout, type: DataType): boolean {
  if (isScalar(type)) return isFloat(type) || isVector(type);
  if (type.kind === 'array') return type.length === 1 && isOneFloat(layout, type.element);
  if (type.kind !== 'struct' || type.placement?.isOpaque) return false;
  if (type.placement?.isComplex) return isOneFloat(layout, type.fields[0]);
  const fields = type.fields.filter((field) => sizeOf(layout, field) > 0);
  return fields.length === 1 && sizeOf(layout, fields[0]) === sizeOf(layout, type) && isOneFloat(layout, fields[0]);
}

function takesRegister(each: EightbyteClass): boolean {
  return each === 'integer' || each === 'float';
}

/** Gives each eightbyte the next register of its class. */
function spread(classes: EightbyteClass[], size: number, integers: Register[], floats: Register[]): Part[] {
  const parts: Part[] = [];
  for (const [index, each] of classes.entries()) {
    const register = takesRegister(each) ? (each === 'integer' ? integers : floats).shift() : undefined;
    const room = classes[index + 1] === 'vector-upper' ? size : 8;
    if (register !== undefined) parts.push(inRegister(register, Math.min(room, size - 8 * index), 8 * index));
  }
  return parts;
}

function describeEightbytes(classes: readonly EightbyteClass[]): string {
  if (classes.length === 0) return 'An empty aggregate takes no register and no room.';
  if (classes[1] === 'vector-upper') return 'An aggregate of one vector travels as that vector does.';
  return `An aggregate of up to 16 bytes travels in registers, eight bytes at a time: here ${classes.join(', then ')}.`;
}

class Planner extends ArgumentPlaces {
  private readonly word: number;
  /** The registers that are still free for vectors. */
  private readonly vectors: Register[];

  constructor(
    private readonly rules: Rules,
    private readonly layout: DataLayout,
    private readonly usesRegisters: boolean,
    private readonly hasAvx: boolean,
  ) {
    super(rules.integerRegisters, rules.floatRegisters, sizeOf(layout, Type.Ptr));
    this.word = sizeOf(layout, Type.Ptr);
    this.stackSize = rules.homeAreaSize;
    this.vectors = rules.vectorRegisters?.slice() ?? this.floats;
    if (!usesRegisters) this.integers.length = this.floats.length = this.vectors.length = 0;
  }

  result(type: DataType): Passing {
    const { rules, layout, word } = this;
    const { aggregates } = rules.convention;
    const size = sizeOf(layout, type);
    const [first, second] = rules.integerResults;
    if (isVector(type)) return this.vectorResult(size);
    if (isScalar(type) && !(type === Type.F80 && aggregates === 'by-size')) {
      if (isFloat(type) && (type === Type.F80 || rules.floatResults.length === 0)) {
        return direct([inRegister(X87_TOP, size)], 'This float comes back on top of the x87 stack.');
      }
      if (isFloat(type))
        return direct([inRegister(rules.floatResults[0], size)], 'A float comes back in a vector register.');
      if (size <= word)
        return direct([inRegister(first, size)], 'An integer or pointer comes back in the result register.');
      if (size > 2 * word || second === undefined) return this.hiddenResult('there are too few result registers');
      const halves = [inRegister(first, word), inRegister(second, word, word)];
      return direct(halves, 'An integer of two words comes back in two registers, low half first.');
    }
    const part = complexPartOf(type);
    if (part !== undefined && aggregates === 'stack' && size <= 2 * word) {
      const words =
        size <= word ? [inRegister(first, size)] : [inRegister(first, word), inRegister(second, word, word)];
      return direct(words, 'A complex number of up to two words comes back as an integer of its size does.');
    }
    if (part === Type.F80 && aggregates !== 'stack' && aggregates !== 'by-size') {
      const parts = [0, size / 2].map((offset) => inRegister(X87_TOP, size / 2, offset));
      return direct(
        parts,
        'A complex long double comes back on the x87 stack, its real part above its imaginary part.',
      );
    }
    if (aggregates === 'stack') return this.hiddenResult('it is an aggregate');
    if (word === 8 && isOnlyPadding(type))
      return direct([], 'An aggregate without named members has nothing to come back.');
    if (aggregates === 'by-size') {
      if (size === 0) return direct([], 'An empty aggregate takes no register and no room.');
      if (!isRegisterSized(size)) return this.hiddenResult('its size is not 1, 2, 4 or 8 bytes');
      return direct([inRegister(first, size)], 'An aggregate of 1, 2, 4 or 8 bytes comes back as an integer.');
    }
    const classes = classifyEightbytes(layout, type, this.hasAvx);
    if (typeof classes === 'string') return this.hiddenResult(classes);
    if (classes[0] === 'x87') {
      return direct([inRegister(X87_TOP, size)], 'An aggregate of one long double comes back on the x87 stack.');
    }
    const parts = spread(classes, size, [...rules.integerResults], [...rules.floatResults]);
    return parts.length < classes.filter(takesRegister).length
      ? this.hiddenResult('there are too few result registers')
      : direct(parts, describeEightbytes(classes));
  }

  /** The results after the first take the convention's other result registers, and then any that calls may change. */
  further(first: Passing, results: readonly Parameter[]): void {
    const { rules, layout, word } = this;
    const taken = [
      scratchVector(word),
      ...(first.indirect ? [rules.resultRegister] : first.parts.map(({ register }) => register)),
    ];
    const spare = [...new Set([...rules.integerResults, ...rules.floatResults, ...rules.clobbered])].filter(
      (each) => !taken.includes(each),
    );
    const described = results.map(({ type }) => ({
      size: sizeOf(layout, type),
      registerClass: bankOfType(type as Type),
    }));
    const { length } = this.integers;
    this.placeFurtherResults(
      described,
      [Bank.General, Bank.Vector].map((bank) => spare.filter((each) => bankOf(each) === bank)),
    );
    if (rules.convention.positional && this.integers.length < length) this.floats.shift();
  }

  argument(type: DataType, isVariadic: boolean): Passing {
    const { stackSize, alignment } = this;
    const passing = this.place(type, isVariadic);
    const isLeftOut = this.word === 8 && isOnlyPadding(type) && !passing.indirect && this.stackSize > stackSize;
    if (!isLeftOut) return passing;
    Object.assign(this, { stackSize, alignment });
    return direct([], 'An aggregate without named members takes no room on the stack.');
  }

  private place(type: DataType, isVariadic: boolean): Passing {
    const { layout, word } = this;
    const { aggregates, variadics } = this.rules.convention;
    const size = sizeOf(layout, type);
    if (isScalar(type) && isFloat(type) && type !== Type.F80)
      return this.float(size, isVariadic && variadics === 'mirror-floats');
    if (isVector(type) && aggregates !== 'by-size') return this.vector(size, isVariadic);
    if (isScalar(type) && size <= word) return this.integer(size, 'An integer or pointer');
    if (aggregates === 'by-size') {
      if (isRegisterSized(size))
        return this.integer(size, 'An aggregate of 1, 2, 4 or 8 bytes counts as an integer, and');
      return { ...this.integer(word, 'Its size is not 1, 2, 4 or 8 bytes, so the address of a copy'), indirect: true };
    }
    if (aggregates === 'stack') {
      const wasted = isOneFloat(layout, type) ? 0 : this.integers.splice(0, Math.ceil(size / word)).length;
      const what = isScalar(type) ? 'A scalar wider than a register' : 'An aggregate';
      return this.onStack(
        size,
        stackedAlignmentOf(layout, type, word),
        `${what} goes on the stack${wasted ? ', yet uses up the registers that it would fill' : ''}.`,
      );
    }
    const alignment = alignmentOf(layout, type);
    const classes = classifyEightbytes(layout, type, this.hasAvx && !isVariadic);
    if (typeof classes === 'string') return this.onStack(size, alignment, `It is copied to the stack, as ${classes}.`);
    if (classes[0] === 'x87') return this.onStack(size, alignment, 'A long double always goes on the stack.');
    const count = (wanted: EightbyteClass): number => classes.filter((each) => each === wanted).length;
    if (count('integer') > this.integers.length || count('float') > this.floats.length) {
      return this.onStack(size, alignment, 'Too few registers are left for all of it, so all of it goes on the stack.');
    }
    return direct(spread(classes, size, this.integers, this.floats), describeEightbytes(classes));
  }

  private vectorResult(size: number): Passing {
    const { vectorRegisters, floatResults, convention } = this.rules;
    const [register] = vectorRegisters ?? floatResults;
    if (register === undefined || (size > 16 && (!this.hasAvx || convention.aggregates === 'by-size')))
      return this.hiddenResult('no result register holds such a vector');
    return direct([inRegister(register, size)], 'A vector comes back in a vector register.');
  }

  private vector(size: number, isVariadic: boolean): Passing {
    if (size > 16 && (isVariadic || !this.hasAvx))
      return this.onStack(size, size, 'A vector of 256 bits goes on the stack if it is variadic, or there is no AVX.');
    const register = this.vectors.shift();
    if (register === undefined) return this.onStack(size, size, 'A vector goes on the stack, aligned to its size.');
    return direct([inRegister(register, size)], 'A vector takes the next free vector register.');
  }

  private hiddenResult(why: string): Passing {
    const reason = `The caller passes the result's address as a hidden first argument, as ${why}; the callee returns that address.`;
    return { parts: this.integer(this.word, '').parts, indirect: true, reason };
  }

  private integer(size: number, subject: string): Passing {
    const { positional, integerRegisters } = this.rules.convention;
    const register = this.integers.shift();
    if (register === undefined) {
      const lack = this.usesRegisters ? 'no integer register is left for it' : 'the function is variadic';
      const why = integerRegisters.length > 0 ? `, as ${lack}` : '';
      return this.onStack(size, this.word, `${subject} goes on the stack${why}.`);
    }
    if (positional) this.floats.shift();
    const which = positional ? 'the integer register of its position' : 'the next free integer register';
    return direct([inRegister(register, size)], `${subject} takes ${which}.`);
  }

  private float(size: number, isMirrored: boolean): Passing {
    const { positional, floatRegisters } = this.rules.convention;
    const register = this.floats.shift();
    if (register === undefined) {
      const why = floatRegisters.length > 0 ? ', as no vector register is left for it' : '';
      return this.onStack(size, this.word, `A float goes on the stack${why}.`);
    }
    const twin = positional ? this.integers.shift() : undefined;
    if (isMirrored && twin !== undefined) {
      return direct(
        [inRegister(register, size), inRegister(twin, size)],
        'A variadic float takes both registers of its position.',
      );
    }
    const which = positional ? 'the vector register of its position' : 'the next free vector register';
    return direct([inRegister(register, size)], `A float takes ${which}.`);
  }
}

export function planCall(rules: Rules, layout: DataLayout, signature: Signature, hasAvx: boolean): CallPlan<Rules> {
  const { convention } = rules;
  const { variadicFrom = Infinity } = signature;
  const isVariadic = variadicFrom !== Infinity;
  const planner = new Planner(rules, layout, !isVariadic || convention.variadics !== 'stack', hasAvx);
  const result = signature.result && planner.result(signature.result.type);
  const hiddenSize = result?.indirect && result.parts[0].register === ON_STACK ? planner.stackSize : 0;
  if (result && signature.furtherResults) planner.further(result, signature.furtherResults);
  const passings = signature.parameters.map(({ type }, index) => planner.argument(type, index >= variadicFrom));
  if (convention.cleanup === 'callee' && !isVariadic) return planner.finish(rules, passings, result, planner.stackSize);
  return planner.finish(rules, passings, result, convention.calleePopsResultAddress ? hiddenSize : 0);
}
