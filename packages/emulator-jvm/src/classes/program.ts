import { isCompileError } from '@callframe/ir/diagnostics';
import {
  ACCESS,
  type ClassFile,
  CodeBuilder,
  hasMainMethod,
  isClassFile,
  isJar,
  plainInstruction,
  readClass,
  readJar,
} from '@callframe/isa-jvm';
import { LoadError } from '@callframe/machine';

/** The guest's classes, by internal name. */
export interface Program {
  readonly mainClass: string;
  readonly classes: ReadonlyMap<string, ClassFile>;
}

/**
 * Reads a JAR or a single class. It throws a `LoadError` if the bytes are neither, or have nowhere to start. A library
 * starts at `libraryClass`, which needs no `main`.
 */
export function readProgram(bytes: Uint8Array, libraryClass?: string): Program {
  const { mainClass, files } = readClasses(bytes);
  if (libraryClass !== undefined) {
    const name = libraryClass.replaceAll('.', '/');
    return startingAt(
      name,
      files.map((file) => (file.name === name ? withMain(file) : file)),
    );
  }
  if (mainClass === undefined) throw new LoadError("the JAR's manifest names no Main-Class");
  return startingAt(mainClass, files);
}

/** Calls from outside run on top of the frame of `main`, so a class that has none gets an empty one. */
function withMain(file: ClassFile): ClassFile {
  if (hasMainMethod(file)) return file;
  const builder = new CodeBuilder();
  builder.add(plainInstruction('return'));
  const main = { access: ACCESS.static, name: 'main', descriptor: '([Ljava/lang/String;)V', code: builder.finish(1) };
  return { ...file, methods: [...file.methods, main] };
}

function readClasses(bytes: Uint8Array): { mainClass: string | undefined; files: ClassFile[] } {
  if (isClassFile(bytes)) {
    const file = readOrRefuse('', () => readClass(bytes));
    return { mainClass: file.name, files: [file] };
  }
  if (!isJar(bytes)) throw new LoadError('not a JAR or class file');
  const jar = readOrRefuse('', () => readJar(bytes));
  const files = [...jar.classes]
    .filter(([path]) => !path.startsWith('META-INF/') && path !== 'module-info')
    .map(([path, content]) => {
      const file = readOrRefuse(`${path}.class: `, () => readClass(content));
      if (file.name !== path) throw new LoadError(`${path}.class holds the class ${file.name}`);
      return file;
    });
  return { mainClass: jar.mainClass, files };
}

function startingAt(mainClass: string, files: readonly ClassFile[]): Program {
  const classes = new Map(files.map((file) => [file.name, file]));
  const main = classes.get(mainClass);
  if (!main) throw new LoadError(`the JAR lacks its main class ${mainClass}`);
  if (!hasMainMethod(main)) throw new LoadError(`the class ${mainClass} has no static void main(String[])`);
  return { mainClass, classes };
}

function readOrRefuse<Result>(prefix: string, read: () => Result): Result {
  try {
    return read();
  } catch (thrown) {
    throw isCompileError(thrown) ? new LoadError(prefix + thrown.diagnostics[0].message) : thrown;
  }
}
