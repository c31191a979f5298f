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
  type ClassFile,
  hasMainMethod,
  isClassFile,
  isJar,
  readClass,
  readJar,
  verifyClass,
  writeClass,
} from '@callframe/isa-jvm';
import { describeJasmin } from './describe-jasmin.ts';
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

/** A class of an input. One from Jasmin source also comes as it was assembled, with its lines. */
interface InputClass {
  readonly bytes: Uint8Array;
  readonly assembled?: ClassFile;
}

function classesOf({ name, bytes }: NamedFile): InputClass[] {
  if (isJar(bytes)) return [...readJar(bytes).classes.values()].map((each) => ({ bytes: each }));
  if (isClassFile(bytes) || !name.endsWith('.j')) return [{ bytes }];
  const classes = assembleJasmin(new TextDecoder().decode(bytes), name);
  return classes.map((assembled) => ({ bytes: writeClass(assembled).bytes, assembled }));
}

/** The entry point is the class that the `class` setting names, or else the first that has a `main`. */
export function link(inputs: readonly LinkFile[], options: CompileOptions = {}): Artifact {
  const classes = new Map<string, WrittenClass & InputClass & { readonly file: LinkFile }>();
  for (const file of inputs) {
    for (const { bytes, assembled } of about(file, () => classesOf(file))) {
      const classFile = about(file, () => readClass(bytes));
      const earlier = classes.get(classFile.name)?.file.name;
      if (earlier !== undefined) {
        throw compileError(
          'duplicate-symbol',
          `the class ${classFile.name} is defined in both ${earlier} and ${file.name}`,
        );
      }
      classes.set(classFile.name, { classFile, bytes, assembled, file });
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
  const frames = all.flatMap((each) =>
    each.assembled ? describeJasmin(each.assembled, each.file.name, each === main) : [],
  );
  return { kind, files: outputFiles(kind, all, main?.classFile.name), frames };
}
