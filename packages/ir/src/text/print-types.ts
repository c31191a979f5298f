import {
  type DataType,
  isScalar,
  type Parameter,
  resultsOf,
  type Signature,
  type StructType,
  typeName,
} from '../model/types.ts';
import { Namer, quote, spellName } from './spelling.ts';

/** Spells types. Each struct gets a name and one declaration, so that nested structs do not repeat. */
export class TypePrinter {
  readonly declarations: string[] = [];
  private readonly namer = new Namer();
  private readonly known = new Map<StructType | string, string>();

  type(type: DataType): string {
    if (isScalar(type)) return typeName(type);
    switch (type.kind) {
      case 'array':
        return `[${type.length} x ${this.type(type.element)}]`;
      case 'struct':
        return this.known.get(type) ?? this.declare(type);
      case 'va-list':
        return 'valist';
    }
  }

  /** `labels` stand before the parameters' types in a function's definition. */
  signature(signature: Signature, labels?: readonly string[]): string {
    const { parameters, variadicFrom, convention } = signature;
    const list = parameters.map((parameter, index) => (labels ? `${labels[index]}: ` : '') + this.parameter(parameter));
    if (variadicFrom !== undefined) list.splice(variadicFrom, 0, '...');
    const results = resultsOf(signature).map((result) => this.parameter(result));
    const arrow = results.length > 1 ? ` -> (${results.join(', ')})` : results.length > 0 ? ` -> ${results[0]}` : '';
    const marks =
      (signature.throws ? ' throws' : '') + (convention === undefined ? '' : ` convention ${quote(convention)}`);
    return `(${list.join(', ')})${arrow}${marks}`;
  }

  private parameter({ type, extension, isException, isRestrict }: Parameter): string {
    const mark = isException ? 'exception' : isRestrict ? 'restrict' : extension;
    return mark ? `${this.type(type)} ${mark}` : this.type(type);
  }

  private declare(struct: StructType): string {
    const { fields, placement } = struct;
    const list = fields.map((field, index) => this.type(field) + (placement ? ` at ${placement.offsets[index]}` : ''));
    const natural = placement?.fieldAlignment ? ` fieldalign ${placement.fieldAlignment}` : '';
    const measures = placement ? ` size ${placement.size} align ${placement.alignment}${natural}` : '';
    const marks = `${placement?.isOpaque ? ' opaque' : ''}${placement?.isPadding ? ' padding' : ''}${placement?.isComplex ? ' complex' : ''}${placement?.isVector ? ' vector' : ''}`;
    const body = `{${list.join(', ')}}${measures}${marks}`;
    const key = `${struct.name ?? ''} ${body}`;
    let name = this.known.get(key);
    if (!name) {
      name = spellName('$', this.namer.name(struct.name));
      this.declarations.push(`type ${name} = ${body}`);
    }
    this.known.set(key, name).set(struct, name);
    return name;
  }
}
