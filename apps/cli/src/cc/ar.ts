// Stand-ins for `ar` and `ranlib`, which index the objects of every target.
import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { irObjectSymbols } from '@callframe/driver';
import { readFile, writeWhole } from '@callframe/driver/node';
import { definedSymbols } from '@callframe/elf';
import { compileError } from '@callframe/ir';
import { type ArchiveMember, readArchive, writeArchive } from '@callframe/object/archive';
import manifest from '../../package.json' with { type: 'json' };
import { namedFile } from '../inputs.ts';
import { refuseInputs, writeOutput } from '../outputs.ts';
import { print, UsageError } from '../report.ts';
import { expandResponseFiles } from './response-files.ts';

/** Meson and libtool look here for `[D]` and `@<file>`. */
const USAGE = `Usage: callframe ar [-]{dpqrstx}[cDsSuUv] archive [file...]
       callframe ranlib archive...

  r  add files, or replace the members of their names     t  list members
  q  add files at the end                                 p  print members
  d  delete members                                       x  extract members
  s  renew the index

  [c]  do not say that the archive is new      [v]  say what is done
  [D]  write no dates, which is the default    [U]  write the files' dates
  [u]  keep a member that has a later date     [s] [S]  change nothing: an archive is always indexed
  @<file>  read more arguments from a file
`;

function symbolsOf(member: ArchiveMember): string[] {
  return [...definedSymbols(member), ...irObjectSymbols(member)];
}

function membersOf(path: string): ArchiveMember[] {
  const bytes = readFile(path);
  if (!bytes) throw compileError('missing-input', `${path}: no such file, or it cannot be read`);
  return [...readArchive(bytes, path, () => [], readFile).members];
}

function save(path: string, members: readonly ArchiveMember[]): void {
  refuseInputs([path]);
  writeWhole(path, writeArchive(members, symbolsOf));
}

/** Answers `--help` or `--version`, and says whether the words asked for one. */
function answers([first]: readonly string[], tool: string): boolean {
  const isVersion = first === '--version' || first === '-V';
  if (!isVersion && first !== '--help' && first !== '-h') return false;
  print('stdout', isVersion ? `Callframe's ${tool} ${manifest.version}\n` : USAGE);
  return true;
}

function add(path: string, files: readonly string[], letters: string): void {
  const isNew = !existsSync(path);
  const keepsDates = letters.lastIndexOf('U') > letters.lastIndexOf('D');
  const members = isNew ? [] : membersOf(path);
  // Two files of one name, from different folders, are both kept: each old member is replaced at most once.
  const replaceable = letters.includes('r') ? members.map(({ name }): string | undefined => name) : [];
  for (const file of files) {
    const { bytes } = namedFile(file);
    const modified = Math.max(0, Math.floor(statSync(file).mtimeMs / 1000));
    const member = { name: basename(file), bytes, modified: keepsDates ? modified : undefined };
    const position = replaceable.indexOf(member.name);
    if (letters.includes('u') && (members[position]?.modified ?? 0) > modified) continue;
    if (position < 0) members.push(member);
    else [members[position], replaceable[position]] = [member, undefined];
    if (letters.includes('v')) print('stdout', `${position < 0 ? 'a' : 'r'} - ${file}\n`);
  }
  if (isNew && !letters.includes('c')) print('stderr', `ar: creating ${path}\n`);
  save(path, members);
}

/** Each name stands for the first member of that name that an earlier one has not taken. */
function named(path: string, members: readonly ArchiveMember[], names: readonly string[]): ArchiveMember[] {
  const left = [...members];
  return names.flatMap((name) => {
    const position = left.findIndex((member) => member.name === basename(name));
    if (position < 0) throw compileError('missing-member', `${path} has no member ${name}`);
    return left.splice(position, 1);
  });
}

export function ar(given: readonly string[]): void {
  const words = expandResponseFiles(given, []);
  if (answers(words, 'ar')) return;
  let letters = words.shift()?.replace(/^-/, '') ?? '';
  while (words[0]?.startsWith('-')) letters += words.shift()?.slice(1);
  const [unknown] = /[^dpqrstxcDSuUv]/.exec(letters) ?? [];
  if (unknown) throw new UsageError(`ar's option '${unknown}' is unrecognized or not supported`);
  const [operation, other] = new Set(letters.match(/[dpqrtx]/g) ?? letters.match(/s/));
  const [path, ...files] = words;
  if (!operation || other || path === undefined)
    throw new UsageError(`ar takes one operation and an archive\n${USAGE}`);
  if (operation === 'r' || operation === 'q') add(path, files, letters);
  else if (operation === 's') save(path, membersOf(path));
  else visit(path, files, operation, letters.includes('v'));
}

/** Lists, prints, extracts or deletes members. */
function visit(path: string, files: readonly string[], operation: string, isVerbose: boolean): void {
  const members = membersOf(path);
  const chosen = files.length > 0 || operation === 'd' ? named(path, members, files) : members;
  for (const { name, bytes } of chosen) {
    if (operation === 't') print('stdout', isVerbose ? `${bytes.length} ${name}\n` : `${name}\n`);
    else if (isVerbose) print('stdout', `${operation} - ${name}\n`);
    if (operation === 'p') print('stdout', bytes);
    // A member is never written outside the working directory, whatever its name.
    if (operation === 'x') writeOutput(`./${basename(name)}`, bytes);
  }
  if (operation === 'd')
    save(
      path,
      members.filter((member) => !chosen.includes(member)),
    );
}

export function ranlib(words: readonly string[]): void {
  if (answers(words, 'ranlib')) return;
  // Options about dates change nothing, since our index stores none.
  const paths = expandResponseFiles(words, []).filter((word) => !/^-[DUt]$/.test(word));
  const unknown = paths.find((word) => word.startsWith('-'));
  if (unknown) throw new UsageError(`ranlib's option '${unknown}' is unrecognized or not supported`);
  if (paths.length === 0) throw new UsageError('no input files');
  for (const path of paths) save(path, membersOf(path));
}
