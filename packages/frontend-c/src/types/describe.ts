import type { CType } from './types.ts';

const QUALIFIERS = ['const', 'volatile', 'restrict', '_Atomic'];
/** Typedefs let a short program name a type whose full spelling is enormous. */
const LONGEST_SPELLING = 400;

/** A type in quotes as the program names it, followed by its full spelling if a typedef hides that. */
export function describe(type: CType): string {
  const [written, real] = [spell(type, true), spell(type, false)];
  return written === real || real.includes('(unnamed)') ? `'${written}'` : `'${written}' (aka '${real}')`;
}

/** A type as C writes it. */
export function spell(type: CType, keepsAliases = true, room = { left: LONGEST_SPELLING }): string {
  let declarator = '';
  for (let current = type; room.left-- > 0; ) {
    const qualifiers = QUALIFIERS.filter((_, bit) => current.qualifiers & (1 << bit));
    const base = (keepsAliases ? current.alias : undefined) ?? baseName(current);
    if (base) return [...qualifiers, base].join(' ') + (/^$|^\[/.test(declarator) ? '' : ' ') + declarator;
    if (current.kind === 'pointer') {
      declarator = `*${[...qualifiers, declarator].join(' ').trim()}`;
      current = current.target;
      continue;
    }
    if (declarator.startsWith('*')) declarator = `(${declarator})`;
    if (current.kind === 'array') {
      declarator += `[${current.variableLength ? '*' : (current.length ?? '')}]`;
      current = current.element;
    } else if (current.kind === 'function') {
      const listed = (current.parameters ?? []).map((parameter) => spell(parameter, keepsAliases, room));
      if (current.isVariadic) listed.push('...');
      declarator += `(${listed.join(', ') || (current.parameters ? 'void' : '')})`;
      if (current.convention) declarator += ` __attribute__((${current.convention}))`;
      current = current.result;
    }
  }
  return `… ${declarator}`;
}

function baseName(type: CType): string | undefined {
  switch (type.kind) {
    case 'integer':
      return type.enumeration ? `enum ${type.enumeration.tag ?? '(unnamed)'}` : type.name;
    case 'float':
      return type.name;
    case 'record': {
      const { unsupported, complexPart, isUnion, tag } = type.record;
      return unsupported || complexPart ? tag : `${isUnion ? 'union' : 'struct'} ${tag ?? '(unnamed)'}`;
    }
    case 'vector':
      return `__vector(${type.length}) ${type.element.name}`;
    case 'void':
      return 'void';
    case 'invalid':
      return 'int';
    default:
      return undefined;
  }
}
