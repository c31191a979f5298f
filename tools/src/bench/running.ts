// How fast compiled programs run.
import { statSync } from 'node:fs';
import wasm from '@callframe/backend-wasm';
import { CALLFRAME, WASM_TARGET } from '../corpora/processes.ts';
import { measure, measureAtLeast } from './measure.ts';
import { built, type Compiler, callframe, GCC, GCC_32, peer, type Subject, trialsOf } from './subjects.ts';
import { RatioTable } from './table.ts';

export interface Setting {
  /** The subjects by the name of their mean. */
  readonly groups: Readonly<Record<string, readonly Subject[]>>;
  readonly corpora?: string;
  readonly rounds: number;
  /** The names of the programs to measure. */
  readonly only: RegExp;
  /** Whether to leave out all peers but the one that the ratios are to. */
  readonly brief?: boolean;
}

/** Each column gives the command that starts a subject. */
type Columns = Readonly<Record<string, (subject: Subject) => readonly string[]>>;

function compare(title: string, columns: Columns, { groups, rounds }: Setting, isLong = false): void {
  const table = new RatioTable(title, Object.keys(columns));
  for (const [group, subjects] of Object.entries(groups)) {
    for (const subject of subjects) {
      const starts = Object.values(columns).map((start) => start(subject));
      const costs = measure(trialsOf(subject, starts, isLong ? subject.longWorkload : undefined), rounds);
      table.add(
        subject.name,
        costs.map(({ seconds }) => seconds),
      );
    }
    table.addMean(group);
  }
}

function natively(compilers: readonly Compiler[]): Columns {
  return Object.fromEntries(
    compilers.map((compiler) => [compiler.name, (subject: Subject) => [built(subject, compiler)]]),
  );
}

function emulated(path: string, ...options: string[]): string[] {
  return [...CALLFRAME, 'run', path, ...options, '--dir', '.', '--'];
}

export function nativeSpeed(setting: Setting): void {
  const others = setting.brief
    ? []
    : [peer('clang', '-O2'), peer('gcc', '-O0'), peer('tcc'), callframe('x86-64', '-O0')];
  compare('Run time on x86-64', natively([GCC, callframe('x86-64'), ...others]), setting);
}

export function nativeSpeed32(setting: Setting): void {
  compare('Run time on x86-32', natively([GCC_32, callframe('x86-32')]), setting);
}

export function programSize({ groups }: Setting): void {
  const compilers = [peer('gcc', '-O2', '-static', '-s'), callframe('x86-64')];
  const table = new RatioTable('Size of the static program', ['gcc -O2 -static -s', 'ours -O2']);
  for (const subject of Object.values(groups).flat())
    table.add(
      subject.name,
      compilers.map((compiler) => statSync(built(subject, compiler)).size / 1024),
      'KB',
    );
}

export function javaSpeed(setting: Setting): void {
  const java = (subject: Subject): string[] => ['java', '-jar', built(subject, callframe('jvm'))];
  compare('Run time under java', { ...natively([GCC]), 'java -jar': java }, setting, true);
}

export function wasmSpeed(setting: Setting): void {
  const node = (subject: Subject): readonly string[] =>
    wasm.nativeCommand?.(built(subject, callframe(WASM_TARGET))) ?? [];
  compare('Run time as WebAssembly', { ...natively([GCC]), node }, setting);
}

/** HotSpot's interpreter can need over twenty minutes for a kernel that works on memory, so it is not waited for. */
export function jvmEmulatorSpeed({ groups }: Setting): void {
  const patience = 90;
  const title = `Run time of the same JAR. The peer is stopped at ${patience} s, which makes the ratio an upper bound`;
  const table = new RatioTable(title, ['java -Xint', 'our emulator']);
  for (const subject of groups.kernels) {
    const jar = built(subject, callframe('jvm'));
    const [theirs, ours] = trialsOf(subject, [['java', '-Xint', '-jar', jar], emulated(jar)]);
    table.add(subject.name, [measureAtLeast(theirs, patience), measure([ours], 1)[0].seconds]);
  }
  table.addMean('kernels');
}

export function x86EmulatorSpeed(setting: Setting): void {
  compareWithQemu('qemu-x86_64', GCC, 'x86-64', setting);
  compareWithQemu('qemu-i386', GCC_32, 'x86-32', setting);
}

export function aarch64EmulatorSpeed(setting: Setting): void {
  compareWithQemu('qemu-aarch64', peer('aarch64-linux-gnu-gcc', '-O2'), 'aarch64', setting);
}

function compareWithQemu(qemu: string, { command }: Compiler, target: string, setting: Setting): void {
  const program = (subject: Subject): string => built(subject, peer(...command, '-static'));
  const ours = (subject: Subject): string[] => emulated(program(subject), '-t', target);
  const columns: Columns = {
    [qemu]: (subject) => [qemu, program(subject)],
    'our emulator': ours,
    'with no cache': (subject) => ['env', 'CALLFRAME_CACHE=/dev/null', ...ours(subject)],
  };
  compare('Run time of the same program, built by gcc -O2 -static', columns, setting);
}
