// Everything in a module that is not code.
import { alignmentOf, compileError, type Global, type Image, sizeOf } from '@callframe/ir';
import { addressOf, type CodeStream } from '@callframe/isa-x86';
import type { Unit } from './unit.ts';

/** The priority of a constructor that states none. */
const LAST_PRIORITY = 65535;
const LARGEST_GLOBAL = 2 ** 31 - 1;

function writeImage(stream: CodeStream, { units, relocations }: Image, size: number, word: number): void {
  let written = 0;
  const writeUpTo = (offset: number): void => {
    const known = Math.max(written, Math.min(offset, units.length));
    if (known > written) stream.bytes((units as Uint8Array).subarray(written, known));
    stream.zeros(offset - known);
    written = offset;
  };
  for (const { offset, symbol, addend } of relocations) {
    writeUpTo(offset);
    stream.data(word, addressOf(symbol, addend));
    written += word;
  }
  writeUpTo(size);
}

function writeGlobal(unit: Unit, global: Global): void {
  const { stream } = unit;
  const { layout, word } = unit.architecture;
  const { name, type, readOnly, initializer } = global;
  if (global.threadLocal)
    throw compileError('unsupported-attribute', `'${name}' is thread-local, which is not supported`, global.origin);
  const image = initializer?.kind === 'image' ? initializer : undefined;
  const size = Math.max(sizeOf(layout, type), image?.units.length ?? 0);
  if (size > LARGEST_GLOBAL)
    throw compileError('global-too-large', `'${name}' takes ${size} bytes; the limit is 2 GiB`, global.origin);
  const hasAddresses = image !== undefined && image.relocations.length > 0;
  const isZero = !hasAddresses && (image?.units.every((byte) => byte === 0) ?? true);
  unit.enterSectionOf(global, readOnly ? (hasAddresses ? '.data.rel.ro' : '.rodata') : isZero ? '.bss' : '.data');
  // System V aligns arrays of 16 bytes or more to 16, and other compilers count on it.
  const isArray = typeof type !== 'number' && type.kind === 'array';
  const isLiteral = readOnly && global.linkage === 'internal' && !global.origin;
  const isSharedArray =
    size >= 16 && !isLiteral && (global.section === undefined ? typeof type !== 'number' : isArray && word === 8);
  stream.align(Math.max(global.alignment ?? alignmentOf(layout, type), isSharedArray ? 16 : 1));
  unit.define(global, 'object');
  if (image && !isZero) writeImage(stream, image, size, word);
  else stream.zeros(Math.max(size, 1));
  stream.endSymbol(name, size);
}

function listFunction({ stream, architecture }: Unit, list: string, name: string, priority: number | undefined): void {
  if (priority === undefined) return;
  stream.section(priority >= LAST_PRIORITY ? list : `${list}.${String(priority).padStart(5, '0')}`);
  stream.align(architecture.word);
  stream.data(architecture.word, addressOf(name));
}

export function writeData(unit: Unit): void {
  const { stream } = unit;
  for (const symbol of unit.module.symbols.values()) {
    const { name, linkage, visibility } = symbol;
    switch (symbol.kind) {
      case 'global':
        writeGlobal(unit, symbol);
        break;
      case 'function':
        listFunction(unit, '.init_array', name, symbol.attributes.constructorPriority);
        listFunction(unit, '.fini_array', name, symbol.attributes.destructorPriority);
        break;
      case 'alias':
        if (linkage !== 'internal')
          stream.declare(name, { binding: linkage === 'weak' ? 'weak' : 'global', visibility });
        stream.alias(name, addressOf(symbol.target));
        break;
      case 'import':
        if (symbol.threadLocal)
          throw compileError('unsupported-attribute', `'${name}' is thread-local, which is not supported`);
        if (linkage === 'weak') stream.declare(name, { binding: 'weak' });
        if (visibility) stream.declare(name, { visibility });
    }
  }
}
