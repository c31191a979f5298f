import {
  type DataType,
  Flag,
  FunctionBuilder,
  isFloat,
  Module,
  Op,
  signatureOf,
  Type,
  type Value,
} from '@callframe/ir';

/** The type of indexes, conditions and check numbers, which every target holds. */
export const SMALL = Type.I16;

/** Writes the `main` of a portable case. */
export class CaseBuilder extends FunctionBuilder {
  constructor() {
    super(new Module('case'), 'main', signatureOf([], SMALL));
  }

  /** Defines a global with these scalars in it, and gives its address. */
  data(type: DataType, values: readonly (bigint | string)[], alignment?: number): Value {
    const name = this.module.freshName('data');
    const scalars = values.map((value) => (typeof value === 'string' ? { symbol: value, addend: 0 } : value));
    this.module.define({
      kind: 'global',
      name,
      linkage: 'internal',
      type,
      alignment,
      initializer: { kind: 'scalars', values: scalars },
    });
    return this.fn.symbol(name);
  }

  /** Defines an array, and gives a way to find its elements. */
  table(element: Type, values: readonly bigint[]): (index: Value | bigint) => Value {
    const start = this.data({ kind: 'array', element, length: values.length }, values);
    return (index) => this.element(element, start, index);
  }

  /** A constant, or the address of a symbol, that no optimiser can see. */
  opaque(type: Type, value: bigint | string): Value {
    return this.load(type, this.data(type, [value]), Flag.Volatile);
  }

  /** Runs `body` for each index below `count`. */
  repeat(count: number, body: (index: Value) => void): void {
    const index = this.variable(this.constant(SMALL, 0));
    this.while(
      () => this.compare(Op.SLt, index.get(), BigInt(count), SMALL),
      () => {
        body(index.get());
        index.set(this.binary(Op.Add, index.get(), 1n));
      },
    );
  }

  /** Ends `main` with success. */
  done(): Module[] {
    this.return(this.constant(SMALL, 0));
    this.finish();
    return [this.module];
  }
}

/** Writes a check: the function returns `number` unless the two values are equal. */
export function expectEqual(builder: FunctionBuilder, actual: Value, expected: Value, number: Value): void {
  const differs = builder.compare(isFloat(builder.fn.type(actual)) ? Op.FNe : Op.Ne, actual, expected, SMALL);
  builder.if(differs, () => builder.return(number));
}
