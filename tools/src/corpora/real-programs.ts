// How to build and exercise the programs that corpora/unpack provides.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRepository } from './processes.ts';

/** One run of a program, in an empty working folder that it shares with the program's other runs. */
export interface Workload {
  readonly arguments: readonly string[];
  readonly input?: Uint8Array;
  /** The part of the output that every correct build prints alike; all of it by default. */
  readonly essence?: RegExp;
}

export interface RealProgram {
  readonly name: string;
  /** Source files and `-D` options, which every compiler takes alike. */
  readonly sources: readonly string[];
  readonly workloads: readonly Workload[];
  /** For benchmarks: one that takes gcc's build a few seconds. */
  readonly longWorkload?: Workload;
}

export const SQLITE_OPTIONS = ['-DSQLITE_THREADSAFE=0', '-DSQLITE_OMIT_LOAD_EXTENSION'];

const FILL_DATABASE = `
  create table squares(n integer primary key, square real, word text);
  with recursive counter(n) as (select 1 union all select n + 1 from counter where n < 20000)
  insert into squares select n, n * n / 7.0, printf('%x-%s', n * 2654435761 % 65536, n % 13) from counter;
  create index by_word on squares(word);
  begin; delete from squares where n % 3 = 0; rollback;
  delete from squares where n % 5 = 0; vacuum;`;

const QUERY_DATABASE = `
  pragma integrity_check;
  select count(*), round(sum(square), 1), min(word), max(word) from squares;
  select word, square, date('2000-01-01', n || ' days') from squares order by word limit 20;
.mode box
  select n % 4 as rest, count(*), round(avg(square), 3) from squares group by rest;
.schema`;

export function realPrograms(corpora: string): RealProgram[] {
  const sourcesIn = (folder: string, except: string): string[] =>
    readdirSync(join(corpora, folder))
      .filter((name) => name.endsWith('.c') && name !== except)
      .sort()
      .map((name) => join(corpora, folder, name));
  const inCorpora = (folder: string, names: string): string[] =>
    names.split(' ').map((name) => join(corpora, folder, `${name}.c`));
  const own = (name: string): string => inRepository(`bench/real/${name}`);
  const includes = (...folders: string[]): string[] => folders.map((folder) => `-I${join(corpora, folder)}`);
  const sqlite = (name: string): string => join(corpora, 'sqlite', name);
  const script = readFileSync(inRepository('bench/workload.lua'), 'utf8');
  const text = readFileSync(sqlite('sqlite3.c'));
  const compressing = (option: string, copies: number): Workload => ({
    arguments: [option],
    input: Buffer.concat(new Array(copies).fill(text)),
  });
  const scripted = (words: string[], name: string, prologue: string): Workload => ({
    arguments: words,
    input: Buffer.from(`${prologue}\n${readFileSync(own(name))}`),
  });
  /** A program whose long workload is the usual one at five times the size. */
  const sized = (
    name: string,
    sources: string[],
    size: number,
    workloadOf: (size: number) => Workload,
  ): RealProgram => ({ name, sources, workloads: [workloadOf(size)], longWorkload: workloadOf(5 * size) });
  const counted = (count: number): Workload => ({ arguments: [`${count}`] });
  const speedTest = (size: number): Workload => ({
    arguments: ['--memdb', '--size', `${size}`, '--verify'],
    essence: /Verification Hash: .*/,
  });
  return [
    {
      name: 'lua',
      sources: sourcesIn('lua', 'luac.c'),
      workloads: [{ arguments: ['-'], input: Buffer.from(script) }],
      longWorkload: { arguments: ['-'], input: Buffer.from(`for round = 1, 4 do\n${script}\nend`) },
    },
    {
      name: 'speedtest1',
      sources: [sqlite('sqlite3.c'), sqlite('speedtest1.c'), ...SQLITE_OPTIONS],
      workloads: [speedTest(20)],
      longWorkload: speedTest(130),
    },
    {
      name: 'sqlite-shell',
      sources: [sqlite('sqlite3.c'), sqlite('shell.c'), ...SQLITE_OPTIONS],
      workloads: [FILL_DATABASE, QUERY_DATABASE].map((text) => ({
        arguments: ['-bail', 'squares.db'],
        input: Buffer.from(text),
      })),
    },
    sized('minigzip', [...sourcesIn('zlib', 'example.c'), '-DHAVE_UNISTD_H'], 1, (size) => compressing('-9', size)),
    sized(
      'bzip2',
      inCorpora('bzip2', 'blocksort bzip2 bzlib compress crctable decompress huffman randtable'),
      1,
      (size) => compressing('-9', size),
    ),
    sized('lz4', [...sourcesIn('lz4/lib', ''), ...sourcesIn('lz4/programs', ''), ...includes('lz4/lib')], 2, (size) =>
      compressing('-9', size),
    ),
    sized('mujs', [own('script.c'), ...inCorpora('mujs', 'one'), ...includes('mujs')], 4, (size) =>
      scripted([], 'workload.js.txt', `var rounds = ${size};`),
    ),
    sized('jimsh', inCorpora('jimtcl/autosetup', 'jimsh0'), 6, (size) =>
      scripted(['-'], 'workload.tcl', `set rounds ${size}`),
    ),
    sized(
      'digests',
      [
        own('digests.c'),
        ...inCorpora('libmd/src', 'md5 sha1 sha2 rmd160'),
        ...inCorpora('lz4/lib', 'xxhash'),
        `-I${own('')}`,
        ...includes('libmd/include', 'lz4/lib'),
      ],
      40,
      counted,
    ),
    sized('images', [own('images.c'), ...includes('libstb')], 2, counted),
    sized(
      'speech',
      [
        own('speech.c'),
        ...inCorpora(
          'libgsm/src',
          'add code decode gsm_create gsm_decode gsm_encode long_term lpc preprocess rpe short_term table',
        ),
        '-DSASR',
        ...includes('libgsm/inc'),
      ],
      30_000,
      counted,
    ),
  ];
}
