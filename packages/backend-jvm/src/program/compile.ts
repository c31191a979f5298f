// The way from a module to classes:
//
//   select/    each function becomes a routine, with expressions on the operand stack
//   split/     a routine too large for HotSpot's compiler becomes several
//   routine/   variables get locals, and blocks are laid end to end
//   program/   addresses, data, calls through pointers, and the classes that hold it all
//   runtime/   memory, start-up and the system layer, as far as the program reaches them
import {
  type Artifact,
  type CompileOptions,
  compileError,
  type IrFunction,
  legalize,
  type Module,
  readSettings,
} from '@callframe/ir';
import { ACCESS, type ClassFile, withFrames, writeClass } from '@callframe/isa-jvm';
import { capabilities, layout } from '../machine-model.ts';
import { outputFiles } from '../output.ts';
import { type EmittedCode, emitRoutine } from '../routine/emit.ts';
import type { Routine } from '../routine/routine.ts';
import { PROGRAM_INTERFACES, PROGRAM_METHODS } from '../runtime/process.ts';
import { Runtime } from '../runtime/runtime.ts';
import { selectInstructions } from '../select/statements.ts';
import { SETTINGS } from '../settings.ts';
import { splitRoutine } from '../split/split.ts';
import { dealToClasses, type PendingMethod } from './classes.ts';
import { type CompiledFunction, describeFrame } from './describe.ts';
import { buildDispatchers } from './dispatch.ts';
import { memoryClass } from './library.ts';
import { buildInitializer, buildStart, callInitializer } from './startup.ts';
import { Symbols } from './symbols.ts';

const CLASS_NAME = /^(?!java\.)[\p{L}_$][\p{L}\d_$]*(\.[\p{L}_$][\p{L}\d_$]*)*$/u;

export function compile(module: Module, options: CompileOptions = {}): Artifact {
  const className = readSettings('jvm', SETTINGS, options.settings).class ?? 'Main';
  if (!CLASS_NAME.test(className)) {
    throw compileError('bad-class-name', `'${className}' cannot name a Java class; com.example.Name can`);
  }
  legalize(module, { layout, capabilities });
  return new Compilation(module, className.replaceAll('.', '/'), options).run();
}

class Compilation {
  private readonly symbols: Symbols;
  private readonly runtime: Runtime;
  private readonly pending: PendingMethod[] = [];
  private readonly functions: CompiledFunction[] = [];
  private readonly isLibrary: boolean;
  /** The function that `java -jar` starts at. A library need not have one. */
  private readonly entry: string | undefined;

  constructor(
    private readonly module: Module,
    className: string,
    private readonly options: CompileOptions,
  ) {
    const { entry = 'main', settings } = options;
    this.runtime = new Runtime(className);
    this.symbols = new Symbols(module, this.runtime);
    this.isLibrary = settings?.class !== undefined;
    this.entry = this.isLibrary && !module.symbols.has(entry) ? undefined : entry;
  }

  run(): Artifact {
    const { module, symbols, runtime, options, entry } = this;
    // The runtime calls these two by name, so they come early enough to be in the main class.
    this.addRoutine(buildInitializer(module, symbols, callInitializer(symbols, options.initializer)));
    if (entry) this.addRoutine(buildStart(symbols, entry));
    for (const fn of module.functions) this.addFunction(fn);
    for (const routine of buildDispatchers(symbols)) this.addRoutine(routine);
    if (entry) for (const name of PROGRAM_METHODS) runtime.find(name);
    const companions = this.isLibrary ? [memoryClass(symbols)] : [];

    const mainFile = options.debug ? module.functions.find(({ origin }) => origin)?.origin?.file : undefined;
    const [main, ...others] = dealToClasses(this.pending, runtime, mainFile);
    const classes = [{ ...main, interfaces: entry ? PROGRAM_INTERFACES : [] }, ...others, ...companions];
    return this.artifactOf(classes.map((each) => withFrames(each)));
  }

  private addFunction(fn: IrFunction): void {
    const method = this.symbols.methodOf(fn.name);
    if (!method) return;
    const { routine, frame } = selectInstructions(fn, method, this.symbols);
    this.functions.push({ fn, routine, frame, emitted: this.addRoutine(routine, fn) });
  }

  /** Adds the methods for a routine, and gives the code of the first. */
  private addRoutine(routine: Routine, fn?: IrFunction): EmittedCode {
    const { debug, emit, initializer } = this.options;
    let count = 0;
    const parts = splitRoutine(routine, {
      runtime: this.runtime,
      newMethod: (descriptor) => this.symbols.newMethod(`${routine.method.name}$part${++count}`, descriptor),
    });
    const file = debug ? fn?.origin?.file : undefined;
    // Other assemblers take one class at a time, so a listing is not divided by source file.
    const sourceFile = emit === 'asm' ? undefined : file;
    return [routine, ...parts].map((each) => {
      const emitted = emitRoutine(each, file);
      const isFunction = fn !== undefined && each === routine;
      const isExposed = isFunction && this.isLibrary && fn.linkage !== 'internal' && fn.name !== initializer;
      const access = ACCESS.static | (isExposed || (isFunction && !this.isLibrary) ? ACCESS.public : 0);
      const { name, descriptor } = each.method;
      const method = { access, name, descriptor, code: emitted.code };
      this.pending.push({ reference: each.method, method, isExposed, sourceFile });
      return emitted;
    })[0];
  }

  private artifactOf(classes: readonly ClassFile[]): Artifact {
    const { className } = this.runtime;
    const kind = this.options.emit ?? 'exe';
    const encoded = classes.map((classFile) => ({ classFile, ...writeClass(classFile) }));
    const files = outputFiles(kind, encoded, this.entry && className);
    const written = new Map(
      encoded.flatMap(({ offsets }) => [...offsets].map(([method, at]) => [method.code?.instructions, { method, at }])),
    );
    const frames = this.functions.map((compiled) => {
      const { owner, name } = compiled.routine.method;
      const { method, at = [] } = written.get(compiled.emitted.code.instructions) ?? {};
      const symbol = owner === className ? name : `${owner.replaceAll('/', '.')}.${name}`;
      return describeFrame(compiled, symbol, method?.code?.maxStack ?? 0, at);
    });
    return { kind, files, frames };
  }
}
