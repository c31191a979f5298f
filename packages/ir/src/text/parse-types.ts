import {
  type DataType,
  isScalar,
  type Parameter,
  type Signature,
  type StructType,
  Type,
  typeNamed,
  withResults,
} from '../model/types.ts';
import type { Scanner } from './scanner.ts';
import { sourceName } from './spelling.ts';

const DEEPEST_TYPE = 1000;

/** Reads types and signatures, and keeps the structs that have been declared. */
export class TypeParser {
  private readonly structs = new Map<string, StructType>();
  private readonly heights = new Map<DataType, number>();
  private depth = 0;

  constructor(private readonly scanner: Scanner) {}

  /** What follows the word `type`. */
  declaration(): void {
    const { scanner } = this;
    const { offset } = scanner;
    const name = scanner.name('$');
    if (this.structs.has(name)) throw scanner.error(`'$${name}' is defined twice`, offset);
    scanner.expect('=');
    this.structs.set(name, this.struct(sourceName(name)));
  }

  scalar(): Type {
    const type = typeNamed(this.scanner.token);
    if (type === undefined || type === Type.Void) throw this.scanner.unexpected('a type');
    this.scanner.take();
    return type;
  }

  /** `type = scalar | struct | "$" name | "[" integer "x" type "]" | "valist"` */
  type(): DataType {
    const { scanner } = this;
    const { offset, token } = scanner;
    if (token === '{') return this.struct();
    if (scanner.accept('valist')) return { kind: 'va-list' };
    if (scanner.accept('[')) {
      const length = scanner.integer();
      scanner.expect('x');
      const element = this.member();
      scanner.expect(']');
      return this.measured({ kind: 'array', element, length }, [element]);
    }
    if (token[0] !== '$') return this.scalar();
    const struct = this.structs.get(scanner.name('$'));
    if (!struct) throw scanner.error(`'${token}' must be declared before it is used`, offset);
    return struct;
  }

  /**
   *     signature = "(" (parameter | "..."),* ")" ("->" (parameter | "(" parameter,* ")"))? "throws"? ("convention" string)?
   *     parameter = type ("sign" | "zero" | "exception" | "restrict")?
   *
   * `label` reads what stands before a parameter's type in a definition, and gives the parameter's name.
   */
  signature(label?: () => string | undefined): Signature {
    const { scanner } = this;
    const parameters: Parameter[] = [];
    let variadicFrom: number | undefined;
    scanner.list('(', ')', () => {
      if (variadicFrom === undefined && scanner.accept('...')) variadicFrom = parameters.length;
      else parameters.push(this.parameter(label?.()));
    });
    const results = scanner.accept('->') ? this.results() : [];
    const throws = scanner.accept('throws') || undefined;
    const convention = scanner.accept('convention') ? scanner.string() : undefined;
    return withResults({ parameters, variadicFrom, throws, convention }, results);
  }

  private results(): Parameter[] {
    const { scanner } = this;
    const { offset } = scanner;
    const results = scanner.token === '(' ? scanner.list('(', ')', () => this.parameter()) : [this.parameter()];
    if (results.length > 1 && !results.every(({ type }) => isScalar(type))) {
      throw scanner.error('several results must all be scalars', offset);
    }
    return results;
  }

  private parameter(name?: string): Parameter {
    const type = this.type();
    if (type === Type.Ptr && this.scanner.accept('exception')) return { type, name, isException: true };
    if (type === Type.Ptr && this.scanner.accept('restrict')) return { type, name, isRestrict: true };
    const isExtended = isScalar(type) && ['sign', 'zero'].includes(this.scanner.token);
    return { type, name, extension: isExtended ? this.scanner.oneOf(['sign', 'zero']) : undefined };
  }

  /** `struct = "{" (type ("at" integer)?),* "}" ("size" integer "align" integer "opaque"? "padding"?)?` */
  private struct(name?: string): StructType {
    const { scanner } = this;
    const { offset } = scanner;
    const offsets: number[] = [];
    const fields = scanner.list('{', '}', () => {
      const field = this.member();
      if (scanner.accept('at')) offsets.push(scanner.integer());
      return field;
    });
    let placement: StructType['placement'];
    if (scanner.accept('size')) {
      const size = scanner.integer();
      scanner.expect('align');
      placement = { offsets, size, alignment: scanner.alignment() };
      if (scanner.accept('fieldalign')) placement = { ...placement, fieldAlignment: scanner.alignment() };
      if (scanner.accept('opaque')) placement = { ...placement, isOpaque: true };
      if (scanner.accept('padding')) placement = { ...placement, isPadding: true };
      if (scanner.accept('complex')) placement = { ...placement, isComplex: true };
      if (scanner.accept('vector')) placement = { ...placement, isVector: true };
    }
    if (offsets.length !== (placement ? fields.length : 0) || offsets.some((at) => at > (placement?.size ?? 0))) {
      throw scanner.error("an exact layout needs a 'size', and an 'at' within it for every field", offset);
    }
    return this.measured({ kind: 'struct', name, fields, placement }, fields);
  }

  private member(): DataType {
    this.limit(++this.depth);
    const type = this.type();
    this.depth--;
    return type;
  }

  private measured<Whole extends DataType>(type: Whole, members: readonly DataType[]): Whole {
    const height = 1 + members.reduce<number>((most, member) => Math.max(most, this.heights.get(member) ?? 0), 0);
    this.limit(height);
    this.heights.set(type, height);
    return type;
  }

  private limit(depth: number): void {
    if (depth > DEEPEST_TYPE) throw this.scanner.error(`types may nest at most ${DEEPEST_TYPE} deep`);
  }
}
