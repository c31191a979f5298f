// gcc's options. Each one is honoured, or harmless for a stated reason, or an error, which configure scripts probe for.
// The options of the language itself, -W among them, are in the C front end's table.
import { isLanguageFlag } from '@callframe/frontend-c';
import { splitDefinition } from '../compile.ts';
import { UsageError } from '../report.ts';
import { quoteForMake } from './dependencies.ts';
import { applyOption, type Effect, type OptionTable, Request } from './request.ts';
import { expandResponseFiles } from './response-files.ts';

const set =
  (changes: (...groups: string[]) => Partial<Request>): Effect<Request> =>
  (request, ...groups) =>
    Object.assign(request, changes(...groups));

const toLinker = (request: Request, ...words: string[]): unknown => request.operands.push({ kind: 'linker', words });

function define({ macros }: Request, name: string, text: string | undefined): void {
  // The front end reads the macros in the order of insertion.
  delete macros[name];
  macros[name] = text;
}

function chooseLibrary(request: Request, choice: string): void {
  if (choice !== 'own' && choice !== 'system') throw new UsageError(`--libc takes 'own' or 'system', not '${choice}'`);
  request.usesSystemLibrary = choice === 'system';
}

/** `-fNAME` or `-fno-NAME`, for any of the names. */
const either = (names: string): string => `-f(?:no-)?(?:${names.trim().split(/\s+/).join('|')})`;

const OPTIONS: OptionTable<Request> = [
  // What to do.
  ['(--help|--version|-dump(?:version|fullversion|machine))', (request, query) => request.queries.push(query)],
  ['-?(-print-.+)', (request, query) => request.queries.push(query)],
  ['-v|--verbose', set(() => ({ isVerbose: true }))],
  ['(-[cSE]|-fsyntax-only)', (request, stop) => request.stops.add(stop)],
  ['-o VALUE', set((output) => ({ output }))],
  ['-x VALUE', set((language) => ({ language: language === 'none' ? undefined : language }))],
  ['--target=VALUE', set((target) => ({ target }))],
  ['--libc=VALUE', chooseLibrary],

  // Preprocessing.
  ['-D VALUE', (request, definition) => define(request, ...splitDefinition(definition))],
  ['-U VALUE', (request, name) => define(request, name, undefined)],
  ['-I VALUE', (request, folder) => request.includeDirectories.push(folder)],
  ['-isystem VALUE', (request, folder) => request.systemDirectories.push(folder)],
  ['-idirafter VALUE', (request, folder) => request.lastDirectories.push(folder)],
  ['(-include|-iquote) VALUE', (request, option, path) => request.flags.push(option + path)],
  ['-nostdinc', set(() => ({ hasStandardHeaders: false }))],
  ['(-MM?D?)', set((ruleKind) => ({ ruleKind }))],
  ['-MF VALUE', set((ruleFile) => ({ ruleFile }))],
  ['-MT VALUE', (request, name) => request.ruleTargets.push(name)],
  ['-MQ VALUE', (request, name) => request.ruleTargets.push(quoteForMake(name))],
  ['-MP', set(() => ({ hasPhonyRules: true }))],

  // Code.
  ['-O(\\d*|[sgz]|fast)', set((level) => ({ level: level === '0' || level === 'g' ? 0 : 2, hasLevel: true }))],
  ['-g(?:gdb)?([0-3]?)|-gdwarf(?:-4)?', set((level) => ({ debug: level !== '0' }))],
  ['--debug-frames', (request) => request.want('debug-frames', true)],
  ['-f(no-)?omit-frame-pointer', (request, no) => request.want('frame-pointer', no !== undefined)],
  ['-f(no-)?stack-clash-protection', (request, no) => request.want('stack-clash-protection', !no)],
  [
    '-fcf-protection(?:=(full|branch|return|none))?',
    (request, kind = 'full') => request.want('cf-protection', kind === 'none' ? undefined : kind),
  ],
  ['-m(no-)?red-zone', (request, no) => request.want('no-red-zone', no !== undefined)],
  ['-march=(.+)', (request, processor) => request.want('march', processor)],
  [
    '-m((?:no-)?(?:s?sse3|sse4(?:\\.[12])?|avx2?|fma|f16c|aes|pclmul|movbe|popcnt|lzcnt|abm|bmi2?))',
    (request, extension) => request.wantAlso('extension', extension),
  ],
  ['-masm=(att|intel)', (request, syntax) => request.want('syntax', syntax)],
  ['-m32|-m64', 'They choose the target, through `machineOptions`.'],
  ['-Wa,(.*)', (request, words) => request.assemblerWords.push(...words.split(','))],
  ['-Xassembler VALUE', (request, word) => request.assemblerWords.push(word)],

  // Linking.
  ['--launcher(=emulate)?', set((emulates) => ({ launcher: emulates ? 'emulate' : 'native' }))],
  ['--library', (request) => request.linkModes.push('-shared')],
  ['-L VALUE', (request, folder) => request.libraryDirectories.push(folder)],
  ['-l VALUE', (request, name) => toLinker(request, `-l${name}`)],
  ['-Wl,(.*)', (request, words) => toLinker(request, ...words.split(','))],
  ['-Xlinker VALUE', toLinker],
  ['(-z) VALUE', toLinker],
  ['(-[ueT])=VALUE', toLinker],
  ['(-s)', toLinker],
  [
    '(-(?:static(?:-pie|-libgcc)?|shared(?:-libgcc)?|rdynamic|(?:no-)?pie|r|no(?:stdlib|startfiles|defaultlibs)|fuse-ld=.+))',
    (request, mode) => request.linkModes.push(mode),
  ],

  // Harmless.
  ['-pipe|-fpch-(?:deps|preprocess)|-frandom-seed=.*', 'We write no temporary files, and nothing is random.'],
  [
    `${either('diagnostics-(?:color(?:=\\w+)?|show-[\\w-]+|urls=\\w+) show-column')}|-f(?:message-length|max-errors)=\\d+`,
    'These change only how messages look.',
  ],
  [
    either(`align-(?:functions|jumps|labels|loops)(?:=[\\d:]+)? caller-saves crossjumping cse-follow-jumps defer-pop
      expensive-optimizations gcse guess-branch-probability inline-(?:functions(?:-called-once)?|small-functions|limit=\\d+)
      ipa-(?:cp|cp-clone|icf|pta|ra|sra) ivopts jump-tables merge-constants optimize-sibling-calls partial-inlining
      peel-loops peephole2? prefetch-loop-arrays rename-registers reorder-(?:blocks(?:-and-partition)?|functions)
      schedule-insns2? strength-reduce tracer tree-(?:dse|pre|sra|vrp|(?:loop-|slp-)?vectorize) unit-at-a-time
      unroll-(?:all-)?loops unswitch-loops vect-cost-model(?:=[\\w-]+)? web`),
    "These tune gcc's optimiser, and leave a program's meaning alone.",
  ],
  [
    either('lto(?:=\\w+)? lto-partition=\\w+ fat-lto-objects use-linker-plugin'),
    'Objects hold machine code either way, as with -ffat-lto-objects.',
  ],
  [either('(?:function|data)-sections'), 'Each function and object always has a section of its own.'],
  [
    either('(?:asynchronous-)?unwind-tables'),
    'Unwind tables are always made, and cost nothing when they are not used.',
  ],
  [either('plt'), 'It chooses only when the dynamic linker binds a call.'],
  [
    `${either('ident var-tracking(?:-assignments)? eliminate-unused-debug-types')}|-g(?:no-)?(?:record-gcc-switches|column-info)`,
    'These add or drop notes for debuggers that we never write.',
  ],
  ['-fno-(?:stack-check|sanitize=.+|openmp|profile-arcs|lax-vector-conversions)', 'These name the default.'],
  ['-mtune=[\\w-]+', 'Our code is tuned for no one processor.'],
  ['-m(?:sse2?|fpmath=sse|80387|ieee-fp|abi=sysv|cmodel=small)', 'These name the default.'],
  ['-mno-(?:mmx|3dnow|sse4a|avx\\w+|fma4|ms-bitfields)', 'We never use these.'],
  ['-m(?:no-)?omit-leaf-frame-pointer', 'A frame pointer that is asked for is kept in leaf functions too.'],
  ['-mtls-dialect=gnu2?', 'Both ways to reach thread-local storage work together in one program.'],
];

/** Other spellings of options. Each gives the words that it stands for, and may take its value from `rest`. */
function respell(word: string, rest: string[]): string[] | undefined {
  if (word === '--param') return [`--param=${rest.shift()}`];
  if (word === '-Xpreprocessor') return rest.splice(0, 1);
  if (/^--(std=|pedantic|ansi$|static$|shared$)/.test(word)) return [word.slice(1)];
  if (!word.startsWith('-Wp,')) return undefined;
  return word
    .split(',')
    .slice(1)
    .flatMap((each) => (/^-MM?D$/.test(each) ? [each, '-MF'] : each));
}

export function readRequest(given: readonly string[]): Request {
  const request = new Request();
  const words = expandResponseFiles(given, request.responseFiles);
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    request.option = word;
    const respelled = respell(word, words);
    if (word.startsWith('-m')) request.machineOptions.push(word);
    if (respelled) words.unshift(...respelled);
    else if (word === '-' || !word.startsWith('-'))
      request.operands.push({ kind: 'file', path: word, language: request.language });
    else if (applyOption(OPTIONS, request, word, words)) continue;
    else if (isLanguageFlag(word)) request.flags.push(word);
    else throw new UsageError(`the command-line option '${word}' is unrecognized or not supported`);
  }
  return request;
}
