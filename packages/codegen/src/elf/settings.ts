// The settings of the assembler and the linker, and what they ask of @callframe/elf. docs/linking.md has the table.

import type { LinkOptions, SymbolDefinition } from '@callframe/elf';
import { compileError, type SettingDeclarations, type SettingsOf } from '@callframe/ir';

const STACK_CHOICES = ['as-needed', 'executable', 'non-executable'] as const;

/** The settings that every `ElfBackend` must declare. */
export const LINK_SETTINGS = {
  call: {
    kind: 'text',
    placeholder: 'call',
    description: "run a listing's function instead of main, as in 'sum(1, 2)'",
  },
  'entry-symbol': { kind: 'text', placeholder: 'SYMBOL', hidden: true, description: 'start here instead of at _start' },
  undefined: { kind: 'list', placeholder: 'SYMBOL', hidden: true, description: 'link a symbol in, if an input has it' },
  'require-defined': { kind: 'list', placeholder: 'SYMBOL', hidden: true, description: 'link a symbol in, or fail' },
  defsym: { kind: 'list', placeholder: 'NAME=VALUE', hidden: true, description: 'define a symbol in the link' },
  wrap: { kind: 'list', placeholder: 'SYMBOL', hidden: true, description: 'send references to __wrap_SYMBOL' },
  'allow-multiple-definition': { kind: 'switch', hidden: true, description: 'take the first of several definitions' },
  'no-gc-sections': { kind: 'switch', hidden: true, description: 'keep the sections that nothing uses' },
  strip: {
    kind: 'choice',
    choices: ['none', 'debug', 'all'],
    hidden: true,
    description: 'leave out debug information, or the symbols too',
  },
  'discard-locals': { kind: 'switch', hidden: true, description: 'leave local symbols out of the program' },
  stack: {
    kind: 'choice',
    choices: STACK_CHOICES,
    hidden: true,
    description: "whether the program's stack can be executed",
  },
  relro: { kind: 'switch', hidden: true, description: 'make tables of addresses read-only after start-up' },
  'separate-code': { kind: 'switch', hidden: true, description: 'let no page of code hold anything else' },
  'build-id': {
    kind: 'text',
    placeholder: 'STYLE',
    hidden: true,
    description: 'identify the program by sha1, md5, uuid or 0xHEX',
  },
  'image-base': {
    kind: 'text',
    placeholder: 'ADDRESS',
    hidden: true,
    description: "the address of the program's first byte",
  },
  'max-page-size': {
    kind: 'text',
    placeholder: 'BYTES',
    hidden: true,
    description: 'the page size to align segments for',
  },
  'assembler-defsym': {
    kind: 'list',
    placeholder: 'NAME=NUMBER',
    hidden: true,
    description: 'define a constant in assembly files',
  },
  'assembler-include': {
    kind: 'list',
    placeholder: 'FOLDER',
    hidden: true,
    description: 'look here for the files of .include and .incbin',
  },
  'assembler-stack': {
    kind: 'choice',
    choices: STACK_CHOICES,
    hidden: true,
    description: 'whether objects ask for an executable stack',
  },
} as const satisfies SettingDeclarations;

export type LinkSettings = SettingsOf<typeof LINK_SETTINGS>;

function invalid(setting: keyof LinkSettings, text: string, wanted: string): Error {
  return compileError('invalid-setting', `'${setting}' takes ${wanted}, not '${text}'`);
}

/** Reads a number as GNU ld does: decimal, octal after 0 or hexadecimal after 0x, and perhaps times K or M. */
function parseNumber(text: string): number | undefined {
  const [, sign, digits, unit] = /^(-?)(0x[\da-f]+|0[0-7]*|[1-9]\d*)([km]?)$/i.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const value = Number(digits.replace(/^0(?=\d)/, '0o')) * 1024 ** ['', 'k', 'm'].indexOf(unit.toLowerCase());
  return Number.isSafeInteger(value) ? (sign ? -value : value) : undefined;
}

/** Reads `name=number`, `name=symbol`, or the latter with `+number` or `-number`. */
function parseDefinition(text: string): SymbolDefinition | undefined {
  const [, name, symbol, rest] = /^([^=]+)=([a-z_.$][\w.$]*)?(.*)$/i.exec(text.replaceAll(' ', '')) ?? [];
  if (name === undefined) return undefined;
  const addend = symbol && rest === '' ? 0 : parseNumber(rest.replace(/^\+/, ''));
  return addend === undefined ? undefined : { name, symbol, addend };
}

function parseBuildId(style: string): LinkOptions['buildId'] {
  if (style === 'none') return undefined;
  if (style === 'sha1' || style === 'md5') return style;
  if (style === 'uuid') return crypto.getRandomValues(new Uint8Array(16));
  const digits = /^0x((?:[\da-f]{2})+)$/i.exec(style.replace(/[-:]/g, ''))?.[1];
  if (!digits) throw invalid('build-id', style, 'sha1, md5, uuid, none or 0x and hexadecimal bytes');
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** As in GNU ld, the address is hexadecimal even without 0x. */
function parseImageBase(text: string): number {
  if (!/^(0x)?[\da-f]{1,12}$/i.test(text)) throw invalid('image-base', text, 'a hexadecimal address');
  return Number.parseInt(text, 16);
}

function parsePageSize(text: string): number {
  const size = parseNumber(text) ?? 0;
  if (size < 0x1000 || size > 2 ** 28 || size & (size - 1))
    throw invalid('max-page-size', text, 'a power of two from 4K to 256M');
  return size;
}

export function linkOptions(settings: LinkSettings): LinkOptions {
  const { strip, stack, 'build-id': buildId = 'none', 'image-base': imageBase, 'max-page-size': pageSize } = settings;
  return {
    entry: settings['entry-symbol'],
    keep: settings['require-defined'],
    keepIfDefined: settings.undefined,
    define: settings.defsym.map((text) => {
      const definition = parseDefinition(text);
      if (!definition) throw invalid('defsym', text, 'NAME=NUMBER, NAME=SYMBOL or NAME=SYMBOL+NUMBER');
      return definition;
    }),
    wrap: settings.wrap,
    allowsDuplicates: settings['allow-multiple-definition'],
    keepsUnused: settings['no-gc-sections'],
    strip: strip === 'none' ? undefined : strip,
    discardsLocals: settings['discard-locals'],
    executableStack: stack === 'as-needed' ? undefined : stack === 'executable',
    relro: settings.relro,
    separateCode: settings['separate-code'],
    buildId: parseBuildId(buildId),
    imageBase: imageBase === undefined ? undefined : parseImageBase(imageBase),
    pageSize: pageSize === undefined ? undefined : parsePageSize(pageSize),
  };
}

/** The constants that every assembly file starts with. */
export function assemblerConstants(settings: LinkSettings): Map<string, number> {
  return new Map(
    settings['assembler-defsym'].map((text) => {
      const definition = parseDefinition(text);
      if (!definition || definition.symbol) throw invalid('assembler-defsym', text, 'NAME=NUMBER');
      return [definition.name, definition.addend];
    }),
  );
}
