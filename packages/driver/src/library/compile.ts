import { bind, compileError, type Module, type NamedFile, printModule } from '@callframe/ir';
import { generate, improve } from '../generate.ts';
import type { BuildOptions } from '../options.ts';
import type { Library, Target } from '../target.ts';
import { frontendOptions, hasEnding, textFile, translate } from '../translate.ts';

/**
 * A library as the bytes of an archive, or for a backend without archives as modules of optimised IR text.
 * Its definitions are weak, so that a program's own take their place.
 */
export interface CompiledLibrary {
  readonly content: Uint8Array;
  /** Every public name. One that a module of IR text defines has where that module starts and ends in `content`. */
  readonly names: ReadonlyMap<string, readonly number[]>;
}

const inMemory = new WeakMap<Target, CompiledLibrary>();

/** Compiles the library, unless that has been done before. */
export async function compiledLibrary(library: Library, options: BuildOptions): Promise<CompiledLibrary> {
  const { target } = options;
  const known = inMemory.get(target);
  if (known) return known;
  const cache = target.version === undefined ? undefined : options.cache;
  const key = `library-${target.backend.name}-${target.version}`;
  const stored = cache?.get(key);
  const compiled = stored ? unpack(stored) : await compile(library, options);
  if (!stored) cache?.set(key, pack(compiled));
  inMemory.set(target, compiled);
  return compiled;
}

async function compile(library: Library, { target, frontends, onProgress }: BuildOptions): Promise<CompiledLibrary> {
  const { backend } = target;
  const { units, files } = await library.loadSources();
  const options = frontendOptions({
    target,
    readFile: (path) => textFile(files, new URL(path, 'file:///').pathname.slice(1)),
  });
  const names = new Map<string, number[]>();
  const members: NamedFile[] = [];
  let end = 0;
  for (const [index, name] of units.entries()) {
    onProgress?.(`compiling the library for ${backend.name}, once (${index + 1}/${units.length})`);
    const source = { name, bytes: new TextEncoder().encode(files[name]) };
    if (!frontends.some(({ extensions }) => hasEnding(source, extensions))) {
      throw compileError('no-frontend', `the library of ${backend.name} needs a front end for ${name}`);
    }
    for (const module of translate([source], frontends, options).modules) {
      bind(module, backend.layout);
      const bytes = compileMember(module, target);
      for (const symbol of module.symbols.values()) {
        if (symbol.linkage === 'internal' || names.get(symbol.name)?.length) continue;
        names.set(symbol.name, symbol.kind === 'import' || backend.archive ? [] : [end, end + bytes.length]);
      }
      members.push({ name: `${name.replace(/^.*\/|\.\w+$/g, '')}${backend.outputs.obj ?? '.ir'}`, bytes });
      end += bytes.length;
    }
  }
  return { content: backend.archive?.(members) ?? concatenate(members.map(({ bytes }) => bytes)), names };
}

function compileMember(module: Module, target: Target): Uint8Array {
  // Weak functions cannot be inlined, so they become weak only afterwards.
  improve(module, { target });
  for (const symbol of module.symbols.values()) {
    if (symbol.kind !== 'import' && symbol.linkage === 'external') symbol.linkage = 'weak';
  }
  if (target.backend.archive) return generate(module, { target, emit: 'obj' }).files[0].bytes;
  return new TextEncoder().encode(printModule(module, { positions: false }));
}

function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let end = 0;
  for (const part of parts) {
    whole.set(part, end);
    end += part.length;
  }
  return whole;
}

/** The names as JSON, a zero, and the content. */
function pack({ content, names }: CompiledLibrary): Uint8Array {
  return concatenate([new TextEncoder().encode(`${JSON.stringify([...names])}\0`), content]);
}

function unpack(bytes: Uint8Array): CompiledLibrary {
  const zero = bytes.indexOf(0);
  return {
    names: new Map(JSON.parse(new TextDecoder().decode(bytes.subarray(0, zero)))),
    content: bytes.subarray(zero + 1),
  };
}
