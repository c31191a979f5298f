// Reads gcc's command line.
import { readFileSync } from 'node:fs';
import { splitDefinition } from '../compile.ts';
import { UsageError } from '../report.ts';

/** An input, or something for the linker, in the order given. */
export type Operand =
  | { readonly kind: 'file'; readonly path: string; readonly language?: string }
  | { readonly kind: 'library'; readonly name: string }
  | { readonly kind: 'linker'; readonly words: readonly string[] };

export class Request {
  /** Where to stop; the earliest that is asked for holds. */
  readonly stages = new Set<string>();
  readonly operands: Operand[] = [];
  /** Options that have one value, the last. */
  readonly values = new Map<string, string>();
  /** Options that collect their values. */
  private readonly lists = new Map<string, string[]>();
  readonly macros: Record<string, string | undefined> = {};
  /** All the options without a value of their own. */
  readonly flags: string[] = [];

  has(...flags: string[]): boolean {
    return flags.some((flag) => this.flags.includes(flag));
  }

  last(pattern: RegExp): string | undefined {
    return this.flags.findLast((flag) => pattern.test(flag));
  }

  all(option: string): string[] {
    const list = this.lists.get(option) ?? [];
    this.lists.set(option, list);
    return list;
  }
}

/** These take a value, in the same word or the next. */
const VALUED =
  /^(-o|-I|-D|-U|-L|-l|-x|-MF|-MT|-MQ|-include|-isystem|-iquote|-idirafter|-Xlinker|-Xpreprocessor|-z|--param|--libc|--target)(.*)$/s;

/** These would change what the program means or how it calls, so ignoring them would give wrong code. */
const UNSUPPORTED = new RegExp(
  `^(${[
    '-f(short-enums|short-wchar|pack-struct.*|reg-struct-return|unsigned-bitfields|single-precision-constant|trapv)',
    '-f(openmp|sanitize=.*|profile-.*|test-coverage|instrument-functions|exec-charset=.*|leading-underscore)',
    '-f(rounding-math|signaling-nans|non-call-exceptions|fixed-.*|call-(used|saved)-.*|sso-struct.*)',
    '-m(16|x32|rtd|regparm=.*|sseregparm|align-double|long-double-(64|128)|ms-bitfields|abi=ms|cmodel=(large|kernel))',
    '-m(no-sse2?|no-red-zone|soft-float|general-regs-only)',
    '-pg?|--coverage',
  ].join('|')})$`,
);

const KNOWN = new RegExp(
  `^(${[
    '-[fmWOg].*|-std=.*|-d(M|umpversion|umpfullversion|umpmachine)|-print-.*|-M(M|D|MD|P)?|-[wvsPC]',
    '-(ansi|pedantic|pedantic-errors|pipe|pthread|nostdinc|nostdlib|static|static-libgcc|shared|rdynamic|pie|no-pie)',
    '--(version|help|debug-frames)',
  ].join('|')})$`,
);

/** `@FILE` stands for the words in the file. */
function expanded(word: string): string[] {
  if (word[0] !== '@') return [word];
  const words = readFileSync(word.slice(1), 'utf8').match(/(?:"(?:\\.|[^"])*"|'[^']*'|\\.|\S)+/g) ?? [];
  return words.map((each) =>
    each.replace(
      /\\(.)|"((?:\\.|[^"])*)"|'([^']*)'/g,
      (_, escaped, double, single) => escaped ?? double?.replace(/\\(.)/g, '$1') ?? single,
    ),
  );
}

/** `-Wp,-MD,FILE` and the like hold options of their own. */
function preprocessorOptions(word: string): string[] {
  const [first, ...rest] = word.split(',').slice(1);
  return /^-MM?D$/.test(first) ? [first, '-MF', ...rest] : [first, ...rest];
}

export function readRequest(given: readonly string[]): Request {
  const request = new Request();
  const words = given.flatMap(expanded).flatMap((word) => (word.startsWith('-Wp,') ? preprocessorOptions(word) : word));
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, option, joined] = VALUED.exec(word) ?? [];
    if (option) {
      const value = joined === '' ? words.shift() : option.startsWith('--') ? joined.slice(1) : joined;
      if (value === undefined) throw new UsageError(`missing argument to '${option}'`);
      if (option === '-Xpreprocessor') words.unshift(value);
      else take(request, option, value);
    } else if (word === '-' || word[0] !== '-') {
      const language = request.values.get('-x');
      request.operands.push({ kind: 'file', path: word, language: language === 'none' ? undefined : language });
    } else if (word.startsWith('-Wl,')) request.operands.push({ kind: 'linker', words: word.split(',').slice(1) });
    else if (/^-[cSE]$/.test(word)) request.stages.add(word);
    else if (UNSUPPORTED.test(word)) throw new UsageError(`the option '${word}' is not supported`);
    else if (KNOWN.test(word)) request.flags.push(word);
    else throw new UsageError(`unrecognized command-line option '${word}'`);
  }
  return request;
}

function take(request: Request, option: string, value: string): void {
  if (option === '-D') Object.assign(request.macros, Object.fromEntries([splitDefinition(value)]));
  else if (option === '-U') request.macros[value] = undefined;
  else if (option === '-l') request.operands.push({ kind: 'library', name: value });
  else if (option === '-Xlinker') request.operands.push({ kind: 'linker', words: [value] });
  else if (option === '-z') request.operands.push({ kind: 'linker', words: ['-z', value] });
  else {
    request.values.set(option, value);
    request.all(option).push(value);
  }
}
