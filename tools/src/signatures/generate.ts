// Random C signatures, each with the values that a call passes and gets back.

/** A scalar somewhere in a value, and the constant that it holds. */
export interface Leaf {
  /** What follows the variable's name, such as `.m1[2]`. */
  readonly path: string;
  readonly constant: string;
}

export interface Operand {
  readonly type: string;
  readonly leaves: readonly Leaf[];
}

export interface RandomSignature {
  readonly seed: number;
  /** The structs and unions that it mentions. */
  readonly definitions: readonly string[];
  readonly parameters: readonly Operand[];
  /** Absent unless it is variadic. */
  readonly extras: readonly Operand[] | undefined;
  readonly result: Operand | undefined;
}

/** A type, and a way to choose values for it. */
interface Shape {
  readonly type: string;
  readonly leaves: (path: string) => Leaf[];
}

const MOST_ARGUMENTS = 20;
const INTEGERS = [
  ['signed char', 8],
  ['unsigned char', 8],
  ['short', 16],
  ['unsigned short', 16],
  ['int', 32],
  ['unsigned', 32],
  ['long long', 64],
  ['unsigned long long', 64],
] as const;
const SCALARS = [
  ...INTEGERS.map(([type]) => type),
  '_Bool',
  'char',
  'long',
  'void *',
  'float',
  'double',
  'long double',
];
/** Small aggregates of these are where the rules for registers are tried hardest. */
const COMMON = ['float', 'float', 'double', 'int', 'char'];
const PROMOTED = ['int', 'unsigned', 'long', 'long long', 'void *', 'double', 'double', 'long double'];

class Generator {
  private readonly seed: number;
  private readonly definitions: string[] = [];
  /** One signature in four has only small aggregates, full of bit-fields, nesting and attributes. */
  private readonly isAwkward: boolean;
  private state: number;
  private typeCount = 0;

  constructor(seed: number) {
    this.seed = seed;
    this.state = seed;
    this.isAwkward = seed % 4 === 1;
  }

  signature(): RandomSignature {
    const count = this.below(1 + this.pick([3, 8, MOST_ARGUMENTS]));
    const isVariadic = this.below(4) === 0 && count > 0;
    const named = isVariadic ? 1 + this.below(Math.min(count, 10)) : count;
    const favourites = this.pick([SCALARS, SCALARS, ['float', 'double'], ['int', 'long']]);
    // C allows `va_start` only after a parameter that promotion would leave alone.
    const operands = Array.from({ length: count }, (_, index) =>
      this.operand(isVariadic && index >= named - 1 ? PROMOTED : favourites),
    );
    return {
      seed: this.seed,
      result: this.below(8) === 0 ? undefined : this.operand(SCALARS),
      parameters: operands.slice(0, named),
      extras: isVariadic ? operands.slice(named) : undefined,
      definitions: this.definitions,
    };
  }

  private operand(scalars: readonly string[]): Operand {
    const { type, leaves } = this.below(5) < 2 ? this.aggregate(0) : this.scalar(this.pick(scalars));
    return { type, leaves: leaves('') };
  }

  private scalar(type: string): Shape {
    const constant = (): string => {
      const sign = this.pick(['', '-']);
      if (type === '_Bool') return String(this.below(2));
      if (type === 'float') return `${sign}0x${this.hex(6)}p-7f`;
      if (type === 'double') return `${sign}0x${this.hex(13)}p-20`;
      if (type === 'long double') return `${sign}0x${this.hex(16)}p-30L`;
      return `(${type})${type === 'void *' ? '(long)' : ''}0x${this.hex(16)}ull`;
    };
    return { type, leaves: (path) => [{ path, constant: constant() }] };
  }

  private aggregate(depth: number): Shape {
    const isUnion = this.oneIn(6);
    const count = this.pick(this.isAwkward ? [1, 1, 1, 2, 2, 2, 3, 0] : [1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 6, 0]);
    const members = Array.from({ length: count }, (_, index) => this.member(`m${index}`, depth));
    const trait = this.below(this.isAwkward ? 12 : 24);
    const attribute = trait < 4 ? 'packed' : trait === 4 ? `aligned(${this.pick([8, 16, 32])})` : undefined;
    const type = `${isUnion ? 'union' : 'struct'} t${this.seed}_${this.typeCount++}`;
    const body = members.map((member) => `${member.type};`).join(' ');
    this.definitions.push(`${type} { ${body} }${attribute ? ` __attribute__((${attribute}))` : ''};`);
    return {
      type,
      leaves: (path) =>
        (isUnion && count > 0 ? [this.pick(members)] : members).flatMap((member) => member.leaves(path)),
    };
  }

  /** Its `type` is the whole declaration. */
  private member(name: string, depth: number): Shape {
    if (this.oneIn(8)) return this.bitField(name);
    const isNested = depth < 2 && this.oneIn(6);
    const { type, leaves } = isNested
      ? this.aggregate(depth + 1)
      : this.scalar(this.pick(this.pick([SCALARS, COMMON])));
    if (this.below(6) > 0) return { type: `${type} ${name}`, leaves: (path) => leaves(`${path}.${name}`) };
    const indexes = [...Array(this.isAwkward ? this.below(3) : 1 + this.below(isNested ? 2 : 5)).keys()];
    return {
      type: `${type} ${name}[${indexes.length}]`,
      leaves: (path) => indexes.flatMap((index) => leaves(`${path}.${name}[${index}]`)),
    };
  }

  private bitField(name: string): Shape {
    const [type, bits] = this.pick(INTEGERS);
    if (this.oneIn(8)) return { type: `${type} : ${this.pick([0, this.below(bits)])}`, leaves: () => [] };
    const width = 1 + this.below(bits);
    const constant = (): string => {
      const random = BigInt(`0x${this.hex(16)}`);
      return `(${type})${BigInt.asUintN(64, type.startsWith('unsigned') ? BigInt.asUintN(width, random) : BigInt.asIntN(width, random))}ull`;
    };
    return {
      type: `${type} ${name} : ${width}`,
      leaves: (path) => [{ path: `${path}.${name}`, constant: constant() }],
    };
  }

  /** Whether something rare happens. In an awkward signature nothing is rare. */
  private oneIn(count: number): boolean {
    return this.below(this.isAwkward ? 3 : count) === 0;
  }

  private hex(digits: number): string {
    return Array.from({ length: digits }, () => this.below(16).toString(16)).join('');
  }

  private pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.below(choices.length)];
  }

  /** A counter put through MurmurHash3's finaliser, so that neighbouring seeds have nothing in common. */
  private below(limit: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % limit;
  }
}

export function randomSignature(seed: number): RandomSignature {
  return new Generator(seed).signature();
}
