// Every target has object files. A backend with `archive` has its own, which hold machine code and which it links
// itself. For any other backend an object is IR text, and code is generated only once the program is whole.
import { type Artifact, type Backend, type Module, type NamedFile, parseModule, printModule } from '@callframe/ir';
import { type GenerateOptions, generate } from './generate.ts';

const IR_OBJECT_ENDING = '.o';
/** The comment that ends an object of optimised IR. */
const OPTIMIZED_MARK = '\n; optimised\n';

/** Whether a backend has objects of its own. Otherwise an object holds IR. */
export function hasMachineObjects(backend: Backend): boolean {
  return backend.archive !== undefined;
}

/** What `emit` can be for a backend, each with its files' usual ending. An ending of `/` means a folder. */
export function outputsOf(backend: Backend): Readonly<Record<string, string>> {
  return { ir: '.ir', ...backend.outputs, obj: backend.outputs.obj ?? IR_OBJECT_ENDING };
}

export function irArtifact(kind: 'ir' | 'obj', module: Module, positions: boolean, ending = ''): Artifact {
  const name = `module${kind === 'ir' ? '.ir' : IR_OBJECT_ENDING}`;
  return {
    kind,
    files: [{ name, bytes: new TextEncoder().encode(printModule(module, { positions }) + ending) }],
    frames: [],
  };
}

/** Makes an object file from a bound module. `positions` says whether IR text keeps its source positions. */
export function makeObject(module: Module, options: GenerateOptions, positions: boolean): Artifact {
  return hasMachineObjects(options.target.backend)
    ? generate(module, { ...options, emit: 'obj' })
    : irArtifact('obj', module, positions, options.level === 0 ? '' : OPTIMIZED_MARK);
}

export function isIrObject({ bytes }: NamedFile): boolean {
  return new TextDecoder().decode(bytes.subarray(0, 16)).startsWith('callframe-ir ');
}

/** Whether a file is an object of IR that was optimised, or an archive that holds one. */
export function hasOptimizedIr({ bytes }: NamedFile): boolean {
  return new TextDecoder().decode(bytes).includes(OPTIMIZED_MARK);
}

export function readIrObject({ name, bytes }: NamedFile): Module {
  return parseModule(new TextDecoder().decode(bytes), name);
}

export function publicDefinitions({ symbols }: Module): string[] {
  const defined = [...symbols.values()].filter(({ kind, linkage }) => kind !== 'import' && linkage !== 'internal');
  return defined.map(({ name }) => name);
}

/** The public names that an object of IR defines, for an archive's index. Any other file has none. */
export function irObjectSymbols(file: NamedFile): string[] {
  return isIrObject(file) ? publicDefinitions(readIrObject(file)) : [];
}
