import { literalText } from '../source/quoted.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import { extensionsUnder } from '../source/unit.ts';
import { isGivenWarning, isWarningName } from '../source/warning-names.ts';
import { spellingOf, type TokenList } from './lexeme.ts';
import { Macro } from './macro.ts';
import type { Preprocessor } from './preprocessor.ts';

/** Carries out the pragmas that are the preprocessor's own, and passes the others on. */
export function runPragma(preprocessor: Preprocessor, tokens: TokenList, position: Position): void {
  const { unit, expander, savedMacros } = preprocessor;
  const { spellings, reporter } = unit;
  const parts: Spelling[] = tokens.filter((_, at) => at % 2 === 0).map(spellingOf);
  const [first, second] = parts.map((part) => spellings.text(part));
  const strings = parts.filter((part) => spellings.kind(part) === Token.String);
  const said = (): string => literalText(unit, strings, position);

  switch (first === 'GCC' ? `GCC ${second}` : first) {
    case 'once':
      preprocessor.headers.includeOnce(preprocessor.header);
      break;
    case 'GCC system_header':
      preprocessor.treatAsSystemHeader(position);
      break;
    case 'GCC warning':
      reporter.warning(position, 'pragma', said());
      break;
    case 'GCC error':
      reporter.error(position, 'pragma', said());
      break;
    case 'push_macro': {
      const saved = savedMacros.get(said()) ?? [];
      saved.push(expander.macro(spellings.of(said())));
      savedMacros.set(said(), saved);
      break;
    }
    case 'pop_macro': {
      const saved = savedMacros.get(said());
      if (saved?.length) expander.define(spellings.of(said()), saved.pop());
      break;
    }
    case 'GCC diagnostic':
      preprocessor.mark('pragma', position, preprocessor.textOf(tokens));
      controlWarnings(preprocessor, spellings.text(parts[2] ?? 0), said(), position);
      break;
    case 'GCC target':
    case 'GCC push_options':
    case 'GCC pop_options':
    case 'GCC reset_options': {
      const { target, savedTargets } = preprocessor;
      const added = strings.map((each) => literalText(unit, [each], position));
      if (second === 'push_options') savedTargets.push(target);
      else if (second === 'pop_options') changeTarget(preprocessor, savedTargets.pop() ?? target, position);
      else changeTarget(preprocessor, second === 'target' ? [target, ...added].join() : '', position);
      preprocessor.mark('pragma', position, preprocessor.textOf(tokens));
      break;
    }
    default:
      preprocessor.mark(
        'pragma',
        position,
        preprocessor.textOf(first === 'pack' || first === 'message' ? expander.expandList(tokens) : tokens),
      );
  }
}

/** As in gcc, macros such as `__AVX2__` follow the pragma. Options that are refused change nothing. */
function changeTarget(preprocessor: Preprocessor, target: string, position: Position): void {
  const { unit, expander } = preprocessor;
  const [before, after] = [preprocessor.target, target].map(
    (options) => extensionsUnder(unit, options, position)?.macros,
  );
  if (!before || !after) return;
  preprocessor.target = target;
  for (const name of Object.keys({ ...before, ...after })) {
    if (name in before && name in after) continue;
    const macro = Object.assign(new Macro(position), { compute: () => unit.spellings.of(after[name], Token.Number) });
    expander.define(unit.spellings.of(name), name in after ? macro : undefined);
  }
}

/** `#pragma GCC diagnostic ACTION "-WNAME"` */
function controlWarnings({ unit, pragmas }: Preprocessor, action: string, flag: string, position: Position): void {
  const { reporter } = unit;
  if (action === 'push') reporter.warnings.push();
  else if (action === 'pop') reporter.warnings.pop(pragmas.length);
  else if ((action !== 'ignored' && action !== 'warning' && action !== 'error') || !flag.startsWith('-W'))
    reporter.warning(position, 'pragma', 'this #pragma GCC diagnostic is malformed, and is ignored');
  else if (action === 'error' && isWarningName(flag.slice(2)) && !isGivenWarning(flag.slice(2)))
    reporter.warning(position, 'pragma', `the warning '${flag}' is never given, so it cannot be made an error`);
  else if (action === 'ignored' || isWarningName(flag.slice(2)))
    reporter.warnings.treat(pragmas.length, flag.slice(2).split('=')[0], action);
  else reporter.warning(position, 'pragma', `there is no warning '${flag}'`);
}
