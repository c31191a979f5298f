// One case is a function with a few loops over three pointers, which often point into the same array.
import type { Relation } from '@callframe/ir';
import type { Choices } from '../choices.ts';
import { type Counting, chooseCounting, type Interval, spanning, wrapped } from '../counting.ts';
import { type CType, type Dialect, integer } from './dialect.ts';
import { Expressions, type Pointer } from './expressions.ts';
import { arithmetic, converted, type Expression, expression, hashed, literal, logic } from './operations.ts';

/** A function, and what the harness in `program.ts` must pass to it. */
export interface Case {
  /** The parameters and the body. */
  readonly definition: string;
  readonly loops: number;
  /** For each pointer, the type of the array that it points into, and at which element. */
  readonly targets: readonly { readonly array: CType; readonly offset: number }[];
  readonly inputs: readonly bigint[];
  readonly passesNull: boolean;
  /** Decides the content of the arrays. */
  readonly seed: number;
}

/** The types of the static variables `g0` and so on. */
export function globalTypes({ integers, floats }: Dialect): CType[] {
  return [integers[0], integers[3], integers[5], ...floats.slice(-1)];
}

const OPERATORS: Record<Relation, string> = { eq: '==', ne: '!=', lt: '<', le: '<=', gt: '>', ge: '>=' };
const MIRRORED: Record<Relation, string> = { eq: '==', ne: '!=', lt: '>', le: '>=', gt: '<', ge: '<=' };
const MOST_OFFSET = 36;
const MOST_INNER_TRIPS = 12;

/** A loop's induction variable, which is an integer or a pointer. */
interface Induction {
  readonly name: string;
  readonly counting: Counting;
  /** As an integer: for a pointer, its index. */
  readonly value: Expression;
  readonly start: string;
  readonly bound: string;
  /** The cast that the test applies to the variable. */
  readonly cast: string;
  readonly stepType: CType;
  readonly pointee?: Expression;
}

export function generateCase(choices: Choices, dialect: Dialect): Case {
  return new CaseWriter(choices, dialect).write();
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function mentions(lines: readonly string[], name: string | undefined): boolean {
  const word = new RegExp(`\\b${name}\\b`);
  return lines.some((line) => word.test(line));
}

class CaseWriter {
  private readonly expressions: Expressions;
  private readonly declarations: string[] = [];
  private readonly inputs: bigint[] = [];
  /** For each loop around, the label after it. */
  private readonly labels: string[] = [];
  private mayContinue = true;
  /** Whether the loop being written has constants for its start and bound, so that it can be unrolled fully. */
  private isConstantLoop = false;
  private loops = 0;

  constructor(
    private readonly choices: Choices,
    private readonly dialect: Dialect,
  ) {
    this.expressions = new Expressions(choices, dialect);
  }

  write(): Case {
    const { choices, dialect, expressions, declarations, inputs } = this;
    const { targets, parameters } = choices.part(() => this.choosePointers());
    const types = [choices.pick(dialect.integers), choices.pick([...dialect.integers, ...dialect.floats])];
    const locals = types.map((type, index) => expression(`v${index}`, type));
    for (const { text, type } of locals)
      declarations.push(`${type.name} ${text} = ${expressions.constant(type).text};`);
    expressions.variables.push(...locals, ...globalTypes(dialect).map((type, index) => expression(`g${index}`, type)));
    const [seed, passesNull] = [choices.below(30_000), choices.oneIn(2)];
    const body = choices.list(1, 3, () => this.loop()).flat();
    const results = ['r', 'sum', ...locals.filter(({ text }) => mentions(body, text)).map(hashed)];
    const needed = declarations.filter((line) => mentions(body, line.match(/\w+ \*?(\w+)/)?.[1]));
    const lines = [...needed, 'i32 sum = 0;', 'u32 r = 0;', ...body, `return ${results.join(' + ')};`];
    const head = `(${parameters.join(', ')}, const ${dialect.integers[0].name} *maybe, const input *in) {`;
    return {
      definition: [head, ...indented(lines), '}'].join('\n'),
      loops: this.loops,
      targets,
      inputs,
      passesNull,
      seed,
    };
  }

  private choosePointers(): { targets: Case['targets']; parameters: string[] } {
    const { choices, dialect } = this;
    const all = [...dialect.integers, ...dialect.floats];
    const common = choices.pick(all);
    const targets = [0, 1, 2].map(() => ({
      array: choices.oneIn(3) ? choices.pick(all) : common,
      offset: choices.below(choices.oneIn(2) ? MOST_OFFSET : 4),
    }));
    const parameters = targets.map(({ array, offset }, index) => {
      const name = 'abc'[index];
      // Bytes may alias anything. Those of a float are left alone, since they might be a NaN's.
      const isPunned = dialect.intBits > 16 && array.kind !== 'float' && choices.oneIn(12);
      const type = isPunned ? integer(8, false) : array;
      const address = choices.oneIn(5) ? `(void *)(array_${array.name} + ${offset})` : `p${name}`;
      this.declarations.push(`${type.name} *${name} = ${address};`);
      this.expressions.pointers.push({ name, type, room: dialect.arrayLength - MOST_OFFSET });
      const isAlone = targets.filter((other) => other.array.name === array.name).length === 1;
      return `void *${isAlone && choices.oneIn(2) ? 'restrict ' : ''}p${name}`;
    });
    return { targets, parameters };
  }

  /** A value as a constant, or as an input that the compiler cannot see. */
  private known(type: CType, value: bigint): string {
    if (this.isConstantLoop || !this.choices.oneIn(2)) return literal(type, value).text;
    const index = this.inputs.push(wrapped(this.dialect.input, value)) - 1;
    // A store may change this for all that the compiler knows, so it is read again each time.
    if (this.choices.oneIn(4)) return `(${type.name})in[${index}]`;
    this.declarations.push(`${type.name} n${index} = in[${index}];`);
    return `n${index}`;
  }

  private integerInduction(name: string, mostTrips: number, isPlain: boolean): Induction {
    const { choices, dialect } = this;
    const type = choices.oneIn(2) ? choices.pick(dialect.integers) : dialect.integers[0];
    const compared = choices.oneIn(6) ? choices.pick(dialect.integers) : type;
    const wraps = type.kind === 'unsigned' || type.bits < dialect.intBits;
    const counting = chooseCounting(choices, { variable: type, compared, wraps, mostTrips, isPlain });
    this.declarations.push(`${type.name} ${name};`);
    const [start, bound] = [this.known(type, counting.start), this.known(compared, counting.bound)];
    const cast = compared === type ? '' : `(${compared.name})`;
    return { name, counting, value: expression(name, type, visited(counting)), start, bound, cast, stepType: type };
  }

  private pointerInduction(name: string, pointer: Pointer, mostTrips: number, isPlain: boolean): Induction {
    const [int] = this.dialect.integers;
    const variable = { min: 0n, max: BigInt(pointer.room - 1) };
    const counting = chooseCounting(this.choices, { variable, compared: variable, wraps: false, mostTrips, isPlain });
    this.declarations.push(`${pointer.type.name} *${name};`);
    const [start, bound] = [counting.start, counting.bound].map((at) => `${pointer.name} + ${this.known(int, at)}`);
    const value = expression(`(${int.name})(${name} - ${pointer.name})`, int, visited(counting));
    return {
      name,
      counting,
      value,
      start,
      bound,
      cast: '',
      stepType: int,
      pointee: expression(`${name}[0]`, pointer.type),
    };
  }

  private loop(): string[] {
    const { choices, dialect, expressions, labels } = this;
    const number = this.loops++;
    const isPlain = choices.oneIn(3);
    const mostTrips = labels.length > 0 ? MOST_INNER_TRIPS : dialect.mostTrips;
    this.isConstantLoop = choices.oneIn(3);
    const induction = choices.part(() =>
      choices.oneIn(5)
        ? this.pointerInduction(`p${number}`, choices.pick(expressions.pointers), mostTrips, isPlain)
        : this.integerInduction(`j${number}`, mostTrips, isPlain),
    );
    const { value, pointee, counting } = induction;
    this.isConstantLoop = false;
    // A second induction variable numbers the iterations from 0.
    const trip = `k${number}`;
    const hasExit = counting.needsExit || (!isPlain && counting.values.length > 0 && choices.oneIn(5));
    const isExitLast = choices.oneIn(2);
    const outer = { isPlain: expressions.isPlain, mayContinue: this.mayContinue, depth: expressions.inductions.length };
    if (choices.oneIn(4)) {
      expressions.inductions.push(
        expression(trip, dialect.integers[0], { min: 0n, max: BigInt(counting.values.length) }),
      );
    }
    expressions.inductions.splice(choices.oneIn(4) ? outer.depth : Number.POSITIVE_INFINITY, 0, value);
    if (pointee) expressions.pointees.push(pointee);
    labels.push(`after${number}`);
    expressions.isPlain = isPlain;
    this.mayContinue = !(hasExit && isExitLast);

    const exit = hasExit ? [choices.part(() => this.certainExit(induction, trip))] : [];
    // Plain bodies are the ones that passes unroll and rewrite, so loops of any kind get them.
    expressions.isPlain ||= choices.oneIn(2);
    const statements = this.statements(2);
    const body = indented(isExitLast ? [...statements, ...exit] : [...exit, ...statements]);

    expressions.inductions.length = outer.depth;
    if (pointee) expressions.pointees.pop();
    expressions.isPlain = outer.isPlain;
    this.mayContinue = outer.mayContinue;
    const label = labels.pop();
    const lines = choices.part(() => this.around(body, induction, mentions(body, trip) ? trip : undefined));
    if (mentions(body, label)) lines.push(`${label}:;`);
    if (choices.oneIn(3)) lines.push(`r = r * 3 + ${hashed(value)};`);
    return lines;
  }

  /** Writes the loop statement around a body. */
  private around(body: string[], induction: Induction, trip: string | undefined): string[] {
    const { name, start, bound, cast, stepType } = induction;
    const { form, step, relation } = induction.counting;
    const sign = step > 0n ? '+' : '-';
    const size = step > 0n ? step : -step;
    const isMirrored = this.choices.oneIn(4);
    const test = (tested: string): string =>
      isMirrored
        ? `${bound} ${MIRRORED[relation]} ${cast}${tested}`
        : `${cast}${tested} ${OPERATORS[relation]} ${bound}`;
    const amount = this.choices.oneIn(6) ? this.known(stepType, size) : literal(stepType, size).text;
    const [advance, postfix] = [`${name} ${sign}= ${amount}`, `${name}${sign}${sign}`];
    if (trip) this.declarations.push(`${this.dialect.integers[0].name} ${trip};`);
    const initial = `${name} = ${start}${trip ? `, ${trip} = ${form === 'while-postfix' ? -1 : 0}` : ''}`;
    const count = trip ? `${trip}++, ` : '';
    if (form === 'for') return [`for (${initial}; ${test(name)}; ${count}${advance}) {`, ...body, '}'];
    if (form === 'while-postfix') return [`${initial};`, `while (${count}${test(postfix)}) {`, ...body, '}'];
    return [`${initial};`, 'do {', ...body, `} while (${count}${test(form === 'do' ? `(${advance})` : postfix)});`];
  }

  /** An exit that is taken at the latest in the last iteration that may run. */
  private certainExit({ counting: { values }, value }: Induction, trip: string): string {
    const { choices, dialect } = this;
    const [int] = dialect.integers;
    const last = values.length - 1 - (choices.oneIn(4) ? choices.below(values.length) : 0);
    const condition = choices.weighted([
      [2, () => `stops[${trip} + ${this.known(int, BigInt(dialect.mostTrips - last))}]`],
      [1, () => `${trip} ${choices.pick(['==', '>='])} ${this.known(int, BigInt(last))}`],
      [1, () => `${value.text} == ${this.known(value.type, values[last])}`],
      [1, () => `are_equal(${trip}, ${last})`],
    ]);
    return `if (${condition}) ${this.leave()}`;
  }

  private leave(): string {
    const { choices } = this;
    return choices.weighted([
      [3, () => 'break;'],
      [1, () => `goto ${choices.pick(this.labels)};`],
      [1, () => `return r + sum + ${choices.below(100)};`],
    ]);
  }

  private statements(depth: number): string[] {
    return this.choices.list(1, this.choices.pick([1, 2, depth + 2]), () => this.statement(depth)).flat();
  }

  private statement(depth: number): string[] {
    const { choices, expressions, labels } = this;
    const other = expressions.isPlain ? 0 : 1;
    return choices.weighted([
      [8, () => [this.assignment(expressions.element())]],
      [5, () => [this.assignment(choices.pick(expressions.variables))]],
      [1, () => [this.signedSum()]],
      [1, () => [this.flag()]],
      [Number(depth > 0 && this.dialect.intBits > 16), () => this.repeated()],
      [depth > 0 ? 1 + 2 * other : 0, () => this.conditional(depth)],
      [other, () => [`if (${expressions.condition(1)}) ${this.leave()}`]],
      [this.mayContinue ? other : 0, () => [`if (${expressions.condition(1)}) continue;`]],
      [labels.length < 3 && depth > 0 ? 2 * other : 0, () => this.loop()],
      [other, () => [choices.pick(['touch();', 'port = r++;'])]],
    ]);
  }

  private conditional(depth: number): string[] {
    const lines = [`if (${this.expressions.condition(1)}) {`, ...indented(this.statements(depth - 1))];
    if (this.choices.oneIn(3)) lines.push('} else {', ...indented(this.statements(depth - 1)));
    return [...lines, '}'];
  }

  /** One store, written out for neighbouring elements: a few for each iteration, or a whole vector's worth. */
  private repeated(): string[] {
    const { choices, dialect, expressions } = this;
    const [int] = dialect.integers;
    const [count, wasPlain] = [choices.pick([2, 2, 3, 4, 4, 8, 16]), expressions.isPlain];
    const outer = expressions.inductions.at(-1) as Expression;
    const lane = expression('lane', int, { min: 0n, max: BigInt(count - 1) });
    const first = arithmetic(
      dialect,
      converted(int, outer),
      '*',
      literal(int, count > 4 || choices.oneIn(4) ? 0 : count),
    );
    expressions.inductions.push(arithmetic(dialect, first, '+', lane));
    expressions.isPlain = true;
    const statement = this.assignment(expressions.element());
    expressions.isPlain = wasPlain;
    expressions.inductions.pop();
    return Array.from({ length: count }, (_, index) => `{ const ${int.name} lane = ${index}; ${statement} }`);
  }

  /** A store, or a reduction into the same place. The value may be computed in a wider type than the place has. */
  private assignment(place: Expression): string {
    const { choices, dialect, expressions } = this;
    const isInteger = place.type.kind !== 'float';
    const type = choices.oneIn(4) ? choices.pick(dialect.integers) : place.type;
    const value = converted(place.type, expressions.value(type, choices.pick([0, 0, 1, 1, 2])));
    const result = choices.weighted([
      [4, () => value],
      [3, () => arithmetic(dialect, place, choices.pick(['+', '+', '-', '*']), value)],
      [1, () => expressions.extreme(place, value)],
      [Number(isInteger), () => logic(place, choices.pick(['^', '|', '&']), value)],
    ]);
    return `${place.text} = ${result.text};`;
  }

  private flag(): string {
    const { choices, expressions } = this;
    const { text, type } = choices.pick(expressions.variables);
    return `if (${expressions.condition(1)}) ${text} = ${expressions.constant(type).text};`;
  }

  /** The terms are small enough that no nest of loops can make `sum` overflow. */
  private signedSum(): string {
    const term = this.expressions.value(this.choices.pick(this.dialect.integers), 1);
    return `sum += ${converted(integer(32, true), logic(term, '&', literal(term.type, 127))).text};`;
  }
}

/** An interval that holds the induction variable wherever the body runs. */
function visited({ values, start }: Counting): Interval {
  return spanning(values.length > 0 ? values : [start]);
}
