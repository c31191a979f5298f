// The way from a module to classes:
//
//   select/    each function becomes a routine, with expressions on the operand stack
//   split/     a routine too large for HotSpot's compiler becomes several
//   routine/   variables get locals, and blocks are laid end to end
//   program/   addresses, data, calls through pointers, and the classes that hold it all
//   imports/   Java's methods become static methods that take numbers, pointers and handles
//   runtime/   memory, handles and start-up, as far as the program reaches them
import {
  type Artifact,
  type CompileOptions,
  compileError,
  type IrFunction,
  legalize,
  type Module,
  readSettings,
  sizeOf,
} from '@callframe/ir';
import { ACCESS, type ClassFile, type Method, withFrames, writeClass } from '@callframe/isa-jvm';
import { hasJavaResult, JavaImports, ONE_RESULT } from '../imports/imports.ts';
import { capabilities, layout } from '../machine-model.ts';
import { outputFiles } from '../output.ts';
import { type EmittedCode, emitRoutine } from '../routine/emit.ts';
import type { Routine } from '../routine/routine.ts';
import { PROGRAM_INTERFACES, PROGRAM_METHODS } from '../runtime/process.ts';
import { Runtime } from '../runtime/runtime.ts';
import { selectInstructions } from '../select/statements.ts';
import { SETTINGS } from '../settings.ts';
import { splitRoutine } from '../split/split.ts';
import { assignToClasses, type PendingMethod } from './classes.ts';
import { type CompiledFunction, describeFrame } from './describe.ts';
import { buildDispatchers } from './dispatch.ts';
import { entryPoint, memoryClass } from './library.ts';
import { buildInitializer, buildStart, callInitializer } from './startup.ts';
import { Symbols } from './symbols.ts';

const CLASS_NAME = /^(?!java\.)[\p{L}_$][\p{L}\d_$]*(\.[\p{L}_$][\p{L}\d_$]*)*$/u;

export function compile(module: Module, options: CompileOptions = {}): Artifact {
  const className = readSettings('jvm', SETTINGS, options.settings).class ?? 'Main';
  if (!CLASS_NAME.test(className)) {
    throw compileError('bad-class-name', `'${className}' cannot name a Java class; com.example.Name can`);
  }
  return new Compilation(module, className.replaceAll('.', '/'), options).run();
}

class Compilation {
  private readonly symbols: Symbols;
  private readonly runtime: Runtime;
  private readonly imports: JavaImports;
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
    legalize(module, { layout, capabilities });
    this.imports = new JavaImports(module, this.runtime);
    this.symbols = new Symbols(module, this.runtime, this.imports);
    this.isLibrary = options.isLibrary || settings?.class !== undefined;
    this.entry = this.isLibrary && !module.symbols.has(entry) ? undefined : entry;
  }

  run(): Artifact {
    const { module, symbols, runtime, options, entry } = this;
    const entryPoints = module.functions.flatMap((fn) => this.entryPointsOf(fn));
    this.addRoutine(buildInitializer(module, symbols, callInitializer(symbols, options.initializer)), {
      isStartup: true,
    });
    if (entry) {
      // If Java can call in too, the program holds the lock as any other caller does.
      const access = entryPoints.length > 0 ? ACCESS.synchronized : 0;
      this.addRoutine(buildStart(symbols, entry), { isStartup: true, access });
      for (const name of PROGRAM_METHODS) runtime.find(name);
    }
    for (const fn of module.functions) this.addFunction(fn, entryPoints.length > 0 ? 0 : ACCESS.public);
    for (const routine of buildDispatchers(symbols)) this.addRoutine(routine);
    for (const { method, code } of this.imports.adapters) {
      const { name, descriptor } = method;
      this.pending.push({ reference: method, method: { access: ACCESS.static, name, descriptor, code } });
    }
    const memory = this.isLibrary ? memoryClass(symbols) : undefined;
    entryPoints.push(...(memory?.entryPoints ?? []));

    const mainFile = options.debug ? module.functions.find(({ origin }) => origin)?.origin?.file : undefined;
    const [main, ...others] = assignToClasses(this.pending, runtime, entryPoints, mainFile);
    const classes = [{ ...main, interfaces: entry ? PROGRAM_INTERFACES : [] }, ...others];
    if (memory) classes.push(memory.classFile);
    return this.artifactOf(classes.map((each) => withFrames(each)));
  }

  /** Java calls a function by its export name, and in a library also by its own. */
  private entryPointsOf(fn: IrFunction): Method[] {
    const method = this.symbols.methodOf(fn.name);
    if (!method) return [];
    const { exportName, linkage, visibility, name } = fn;
    if (!hasJavaResult(this.module.boundSignatures?.get(name) ?? fn.signature)) {
      if (exportName === undefined) return [];
      throw compileError('bad-export', `'${name}' cannot be exported to Java: ${ONE_RESULT}`, fn.origin);
    }
    const names = new Set<string>();
    if (this.isLibrary && linkage !== 'internal' && visibility !== 'hidden' && name !== this.options.initializer) {
      names.add(method.name);
    }
    if (exportName !== undefined) names.add(this.symbols.checkExportName(fn, exportName));
    return [...names].map((each) => entryPoint(each, method, this.symbols));
  }

  private addFunction(fn: IrFunction, access: number): void {
    const method = this.symbols.methodOf(fn.name);
    if (!method) return;
    const { routine, frame } = selectInstructions(fn, method, this.symbols);
    this.functions.push({ fn, routine, frame, emitted: this.addRoutine(routine, { fn, access }) });
  }

  /** Adds the methods for a routine, and gives the code of the first. The options apply to that one. */
  private addRoutine(
    routine: Routine,
    { fn, access = 0, isStartup }: { fn?: IrFunction; access?: number; isStartup?: boolean } = {},
  ): EmittedCode {
    const { debug, emit } = this.options;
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
      const isFirst = each === routine;
      const { name, descriptor } = each.method;
      const method = { access: ACCESS.static | (isFirst ? access : 0), name, descriptor, code: emitted.code };
      this.pending.push({ reference: each.method, method, sourceFile, isStartup: isFirst && isStartup });
      return emitted;
    })[0];
  }

  private artifactOf(classes: readonly ClassFile[]): Artifact {
    const { className } = this.runtime;
    const kind = this.options.emit ?? 'exe';
    const encoded = classes.map((classFile) => ({ classFile, ...writeClass(classFile) }));
    const files = outputFiles(kind, encoded, this.entry && className, this.options.level);
    const written = new Map(
      encoded.flatMap(({ offsets }) => [...offsets].map(([method, at]) => [method.code?.instructions, { method, at }])),
    );
    const frames = this.functions.map((compiled) => {
      const { owner, name } = compiled.routine.method;
      const { method, at = [] } = written.get(compiled.emitted.code.instructions) ?? {};
      const symbol = owner === className ? name : `${owner.replaceAll('/', '.')}.${name}`;
      return describeFrame(compiled, symbol, method?.code?.maxStack ?? 0, at);
    });
    const dataSymbols = this.module.globals.map(({ name, type }) => ({
      name,
      address: this.symbols.addressOf(name),
      size: sizeOf(layout, type),
    }));
    return { kind, files, frames, dataSymbols };
  }
}
