import type {
  CallDiagnostic,
  Diagnostic,
  Frontend,
  FrontendOptions,
  Module,
  NamedFile,
  Signature,
} from '@callframe/ir';
import { DataTypes } from './lower/data-types.ts';
import { ModuleWriter } from './lower/module-writer.ts';
import { outermostDerivation } from './parse/declarators.ts';
import { printMacros, printTokens } from './preprocess/print.ts';
import { Translation } from './translation.ts';
import { spell } from './types/describe.ts';
import { isComplete } from './types/types.ts';
import { version } from './version.generated.ts';

function translate(
  translation: Translation,
  name: string,
  debug: boolean,
): { module: Module; callDiagnostics: CallDiagnostic[] } {
  const writer = new ModuleWriter(translation.unit, translation.types, name, debug);
  const { statics } = translation.check((_written, definition) => definition && writer.addFunction(definition));
  return { module: writer.finish(statics), callDiagnostics: writer.callDiagnostics };
}

/** The C language. Each source becomes one module, bound to the given layout. */
export const c: Frontend = {
  name: 'c',
  version,
  extensions: ['.c', '.i'],
  compile(sources, options) {
    const results = sources.map((source) => {
      const translation = new Translation(source, options);
      const made = translation.attempt(() => translate(translation, source.name, options.debug === true));
      return { ...made, diagnostics: translation.diagnostics, dependencies: translation.dependencies };
    });
    return {
      modules: results.flatMap(({ module }) => module ?? []),
      diagnostics: results.flatMap(({ diagnostics }) => diagnostics),
      callDiagnostics: results.flatMap(({ callDiagnostics }) => callDiagnostics ?? []),
      dependencies: [...new Set(results.flatMap(({ dependencies }) => dependencies))],
    };
  },
};

/** What `preprocess` made of a file. */
export interface Preprocessed {
  /** Empty if any diagnostic is an error. */
  readonly bytes: Uint8Array;
  readonly diagnostics: readonly Diagnostic[];
  /** The headers that were read. */
  readonly dependencies: readonly string[];
}

/** Does what `cc -E` does. The flag `-P` leaves out the line markers, and `-dM` lists the macros instead. */
export function preprocess(source: NamedFile, options: FrontendOptions): Preprocessed {
  const translation = new Translation(source, options);
  const bytes = translation.attempt(() => {
    const { unit } = translation;
    const preprocessor = translation.startPreprocessor();
    const tokens = preprocessor.run();
    return unit.options.printsMacros
      ? printMacros(unit, preprocessor.expander)
      : printTokens(unit, tokens, unit.options.printsLineMarkers);
  });
  const { diagnostics, dependencies } = translation;
  return { bytes: bytes ?? new Uint8Array(), diagnostics, dependencies };
}

/** A function that a file declares or defines. */
export interface DeclaredFunction {
  readonly name: string;
  /** Its parameters have the names that the declaration gives them. */
  readonly signature: Signature;
  /** The types as C writes them. */
  readonly parameterTypes: readonly string[];
  readonly resultType: string;
}

/** Lists the functions that a file declares, in order, leaving out those of its headers. */
export function declaredFunctions(
  source: NamedFile,
  options: FrontendOptions,
): { functions: DeclaredFunction[]; diagnostics: readonly Diagnostic[] } {
  const translation = new Translation(source, options);
  const { sources, spellings, reporter } = translation.unit;
  const dataTypes = new DataTypes(translation.types);
  const functions = new Map<string, DeclaredFunction>();
  translation.attempt(() =>
    translation.check((written, definition, { names }) => {
      const declarators =
        written.kind === 'declaration'
          ? written.declarators
          : written.kind === 'function-definition'
            ? [written.declarator]
            : [];
      for (const declarator of declarators) {
        const meaning = names.get(declarator.name);
        const type = definition?.type ?? meaning?.type;
        if (
          meaning?.kind !== 'entity' ||
          type?.kind !== 'function' ||
          sources.locate(declarator.position).file !== source.name
        )
          continue;
        const vague = [...(type.parameters ?? []), type.result].find(
          (each) => each.kind === 'record' && !isComplete(each),
        );
        if (vague) reporter.error(declarator.position, 'incomplete-type', `'${spell(vague)}' is not defined`);
        const list = outermostDerivation(declarator);
        const listed = list?.kind === 'function' ? (list.parameters?.map((each) => each.declarator) ?? list.names) : [];
        const name = spellings.text(declarator.name);
        functions.set(name, {
          name,
          signature: dataTypes.namedSignature(
            type,
            listed.map((each) => spellings.text(each.name) || undefined),
          ),
          parameterTypes: (type.parameters ?? []).map((each) => spell(each)),
          resultType: spell(type.result),
        });
      }
    }),
  );
  return { functions: [...functions.values()], diagnostics: translation.diagnostics };
}
