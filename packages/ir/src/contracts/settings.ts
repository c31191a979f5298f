// Settings are the options that only some targets have. A backend or target declares its own, and the command line and
// the playground derive their flags and controls from the declarations.
import { compileError } from '../diagnostics/index.ts';

interface Described {
  /** A phrase for `--help`, such as `the syntax of listings`. */
  readonly description: string;
  /** Set if it has no `--flag` and no control in the playground, so that only `cc` and the API give it. */
  readonly hidden?: boolean;
  /**
   * The outputs that the setting changes, if not all. The playground offers only the settings that change a program.
   */
  readonly outputs?: readonly string[];
  /** Set if giving it asks for a library rather than a program, as the JVM's `class` does. */
  readonly makesLibrary?: boolean;
}

/** One setting. Its name is lower-case words joined by hyphens, and its flag is `--` and the name. */
export type SettingDeclaration = Described &
  (
    | { readonly kind: 'switch' }
    /** The first choice is the default. */
    | { readonly kind: 'choice'; readonly choices: readonly string[] }
    /** `placeholder` stands for the value in `--help`. A list's flag is given once for each item. */
    | { readonly kind: 'text' | 'list'; readonly placeholder: string }
  );

/**
 * Settings by name. Declare them `as const satisfies SettingDeclarations`, so that `readSettings` knows their types.
 */
export type SettingDeclarations = Readonly<Record<string, SettingDeclaration>>;

/** Values by name, as a caller gives them. Undefined is the same as leaving a setting out. */
export type Settings = Readonly<Record<string, boolean | string | readonly string[] | undefined>>;

/** The checked values of some declared settings, with their defaults filled in. */
export type SettingsOf<Declared extends SettingDeclarations> = {
  readonly [Name in keyof Declared]: ValueOf<Declared[Name]>;
};

type ValueOf<Declaration> = Declaration extends { readonly choices: readonly (infer Choice)[] }
  ? Choice
  : Declaration extends { readonly kind: 'switch' }
    ? boolean
    : Declaration extends { readonly kind: 'list' }
      ? readonly string[]
      : string | undefined;

/**
 * Checks the given settings against the declared ones, and fills in the defaults: off, the first choice, no text and
 * the empty list. An unknown name or a wrong value is a `CompileError`, whose message names the `owner`.
 */
export function readSettings<Declared extends SettingDeclarations>(
  owner: string,
  declared: Declared,
  given: Settings = {},
): SettingsOf<Declared> {
  const names = Object.keys(declared);
  const unknown = Object.keys(given).find((name) => given[name] !== undefined && !names.includes(name));
  if (unknown !== undefined)
    throw compileError('unknown-setting', `${owner} has no setting '${unknown}'; it has ${names.join(', ') || 'none'}`);
  const values = names.map((name) => [name, checked(`${owner}'s setting '${name}'`, declared[name], given[name])]);
  return Object.fromEntries(values);
}

function checked(subject: string, declaration: SettingDeclaration, value: Settings[string]): Settings[string] {
  const refuse = (wanted: string): never => {
    throw compileError('invalid-setting', `${subject} takes ${wanted}, not ${JSON.stringify(value)}`);
  };
  switch (declaration.kind) {
    case 'switch':
      // The empty text stands for a flag that was given without a value.
      if (value === true || value === '') return true;
      return value === undefined || value === false ? false : refuse('true or false');
    case 'choice': {
      const { choices } = declaration;
      return choices.find((choice) => value === undefined || value === choice) ?? refuse(choices.join(' or '));
    }
    case 'text':
      return value === undefined || typeof value === 'string' ? value : refuse('a text');
    case 'list':
      return value === undefined || Array.isArray(value) ? (value ?? []) : refuse('a list of texts');
  }
}
