// Static libraries of IR objects. As with any linker, a member joins the program if it defines a name that is missing.
// The order of the inputs matters only where several archives define a name: the first one gives it.
import { compileError, type LinkFile, type Module, type NamedFile } from '@callframe/ir';
import { readArchive } from '@callframe/object/archive';
import { irObjectSymbols, isIrObject, publicDefinitions, readIrObject } from './objects.ts';
import type { BuildOptions } from './options.ts';

/** The members that the program needs. A library that is made of archives alone needs them all. */
export function neededMembers(
  modules: readonly Module[],
  archives: readonly LinkFile[],
  options: BuildOptions,
): Module[] {
  const taken = new Map<NamedFile, Module>();
  const providers = new Map<string, () => Module>();
  for (const { name, bytes, wholeArchive, readMember = options.readFile } of archives) {
    const { members, index } = readArchive(bytes, name, irObjectSymbols, readMember);
    const take = (member: NamedFile): Module => {
      const file = { name: `${name}(${member.name})`, bytes: member.bytes };
      if (!isIrObject(file))
        throw compileError('foreign-object', `${file.name} was not compiled for ${options.target.backend.name}`);
      const module = taken.get(member) ?? readIrObject(file);
      taken.set(member, module);
      return module;
    };
    if (wholeArchive || (options.isLibrary && modules.length === 0)) members.forEach(take);
    // This refuses an archive that is all another machine's, which would otherwise seem to define nothing.
    else if (members.length > 0 && !members.some(isIrObject)) take(members[0]);
    for (const { symbol, member } of index) if (!providers.has(symbol)) providers.set(symbol, () => take(member));
  }

  const program = [...modules, ...taken.values()];
  const defined = new Set(program.flatMap(publicDefinitions));
  const isProgram = !options.isLibrary && options.emit !== 'obj';
  const wanted = new Set([...(isProgram ? [options.entry ?? 'main'] : []), ...program.flatMap(strongImports)]);
  for (const name of wanted) {
    const member = defined.has(name) ? undefined : providers.get(name)?.();
    if (!member) continue;
    for (const each of publicDefinitions(member)) defined.add(each);
    for (const each of strongImports(member)) wanted.add(each);
  }
  return [...taken.values()];
}

/** Neither a weak import nor one from the host brings a member in. */
function strongImports({ symbols }: Module): string[] {
  const imports = [...symbols.values()].filter(
    (each) => each.kind === 'import' && each.linkage !== 'weak' && !each.from,
  );
  return imports.map(({ name }) => name);
}
