// The options of GNU ld and as, for our own linker and assembler. Each one is honoured, or harmless for a stated reason,
// or an error. With `--libc system` the linker's go to the system's linker instead.
import { UsageError } from '../report.ts';
import { applyOption, type Effect, type FileOperand, type OptionTable, type Request } from './request.ts';

/** A file or a `-l` library, with the state that the options before it leave. */
export interface LinkInput {
  readonly operand: FileOperand | { readonly kind: 'library'; readonly name: string };
  readonly wholeArchive: boolean;
  readonly group: number | undefined;
}

class LinkLine {
  readonly inputs: LinkInput[] = [];
  wholeArchive = false;
  group: number | undefined = undefined;
  /** For `--push-state`. */
  readonly saved: boolean[] = [];
  printsVersion = false;
  stopsAfterVersion = false;
  readonly request: Request;

  constructor(request: Request) {
    this.request = request;
  }

  add(operand: LinkInput['operand']): void {
    this.inputs.push({ operand, wholeArchive: this.wholeArchive, group: this.group });
  }
}

type State = Pick<LinkLine, 'request'>;

/** Gives a setting this value, or else the option's own. */
const setting =
  (name: string, value?: string | boolean): Effect<State> =>
  ({ request }, given) =>
    request.want(name, value ?? given);

const listed =
  (name: string): Effect<State> =>
  ({ request }, item) =>
    request.wantAlso(name, item);

const KEYWORDS: OptionTable<LinkLine> = [
  ['(no)?relro', ({ request }, no) => request.want('relro', !no)],
  ['(no)?separate-code', ({ request }, no) => request.want('separate-code', !no)],
  ['execstack', setting('stack', 'executable')],
  ['noexecstack', setting('stack', 'non-executable')],
  ['muldefs', setting('allow-multiple-definition', true)],
  ['max-page-size=(.+)', setting('max-page-size')],
  ['common-page-size=.+', 'It only tunes the layout.'],
  [
    'now|lazy|defs|text|nodlopen|nodelete|origin|(?:no)?combreloc|(?:no)?pack-relative-relocs',
    'These concern the dynamic linker, which a static program never meets.',
  ],
];

const LINKER_OPTIONS: OptionTable<LinkLine> = [
  ['--?(no-)?whole-archive', (line, no) => Object.assign(line, { wholeArchive: !no })],
  ['--?start-group|-\\(', (line) => Object.assign(line, { group: line.inputs.length })],
  ['--?end-group|-\\)', (line) => Object.assign(line, { group: undefined })],
  ['--push-state', (line) => line.saved.push(line.wholeArchive)],
  ['--pop-state', (line) => Object.assign(line, { wholeArchive: line.saved.pop() ?? false })],
  [
    '-[vV]|(--version)',
    (line, stops) => Object.assign(line, { printsVersion: true, stopsAfterVersion: Boolean(stops) }),
  ],
  ['-l VALUE', (line, name) => line.add({ kind: 'library', name })],
  ['-L VALUE', ({ request }, folder) => request.libraryDirectories.push(folder)],
  [
    '-z VALUE',
    (line, keyword) => {
      if (!applyOption(KEYWORDS, line, keyword, [])) refuse(`-z ${keyword}`);
    },
  ],
  ['-s|--?strip-all', setting('strip', 'all')],
  ['-S|--?strip-debug', setting('strip', 'debug')],
  ['-x|--discard-all', setting('discard-locals', true)],
  ['--?(no-)?gc-sections', ({ request }, no) => request.want('no-gc-sections', no !== undefined)],
  ['--allow-multiple-definition', setting('allow-multiple-definition', true)],
  ['--build-id(?:=(.+))?', ({ request }, style = 'sha1') => request.want('build-id', style)],
  ['-e|--entry=VALUE', setting('entry-symbol')],
  ['-Ttext-segment|--image-base=VALUE', setting('image-base')],
  ['-u|--undefined=VALUE', listed('undefined')],
  ['--require-defined=VALUE', listed('require-defined')],
  ['--?defsym=VALUE', listed('defsym')],
  ['--?wrap=VALUE', listed('wrap')],

  ['--?no-undefined|-static|-Bstatic|-X|--discard-locals', 'These name the default.'],
  ['-O\\d|--sort-common(?:=\\w+)?|--(?:no-)?relax', 'These only tune the layout.'],
  ['--(?:no-)?fatal-warnings|--(?:no-)?warn-(?:common|once|execstack|rwx-segments)', 'Our linker gives no warnings.'],
  [
    '--?(?:no-)?(?:as-needed|export-dynamic|allow-shlib-undefined|copy-dt-needed-entries)|-E|-B(?:dynamic|symbolic(?:-functions)?)|' +
      '--hash-style=\\w+|--(?:en|dis)able-new-dtags|--eh-frame-hdr',
    'These concern shared libraries, which a static program neither is nor uses.',
  ],
  ['--?rpath(?:-link)?|-R=VALUE', 'A static program searches for no libraries.'],
];

const ASSEMBLER_OPTIONS: OptionTable<State> = [
  ['--defsym=VALUE', listed('assembler-defsym')],
  ['-I VALUE', listed('assembler-include')],
  ['--execstack', setting('assembler-stack', 'executable')],
  ['--noexecstack', setting('assembler-stack', 'non-executable')],
  ['-W|--(?:no-)?warn|--fatal-warnings', 'Our assembler gives no warnings.'],
];

function refuse(option: string): never {
  throw new UsageError(`our linker has no option '${option}'; to use the system's linker, give --libc system`);
}

/** Reads the files and the linker's words in order, and adds the settings that they ask for to the request. */
export function readLinkLine(request: Request): Pick<LinkLine, 'inputs' | 'printsVersion' | 'stopsAfterVersion'> {
  const line = new LinkLine(request);
  // An option and its value may come in two operands, as in `-Xlinker -rpath -Xlinker lib`.
  const words: string[] = [];
  const flush = (): void => {
    for (let word = words.shift(); word !== undefined; word = words.shift()) {
      request.option = word;
      if (word === '') continue;
      if (!word.startsWith('-')) line.add({ kind: 'file', path: word });
      else if (!applyOption(LINKER_OPTIONS, line, word, words)) refuse(word);
    }
  };
  for (const operand of request.operands) {
    if (operand.kind === 'linker') words.push(...operand.words);
    else {
      flush();
      line.add(operand);
    }
  }
  flush();
  return line;
}

/** Adds the settings that `-Wa,` asks for to the request. */
export function readAssemblerWords(request: Request): void {
  const words = [...request.assemblerWords];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    request.option = `-Wa,${word}`;
    if (!applyOption(ASSEMBLER_OPTIONS, { request }, word, words))
      throw new UsageError(`the assembler option '${word}' is unrecognized or not supported`);
  }
}
