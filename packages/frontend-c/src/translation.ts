/** One file on its way through the stages: preprocess, then parse and check one declaration at a time. */

import { type Diagnostic, type FrontendOptions, isCompileError, type NamedFile } from '@callframe/ir';
import { isBuiltin } from './check/builtins/builtins.ts';
import { Checker } from './check/checker.ts';
import type { FunctionDefinition } from './check/tree.ts';
import { applyWeakPragmas, beginUnit, builtInTypes, endUnit, externalDeclaration } from './check/unit.ts';
import { parseExternalDeclaration } from './parse/declarations.ts';
import { Parser } from './parse/parser.ts';
import type { ExternalDeclaration } from './parse/syntax.ts';
import { predefinedMacros } from './preprocess/predefined.ts';
import { Preprocessor } from './preprocess/preprocessor.ts';
import { isHonoured } from './source/attribute-names.ts';
import { createUnit, type Unit } from './source/unit.ts';
import { TargetTypes } from './types/target-types.ts';

export class Translation {
  readonly unit: Unit;
  readonly types: TargetTypes;
  private readonly source: NamedFile;
  private readonly options: FrontendOptions;
  private preprocessor: Preprocessor | undefined;

  constructor(source: NamedFile, options: FrontendOptions) {
    this.source = source;
    this.options = options;
    this.unit = createUnit(options);
    this.types = new TargetTypes(options.layout, this.unit.options.isCharSigned);
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.unit.reporter.diagnostics;
  }

  /** The headers that were read. */
  get dependencies(): string[] {
    return [...(this.preprocessor?.dependencies.keys() ?? [])];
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
    const includes = unit.options.forcedIncludes.map((path) => `#include "${path}"\n`);
    const environment = {
      readFile: options.readFile ?? (() => undefined),
      quoteDirectories: unit.options.quoteDirectories,
      includeDirectories: options.includeDirectories ?? [],
      systemDirectories: options.systemIncludeDirectories ?? [],
      builtIn: predefinedMacros(types, unit.options),
      // A preprocessed file has had these already.
      commandLine: source.name.endsWith('.i') ? '' : [...macros, ...includes].join(''),
      widths: types.characterWidths,
      hasBuiltin: (name: string) => isBuiltin(unit, name),
      hasAttribute: (name: string) =>
        isHonoured(name) ||
        (name === 'target' && options.extensionsFor !== undefined) ||
        options.conventions?.includes(name) === true,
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
    const typedefs = builtInTypes(unit, types, this.options.conventions);
    const parser = new Parser(unit, tokens, [...typedefs.keys()]);
    const checker = new Checker(unit, types, this.options.conventions);
    beginUnit(checker, typedefs);
    for (let written = parseExternalDeclaration(parser); written; written = parseExternalDeclaration(parser)) {
      const definition = externalDeclaration(checker, written);
      if (unit.reporter.errorCount === 0) visit(written, definition, checker);
    }
    applyWeakPragmas(checker, parser.pragmas.at(Infinity).weakNames);
    endUnit(checker);
    unit.reporter.throwIfFailed();
    return checker;
  }
}
