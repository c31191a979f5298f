// A value as its source would write it: `{x: 1, y: 2.5}`, `[1, 2, 3]`, `4000000000`.
import { bitsOf, type DataLayout, type SourceMember, type SourceType, Type } from '@callframe/ir';
import { formatAddress, formatValue, LONGEST_READ } from './values.ts';

/** An aggregate shows no more parts once it has this many characters. */
const LONGEST_TEXT = 28;

function bare(type: SourceType | undefined): SourceType | undefined {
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

/** `bits` has the value's units, least significant first. `width` is that of a bit-field. */
export function formatSource(bits: bigint, given: SourceType | undefined, layout: DataLayout, width?: number): string {
  const type = bare(given);
  const size = sizeOfSource(type, layout);
  const used = width ?? size * layout.unitBits;
  switch (type?.kind) {
    case 'basic':
      if (type.encoding === 'float')
        return formatValue(bits, used > 64 ? Type.F80 : used > 32 ? Type.F64 : Type.F32, size, layout.unitBits);
      return `${(type.encoding.startsWith('signed') ? BigInt.asIntN : BigInt.asUintN)(used, bits)}`;
    case 'enum': {
      const named = type.values.find(({ value }) => BigInt.asUintN(used, value ^ bits) === 0n);
      return named?.name ?? `${BigInt.asIntN(used, bits)}`;
    }
    case 'pointer':
      return formatAddress(BigInt.asUintN(used, bits), layout.unitBits);
    case 'array': {
      const { of, length = 0 } = type;
      const elements = Array.from({ length: Math.min(length, LONGEST_TEXT) }, (_, index) => ({
        type: of,
        offset: (index * size) / length,
      }));
      return `[${formatParts(bits, elements, layout)}]`;
    }
    case 'struct':
    case 'union':
      return `{${formatParts(bits, type.members, layout)}}`;
    default:
      return '?';
  }
}

function formatParts(bits: bigint, parts: readonly SourceMember[], layout: DataLayout): string {
  const shown: string[] = [];
  for (const { name, type, offset, width } of parts) {
    const start = width === undefined ? offset * layout.unitBits : offset;
    const isRead = start / layout.unitBits + sizeOfSource(type, layout) <= LONGEST_READ;
    if (!isRead || shown.join(', ').length >= LONGEST_TEXT) return [...shown, '…'].join(', ');
    shown.push(`${name ? `${name}: ` : ''}${formatSource(bits >> BigInt(start), type, layout, width)}`);
  }
  return shown.join(', ');
}
