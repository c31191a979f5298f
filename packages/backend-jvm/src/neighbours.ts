// A class file brings the classes that it uses from its own folder tree, as `java -cp FOLDER Main` would find them.
import type { LinkFile } from '@callframe/ir';
import type { ClassFile, Constant, Instruction } from '@callframe/isa-jvm';

function classesIn(descriptor: string): string[] {
  return Array.from(descriptor.matchAll(/L([^;]+);/g), ([, name]) => name);
}

function namedByConstant(constant: Constant): string[] {
  if (constant.kind === 'class') return [constant.value];
  return constant.kind === 'method-handle' ? [constant.member.owner] : [];
}

/** An array class is named by its descriptor. */
function namedBy(instruction: Instruction): string[] {
  switch (instruction.form) {
    case 'member':
      return [instruction.member.owner, ...classesIn(instruction.member.descriptor)];
    case 'type':
      return [instruction.type];
    case 'constant':
      return namedByConstant(instruction.constant);
    case 'call-site':
      return [...classesIn(instruction.site.descriptor), ...instruction.site.arguments.flatMap(namedByConstant)];
    default:
      return [];
  }
}

function classesUsedBy({ superName, interfaces, methods }: ClassFile): Set<string> {
  const inCode = methods.flatMap(({ code }) => [
    ...(code?.instructions.flatMap(namedBy) ?? []),
    ...(code?.handlers.flatMap(({ catchType }) => catchType ?? []) ?? []),
  ]);
  const names = [superName ?? [], interfaces, inCode].flat();
  return new Set(names.flatMap((name) => (name[0] === '[' ? classesIn(name) : name)));
}

/** By class name, the files beside `file` for the classes that it uses and that are not yet known. */
export function neighboursOf(
  classFile: ClassFile,
  file: LinkFile,
  isKnown: (name: string) => boolean,
): Map<string, LinkFile> {
  const neighbours = new Map<string, LinkFile>();
  const { readMember } = file;
  const ending = `${classFile.name}.class`;
  if (!readMember || !file.name.replaceAll('\\', '/').endsWith(ending)) return neighbours;
  for (const name of classesUsedBy(classFile)) {
    const path = `${file.name.slice(0, -ending.length)}${name}.class`;
    const bytes = isKnown(name) || name.startsWith('java/') ? undefined : readMember(path);
    if (bytes) neighbours.set(name, { name: path, bytes, readMember });
  }
  return neighbours;
}
