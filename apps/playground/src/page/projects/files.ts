// Projects to and from the user's disk.

import type { NamedFile } from '@callframe/ir';
import { builtInTargets, programInFolder, targetOfAssembly } from '@callframe/targets';
import { strToU8, unzipSync, zipSync } from 'fflate';
import type { Project, SourceFile } from '../../protocol.ts';
import { LARGEST_PROJECT, TARGETS } from './format.ts';

export const ENDINGS: readonly string[] = ['.c', '.h', '.jack', '.ir', '.s', '.j', '.vm', '.asm'];

/** The name with its ending in lower case, as the compilers expect it. */
export function withPlainEnding(name: string): string {
  return name.replace(/\.\w+$/, (ending) => ending.toLowerCase());
}

export function isSourceName(name: string): boolean {
  return ENDINGS.some((ending) => withPlainEnding(name).endsWith(ending)) && !/(^|\/)\./.test(name);
}

/** The sources among some chosen files and zips, without the folder that all are in. Throws a message for people. */
export async function readSources(chosen: readonly File[]): Promise<SourceFile[]> {
  let size = 0;
  const admit = (name: string, bytes: number): boolean => {
    if (isSourceName(name)) size += bytes;
    if (size > LARGEST_PROJECT) throw new Error('These files hold more than 1 MB of source.');
    return isSourceName(name);
  };
  const found: NamedFile[] = [];
  for (const file of chosen) {
    const name = file.webkitRelativePath || file.name;
    const read = async (): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
    if (/\.zip$/i.test(name)) {
      const members = unzipSync(await read(), { filter: (member) => admit(member.name, member.originalSize) });
      found.push(...Object.entries(members).map(([path, bytes]) => ({ name: path.replaceAll('\\', '/'), bytes })));
    } else if (admit(name, file.size)) found.push({ name, bytes: await read() });
  }
  if (found.length === 0) throw new Error(`None of these files ends in ${ENDINGS.join(' ')}.`);
  let files = found.map(({ name, bytes }) => ({ name: withPlainEnding(name), bytes }));
  const folderOf = ({ name }: NamedFile): string => name.slice(0, name.indexOf('/') + 1);
  while (files.every((file) => folderOf(file) !== '' && folderOf(file) === folderOf(files[0])))
    files = files.map((file) => ({ ...file, name: file.name.slice(folderOf(file).length) }));
  // A folder of the nand2tetris course may also hold what was built from its program.
  const program = programInFolder(files);
  const isWhole = chosen.some((file) => file.webkitRelativePath !== '') && program.length > 0;
  return (isWhole ? program : files)
    .map(({ name, bytes }) => ({ name, text: new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n') }))
    .sort((first, second) => Number(isMain(second)) - Number(isMain(first)) || first.name.localeCompare(second.name));
}

function isMain({ name }: SourceFile): boolean {
  return /^main\./i.test(name);
}

/** The targets that some files are meant for. */
export function targetsFor(files: readonly SourceFile[]): readonly string[] {
  for (const { name, text } of files) {
    const written = targetOfAssembly({ name, bytes: strToU8(text) });
    if (written) return [written === 'unclear' ? TARGETS[0] : written];
    const named = builtInTargets.find(({ defaultFor }) => defaultFor.some((ending) => name.endsWith(ending)));
    if (named) return [named.name];
  }
  return TARGETS;
}

export function zipOf({ files }: Project): Uint8Array {
  return zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])));
}

/** The type keeps the browser from adding `.txt` to a name that has no ending. */
export function download({ name, bytes }: NamedFile, type = 'application/octet-stream'): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
