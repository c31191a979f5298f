import { type Host, LoadError } from '@callframe/machine';
import { STACK_POINTER_EXPORT, WASI_MODULE } from '../program/memory-map.ts';
import { Exit, wasiCalls } from '../run/calls.ts';
import { Guest } from '../run/guest.ts';
import { type FunctionInterface, INTERFACE_SECTION, type ModuleInterface, type Passed } from './interface.ts';
import { ArrayCopies, type Raw, readString, Scratch, toJavaScript, toRaw } from './values.ts';

/** A small module is ready sooner without a trip to another thread. Browsers allow that up to this many bytes. */
const LARGEST_SYNCHRONOUS = 4096;

// biome-ignore lint/suspicious/noExplicitAny: without a module's typings, its functions may take and give anything
type AnyFunction = (...values: any[]) => any;

/** JavaScript functions for a module's imports: by module and name, or by name alone. */
export type HostFunctions = { readonly [name: string]: AnyFunction | { readonly [name: string]: AnyFunction } };

/** What `instantiate` takes beside the module. */
export interface InstantiateOptions<Imports = HostFunctions> {
  readonly imports?: Imports;
  /** What the C library reads and writes. By default it writes lines to `console`, and has no input and no files. */
  readonly host?: Host;
}

/** A module whose functions JavaScript can call. */
export interface Instance<Exports = Record<string, AnyFunction>> {
  /**
   * For a pointer, these take an address, null, a string or a typed array. The last two are copied into the module for
   * the length of the call, and an array is copied back unless the pointer is to `const`. Several results are an array.
   */
  readonly exports: Exports;
  readonly memory: WebAssembly.Memory;
  /** The UTF-8 text at an address, up to its zero. */
  string(address: number): string;
}

/** Thrown from an export when the module's code throws. */
export class ThrownError extends Error {
  override readonly name = 'ThrownError';

  /** `exception` is the pointer that was thrown. An import that is marked `throws` may throw one of these too. */
  constructor(readonly exception: number) {
    super(`the module threw the exception at ${exception}`);
  }
}

/** Loads a module that this backend made, for calls in both directions. It needs no Node API. */
export async function instantiate<Exports = Record<string, AnyFunction>, Imports extends HostFunctions = HostFunctions>(
  bytes: Uint8Array,
  options: InstantiateOptions<Imports> = {},
): Promise<Instance<Exports>> {
  const isSmall = bytes.length <= LARGEST_SYNCHRONOUS;
  const module = await compile(new Uint8Array(bytes), isSmall);
  const [section] = WebAssembly.Module.customSections(module, INTERFACE_SECTION);
  if (!section) throw new LoadError('the module does not describe its functions; build it as a library');
  const described: ModuleInterface = JSON.parse(new TextDecoder().decode(section));

  const getMemory = (): WebAssembly.Memory => raw.memory as WebAssembly.Memory;
  const imports: Record<string, WebAssembly.ModuleImports> = Object.create(null);
  if (WebAssembly.Module.imports(module).some((each) => each.module === WASI_MODULE)) {
    const host = options.host ?? consoleHost();
    imports[WASI_MODULE] = wasiCalls(new Guest(host, getMemory), { host });
  }
  for (const each of described.imports) {
    imports[each.module] = {
      ...imports[each.module],
      [each.name]: wrapImport(each, findImport(options.imports ?? {}, each), getMemory),
    };
  }
  const { exports: raw } = isSmall
    ? new WebAssembly.Instance(module, imports)
    : await WebAssembly.instantiate(module, imports);
  const caller = new Caller(getMemory(), raw[STACK_POINTER_EXPORT] as WebAssembly.Global, described.rootFrames);
  (raw._initialize as AnyFunction | undefined)?.();
  const exports = described.exports.map((each) => [each.name, caller.wrap(each, raw[each.name] as AnyFunction)]);
  return {
    exports: Object.fromEntries(exports),
    memory: getMemory(),
    string: (address) => readString(getMemory(), address),
  };
}

async function compile(bytes: Uint8Array<ArrayBuffer>, isSmall: boolean): Promise<WebAssembly.Module> {
  try {
    return isSmall ? new WebAssembly.Module(bytes) : await WebAssembly.compile(bytes);
  } catch (error) {
    throw new LoadError((error as Error).message);
  }
}

function findImport(given: HostFunctions, { module, name }: ModuleInterface['imports'][number]): AnyFunction {
  const own = (holder: unknown, key: string): unknown =>
    holder && Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined;
  const found = [own(own(given, module), name), own(given, name)].find((each) => typeof each === 'function');
  if (!found) throw new LoadError(`the module imports '${name}' from '${module}', which 'imports' does not have`);
  return found as AnyFunction;
}

function wrapImport(described: FunctionInterface, call: AnyFunction, memory: () => WebAssembly.Memory): AnyFunction {
  const { name, parameters, results, throws } = described;
  const subject = (): string => `the result of '${name}'`;
  return (...raw: Raw[]) => {
    let [given, exception]: [unknown[], number] = [results.map(() => 0), 0];
    try {
      const returned = call(...parameters.map((passed, index) => toJavaScript(passed, raw[index], memory())));
      given = results.length > 1 ? returned : [returned];
    } catch (thrown) {
      if (!throws || !(thrown instanceof ThrownError)) throw thrown;
      exception = thrown.exception;
    }
    const all = [
      ...results.map((passed, index) => toRaw(passed, given[index], subject)),
      ...(throws ? [exception] : []),
    ];
    return all.length > 1 ? all : all[0];
  };
}

/** Makes calls into one instance. */
class Caller {
  private readonly scratch: Scratch;

  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly stackPointer: WebAssembly.Global,
    private readonly rootFrames: number | undefined,
  ) {
    this.scratch = new Scratch(memory);
  }

  wrap({ name, parameters, results, throws }: FunctionInterface, call: AnyFunction): AnyFunction {
    const { memory, scratch, stackPointer, rootFrames } = this;
    const subjects = parameters.map((_, index) => () => `argument ${index + 1} of '${name}'`);
    return (...values: unknown[]) => {
      if (values.length !== parameters.length)
        throw new TypeError(`'${name}' takes ${parameters.length} argument(s), not ${values.length}`);
      const [top, stack] = [scratch.top, stackPointer.value];
      const roots = rootFrames && new DataView(memory.buffer).getInt32(rootFrames, true);
      try {
        // Making a copy may grow the memory, which empties the views of it, so those become addresses first.
        const given = values.map((value, index) => this.check(parameters[index], value, subjects[index]));
        const copies = new ArrayCopies(scratch, given);
        const raw = given.map((value) => {
          if (typeof value === 'string') return scratch.push(new TextEncoder().encode(`${value}\0`));
          return typeof value === 'object' ? copies.addressOf(value) : value;
        });
        const returned = call(...raw);
        for (const [index, value] of given.entries()) {
          if (typeof value === 'object' && isWritable(parameters[index])) copies.copyBack(value, memory);
        }
        const all: Raw[] = Array.isArray(returned) ? returned : [returned];
        if (throws && all[results.length] !== 0) throw new ThrownError(Number(all[results.length]));
        const converted = results.map((passed, index) => toJavaScript(passed, all[index], memory));
        return converted.length > 1 ? converted : converted[0];
      } catch (thrown) {
        // A trap or a JavaScript exception skips the code that frees the shadow frames and unlinks the roots in them.
        stackPointer.value = stack;
        if (rootFrames) new DataView(memory.buffer).setInt32(rootFrames, roots ?? 0, true);
        throw thrown instanceof Exit ? new Error(`'${name}' called exit(${thrown.status})`) : thrown;
      } finally {
        scratch.top = top;
      }
    };
  }

  /** Gives an argument as WebAssembly takes it, unless it must be copied. */
  private check(passed: Passed, value: unknown, subject: () => string): Raw | string | ArrayBufferView {
    if (passed.kind === 'struct') return this.copyOfStruct(passed.size, value, subject);
    if (passed.kind !== 'pointer' || !(typeof value === 'string' || ArrayBuffer.isView(value)))
      return toRaw(passed, value, subject);
    const kind = typeof value === 'string' ? 'string' : Reflect.get(value, Symbol.toStringTag);
    if (passed.array && !passed.isText && kind !== passed.array)
      throw new TypeError(`${subject()} must be a ${passed.array}, not a ${kind}`);
    return typeof value !== 'string' && value.buffer === this.memory.buffer ? value.byteOffset : value;
  }

  /** A struct is given by its address or as a typed array. The function gets a copy of its own. */
  private copyOfStruct(size: number, value: unknown, subject: () => string): Uint8Array {
    if (!ArrayBuffer.isView(value)) {
      const address = Number(toRaw({ kind: 'pointer' }, value, subject));
      return new Uint8Array(this.memory.buffer, address, size).slice();
    }
    if (value.byteLength < size) throw new TypeError(`${subject()} must have ${size} bytes, not ${value.byteLength}`);
    return new Uint8Array(value.buffer, value.byteOffset, size).slice();
  }
}

function isWritable(passed: Passed): boolean {
  return passed.kind === 'pointer' && !passed.isConstant;
}

/** A host without input or files, which logs each line. */
function consoleHost(): Host {
  const streams = {
    stdout: { decoder: new TextDecoder(), rest: '' },
    stderr: { decoder: new TextDecoder(), rest: '' },
  };
  return {
    read: () => 0,
    write(name, bytes) {
      const stream = streams[name];
      const lines = (stream.rest + stream.decoder.decode(bytes, { stream: true })).split('\n');
      stream.rest = lines.pop() ?? '';
      for (const line of lines) console[name === 'stdout' ? 'log' : 'error'](line);
    },
    now: () => Date.now(),
    isTerminal: () => true,
  };
}
