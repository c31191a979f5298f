// What is asked of a source type: its size, its name, and the IR's type that a calling convention would see.
import {
  alignmentOf,
  bitsOf,
  type DataLayout,
  type DataType,
  integerType,
  isFloat,
  isScalar,
  type SourceType,
  sizeOf,
  Type,
  typeName,
  vectorType,
} from '@callframe/ir';

/** The type without its aliases and qualifiers. */
export function bare(type: SourceType | undefined): SourceType | undefined {
  return type?.kind === 'alias' || type?.kind === 'const' || type?.kind === 'volatile' ? bare(type.of) : type;
}

export function sizeOfSource(given: SourceType | undefined, layout: DataLayout): number {
  const type = bare(given);
  if (type?.kind === 'pointer') return bitsOf(layout.pointer) / layout.unitBits;
  if (type?.kind === 'array') return (type.length ?? 0) * sizeOfSource(type.of, layout);
  return type && 'size' in type ? (type.size ?? 0) : 0;
}

export function isInteger(given: SourceType | undefined): boolean {
  const type = bare(given);
  return type?.kind === 'enum' || (type?.kind === 'basic' && type.encoding !== 'float');
}

export function isCharacter(given: SourceType | undefined): boolean {
  const type = bare(given);
  return type?.kind === 'basic' && type.encoding.endsWith('char');
}

export function isAggregate(given: SourceType | undefined): boolean {
  const kind = bare(given)?.kind;
  return kind === 'struct' || kind === 'union' || kind === 'array';
}

export function floatOfWidth({ c }: DataLayout, bits: number): Type {
  return bits > 64 ? (c.longDouble === Type.F128 ? Type.F128 : Type.F80) : bits > 32 ? Type.F64 : Type.F32;
}

/** The type in C's notation. `declarator` is what has been written so far around the place of the name. */
export function nameOfType(type: SourceType | undefined, declarator = ''): string {
  const before = (name: string): string => `${name}${/^[*(]/.test(declarator) ? ' ' : ''}${declarator}`;
  const grouped = declarator.startsWith('*') ? `(${declarator})` : declarator;
  if (!type) return before('void');
  switch (type.kind) {
    case 'basic':
    case 'alias':
      return before(type.name);
    case 'const':
    case 'volatile':
      return type.of?.kind === 'pointer'
        ? nameOfType(type.of, `${type.kind}${declarator}`)
        : `${type.kind} ${nameOfType(type.of, declarator)}`;
    case 'pointer':
      return nameOfType(type.of, `*${declarator}`);
    case 'array':
      return nameOfType(type.of, `${grouped}[${type.length ?? ''}]`);
    case 'function': {
      const parameters = [...type.parameters.map((each) => nameOfType(each)), ...(type.isVariadic ? ['...'] : [])];
      return nameOfType(type.result, `${grouped}(${parameters.join(', ')})`);
    }
    default:
      return before(type.name ? `${type.kind} ${type.name}` : type.kind);
  }
}

/** Stands in for the type of a scalar whose source is not known. */
export function sourceTypeOf(type: Type, layout: DataLayout): SourceType {
  if (type === Type.Ptr) return { kind: 'pointer' };
  const size = Math.ceil(bitsOf(type) / layout.unitBits);
  return { kind: 'basic', name: typeName(type), size, encoding: isFloat(type) ? 'float' : 'signed' };
}

export function dataTypeOf(given: SourceType | undefined, layout: DataLayout): DataType {
  const type = bare(given);
  const size = sizeOfSource(type, layout);
  if (type?.kind === 'array') {
    const element = dataTypeOf(type.of, layout);
    const vector = type.isVector && isScalar(element) ? vectorType(element, size * layout.unitBits) : Type.Void;
    return vector === Type.Void ? { kind: 'array', element, length: type.length ?? 0 } : vector;
  }
  if (type?.kind === 'struct' || type?.kind === 'union') {
    const fields = type.members.map((member) => dataTypeOf(member.type, layout));
    // A bit-field counts as the whole integer that it lies in.
    const offsets = type.members.map(({ offset, width }, index) => {
      const own = sizeOf(layout, fields[index]);
      return width === undefined ? offset : Math.floor(offset / layout.unitBits / own) * own;
    });
    const alignment = Math.max(1, ...fields.map((field) => alignmentOf(layout, field)));
    return { kind: 'struct', fields, placement: { offsets, size, alignment, isOpaque: type.kind === 'union' } };
  }
  if (isInteger(type)) return integerType(size * layout.unitBits);
  return type?.kind === 'basic' ? floatOfWidth(layout, size * layout.unitBits) : Type.Ptr;
}
