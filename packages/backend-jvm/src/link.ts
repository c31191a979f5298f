// Makes a JAR from Jasmin source, class files and other JARs.
import {
  type Artifact,
  type CompileOptions,
  compileError,
  isCompileError,
  type LinkFile,
  type NamedFile,
  readSettings,
} from '@callframe/ir';
import {
  assembleJasmin,
  hasMainMethod,
  isClassFile,
  isJar,
  readClass,
  readJar,
  verifyClass,
  writeClass,
} from '@callframe/isa-jvm';
import { neighboursOf } from './neighbours.ts';
import { outputFiles, type WrittenClass } from './output.ts';
import { SETTINGS } from './settings.ts';

function about<Result>(file: NamedFile, work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    if (!isCompileError(thrown) || thrown.diagnostics[0].range) throw thrown;
    throw compileError(thrown.diagnostics[0].code, `${file.name}: ${thrown.message}`);
  }
}

function classBytesOf({ name, bytes }: NamedFile): Uint8Array[] {
  if (isJar(bytes)) return [...readJar(bytes).classes.values()];
  if (isClassFile(bytes) || !name.endsWith('.j')) return [bytes];
  return assembleJasmin(new TextDecoder().decode(bytes), name).map((classFile) => writeClass(classFile).bytes);
}

/** The entry point is the class that the `class` setting names, or else the first that has a `main`. */
export function link(inputs: readonly LinkFile[], options: CompileOptions = {}): Artifact {
  const classes = new Map<string, WrittenClass & { readonly file: LinkFile }>();
  for (const file of inputs) {
    for (const bytes of about(file, () => classBytesOf(file))) {
      const classFile = about(file, () => readClass(bytes));
      const earlier = classes.get(classFile.name)?.file.name;
      if (earlier !== undefined) {
        throw compileError(
          'duplicate-symbol',
          `the class ${classFile.name} is defined in both ${earlier} and ${file.name}`,
        );
      }
      classes.set(classFile.name, { classFile, bytes, file });
    }
  }
  // The loop also visits the classes that it adds.
  for (const { classFile, file } of classes.values()) {
    for (const [name, neighbour] of neighboursOf(classFile, file, (known) => classes.has(known))) {
      const found = about(neighbour, () => readClass(neighbour.bytes));
      if (found.name === name) classes.set(name, { classFile: found, bytes: neighbour.bytes, file: neighbour });
    }
  }
  const all = [...classes.values()];
  if (all.length === 0) throw compileError('no-input', 'there are no classes to link');
  for (const { classFile, file } of all)
    about(file, () => verifyClass(classFile, (name) => classes.get(name)?.classFile));
  const settings = readSettings('jvm', SETTINGS, options.settings);
  const wanted = settings.class?.replaceAll('.', '/');
  if (wanted !== undefined && !classes.has(wanted)) {
    throw compileError('undefined-symbol', `no input defines the class ${settings.class}`);
  }
  const main = all.find(({ classFile }) => (wanted ?? classFile.name) === classFile.name && hasMainMethod(classFile));
  const kind = options.emit ?? 'exe';
  return { kind, files: outputFiles(kind, all, main?.classFile.name), frames: [] };
}
