import type { SourcePosition } from '../model/details.ts';
import type { DataLayout } from '../model/layout.ts';
import type { Address, Global, Image, Module, ModuleSymbol, Scalars } from '../model/module.ts';
import { normalize } from '../model/opcode-table.ts';
import type { Linkage } from '../model/symbols.ts';
import { type DataType, isScalar, scalarTypesOf, Type, typeName } from '../model/types.ts';
import { FunctionPrinter } from './print-function.ts';
import { TypePrinter } from './print-types.ts';
import { HEADER, quote, quoteBytes, spellConstant, spellName, VERSION } from './spelling.ts';
import { printSymbolAttributes } from './symbol-attributes.ts';
import { VariableTypePrinter } from './variable-types.ts';

/** What `printModule` includes. */
export interface PrintOptions {
  /** Whether to write source positions; true by default. */
  readonly positions?: boolean;
}

/** The module as IR text, which `parseModule` reads back. */
export function printModule(module: Module, { positions = true }: PrintOptions = {}): string {
  const where = (position?: SourcePosition): string => (positions ? printPosition(module.name, position) : '');
  return printSymbols(module, [...module.symbols.values()], where, true);
}

/** One line of IR text, with the source position that the text would give it. */
export interface ListedLine {
  readonly text: string;
  readonly position?: SourcePosition;
}

/** Some of a module's symbols as lines for a viewer, without the heading and with each position kept apart. */
export function listModule(module: Module, isListed: (symbol: ModuleSymbol) => boolean = () => true): ListedLine[] {
  const positions: (SourcePosition | undefined)[] = [];
  // IR text escapes control characters, so one can enclose each position's number until the lines are split.
  const where = (position?: SourcePosition): string => `\0${positions.push(position) - 1}\0`;
  const whole = printSymbols(module, [...module.symbols.values()].filter(isListed), where, false);
  return whole
    .trim()
    .split('\n')
    .map((line) => {
      const parts = line.split('\0');
      return { text: parts.filter((_, index) => index % 2 === 0).join(''), position: positions[Number(parts[1])] };
    });
}

function printSymbols(
  module: Module,
  listed: readonly ModuleSymbol[],
  where: (position?: SourcePosition) => string,
  hasHeading: boolean,
): string {
  const types = new TypePrinter();
  const shown = new VariableTypePrinter();
  const printSymbol = (symbol: ModuleSymbol): string => {
    const name = spellName('@', symbol.name);
    switch (symbol.kind) {
      case 'function':
        return `\n${prefix(symbol.linkage)}${new FunctionPrinter(module, symbol, types, shown, where).print()}\n`;
      case 'global':
        return printGlobal(symbol, types) + where(symbol.origin);
      case 'import': {
        const signature = symbol.signature ? types.signature(symbol.signature) : '';
        const from = symbol.from ? ` from ${quote(symbol.from.module)} ${quote(symbol.from.name)}` : '';
        return `${prefix(symbol.linkage)}import ${name}${signature}${from}${symbol.unchecked ? ' unchecked' : ''}${printSymbolAttributes(symbol)}`;
      }
      case 'alias':
        return `${prefix(symbol.linkage)}alias ${name} = ${spellName('@', symbol.target)}${printSymbolAttributes(symbol)}`;
    }
  };
  const { layout, splitting } = module;
  const settings = layout ? [printLayout(layout, types)] : [];
  if (splitting)
    settings.push(
      `carry ${splitting.types.map(typeName).join(', ')} in ${typeName(splitting.word)}`.replace('  ', ' '),
    );
  const symbols = listed.map(printSymbol);
  const lines = [
    ...(hasHeading ? [`${HEADER} ${VERSION}`, `module ${quote(module.name)}`] : []),
    ...types.declarations,
    ...shown.declarations(),
    ...(hasHeading ? settings : []),
    '',
    ...symbols,
  ];
  return `${lines.join('\n').replaceAll('\n\n\n', '\n\n').trimEnd()}\n`;
}

function prefix(linkage: Linkage): string {
  return linkage === 'external' ? '' : `${linkage} `;
}

function printLayout({ unitBits, pointer, maxAlignment, vaList, c }: DataLayout, types: TypePrinter): string {
  const named = {
    pointer,
    valist: vaList,
    char: c.char,
    int: c.int,
    long: c.long,
    double: c.double,
    longdouble: c.longDouble,
  };
  const list = Object.entries(named).map(([name, type]) => `${name} ${types.type(type)}`);
  return `layout unit ${unitBits}, align ${maxAlignment}, ${list.join(', ')}`;
}

function printPosition(defaultFile: string, innermost: SourcePosition | undefined): string {
  let text = '';
  for (let position = innermost; position; position = position.inlined?.at) {
    const { file, line, column, length, inlined } = position;
    text += ` !${file === defaultFile ? '' : `${quote(file)}:`}${line}:${column}${length ? `:${length}` : ''}`;
    if (inlined) text += ` in ${spellName('@', inlined.function)}`;
  }
  return text;
}

function printGlobal(global: Global, types: TypePrinter): string {
  const { name, linkage, type, alignment, readOnly, used, initializer } = global;
  const head = `${prefix(linkage)}${readOnly ? 'constant' : 'global'} ${spellName('@', name)}: ${types.type(type)}`;
  const content =
    initializer && (initializer.kind === 'image' ? printImage(initializer) : printScalars(type, initializer));
  const marks = (alignment ? ` align ${alignment}` : '') + (used ? ' used' : '') + printSymbolAttributes(global);
  return head + marks + (content ? ` = ${content}` : '');
}

function printAddress({ symbol, addend }: Address): string {
  return spellName('@', symbol) + (addend ? ` + ${addend}` : '');
}

function printImage({ units, relocations }: Image): string {
  const content = units.every((unit) => unit < 256) ? quoteBytes(units) : `[${units.join(', ')}]`;
  const addresses = relocations.map((relocation) => `${relocation.offset}: ${printAddress(relocation)}`);
  return `image ${content}${addresses.length > 0 ? ` with [${addresses.join(', ')}]` : ''}`;
}

function printScalars(type: DataType, { values }: Scalars): string {
  if (!isScalar(type) && type.kind === 'array' && type.element === Type.I8) {
    return quoteBytes(values.map((value) => Number(value) & 0xff));
  }
  const types = scalarTypesOf(type);
  const list = values.map((value) => {
    const scalar: Type = types.next().value ?? Type.I64;
    return typeof value === 'bigint' ? spellConstant(scalar, normalize(scalar, value)) : printAddress(value);
  });
  return isScalar(type) && list.length === 1 ? list[0] : `[${list.join(', ')}]`;
}
