/** One file on its way through the stages: preprocess, then parse and check one declaration at a time. */

import { type Diagnostic, type FrontendOptions, isCompileError, type NamedFile } from '@callframe/ir';
import { isKnownAttribute } from './check/attributes.ts';
import { isBuiltin } from './check/builtins/builtins.ts';
import { Checker } from './check/checker.ts';
import type { FunctionDefinition } from './check/tree.ts';
import { applyWeakPragmas, beginUnit, builtInTypes, endUnit, externalDeclaration } from './check/unit.ts';
import { parseExternalDeclaration } from './parse/declarations.ts';
import { Parser } from './parse/parser.ts';
import type { ExternalDeclaration } from './parse/syntax.ts';
import { predefinedMacros } from './preprocess/predefined.ts';
import { Preprocessor } from './preprocess/preprocessor.ts';
import { dialectNamed } from './source/dialect.ts';
import { NOWHERE } from './source/source-map.ts';
import { createUnit, type Unit } from './source/unit.ts';
import { warningPolicy } from './source/warnings.ts';
import { TargetTypes } from './types/target-types.ts';

export class Translation {
  readonly unit: Unit;
  readonly types: TargetTypes;
  private readonly source: NamedFile;
  private readonly options: FrontendOptions;
  private readonly flags: readonly string[];
  private preprocessor: Preprocessor | undefined;

  constructor(source: NamedFile, options: FrontendOptions) {
    this.source = source;
    this.options = options;
    this.flags = options.flags ?? [];
    const standard = this.valuesOf('-std=').at(-1) ?? (this.has('-ansi') ? 'c89' : undefined);
    const dialect = dialectNamed(standard);
    const isAssembly = options.macros?.__ASSEMBLER__ !== undefined;
    this.unit = createUnit({ year: undefined, strict: false, ...dialect, isAssembly }, warningPolicy(this.flags));
    if (!dialect)
      this.unit.reporter.error(NOWHERE, 'unknown-standard', `there is no standard of C named '${standard}'`);
    this.types = new TargetTypes(options.layout, !this.isOn('unsigned-char', this.has('-fno-signed-char')));
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.unit.reporter.diagnostics;
  }

  /** The headers that were read. */
  get dependencies(): string[] {
    return [...(this.preprocessor?.dependencies.keys() ?? [])];
  }

  has(flag: string): boolean {
    return this.flags.includes(flag);
  }

  /** Reads the last of `-fNAME` and `-fno-NAME`. */
  isOn(name: string, otherwise = false): boolean {
    const last = this.flags.findLast((flag) => flag === `-f${name}` || flag === `-fno-${name}`);
    return last === undefined ? otherwise : last === `-f${name}`;
  }

  /** Gives the result of some stages, or `undefined` if they report an error. */
  attempt<Result>(stages: () => Result): Result | undefined {
    try {
      const result = stages();
      return this.unit.reporter.errorCount > 0 ? undefined : result;
    } catch (thrown) {
      if (isCompileError(thrown) && this.unit.reporter.errorCount > 0) return undefined;
      throw thrown;
    }
  }

  startPreprocessor(): Preprocessor {
    const { unit, types, options, source } = this;
    const macros = Object.entries(options.macros ?? {}).map(
      ([name, text]) =>
        `#undef ${name.split('(')[0]}\n${text === undefined ? '' : `#define ${name} ${text.replaceAll('\n', ' ')}\n`}`,
    );
    const includes = this.valuesOf('-include').map((path) => `#include "${path}"\n`);
    const environment = {
      readFile: options.readFile ?? (() => undefined),
      quoteDirectories: this.valuesOf('-iquote'),
      includeDirectories: options.includeDirectories ?? [],
      systemDirectories: options.systemIncludeDirectories ?? [],
      builtIn: predefinedMacros(types, unit.dialect, !this.has('-ffreestanding'), this.hasGnuInline),
      // A preprocessed file has had these already.
      commandLine: source.name.endsWith('.i') ? '' : [...macros, ...includes].join(''),
      date: new Date(),
      widths: types.characterWidths,
      hasBuiltin: isBuiltin,
      hasAttribute: isKnownAttribute,
    };
    this.preprocessor = new Preprocessor(unit, environment, source.name, source.bytes);
    return this.preprocessor;
  }

  /** Checks the file. `visit` sees each declaration, and the function that it defines, until there is an error. */
  check(
    visit: (written: ExternalDeclaration, definition: FunctionDefinition | undefined, checker: Checker) => void,
  ): Checker {
    const { unit, types } = this;
    const tokens = this.startPreprocessor().run();
    const typedefs = builtInTypes(unit, types);
    const parser = new Parser(unit, tokens, [...typedefs.keys()]);
    const checker = new Checker(unit, types, {
      conventions: this.options.conventions,
      knowsLibrary: this.isOn('builtin', !this.has('-ffreestanding')),
      hasGnuInline: this.hasGnuInline,
      isThreaded: this.has('-pthread'),
    });
    beginUnit(checker, typedefs);
    for (let written = parseExternalDeclaration(parser); written; written = parseExternalDeclaration(parser)) {
      const definition = externalDeclaration(checker, written);
      if (unit.reporter.errorCount === 0) visit(written, definition, checker);
    }
    applyWeakPragmas(checker, parser.pragmas.weakNames);
    endUnit(checker);
    unit.reporter.throwIfFailed();
    return checker;
  }

  private get hasGnuInline(): boolean {
    return this.isOn('gnu89-inline', this.unit.dialect.year === 1989);
  }

  /** What follows the prefix, in each flag that has it. */
  private valuesOf(prefix: string): string[] {
    return this.flags.filter((flag) => flag.startsWith(prefix)).map((flag) => flag.slice(prefix.length));
  }
}
