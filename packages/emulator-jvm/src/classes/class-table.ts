import { isCompileError } from '@callframe/ir/diagnostics';
import {
  ACCESS,
  type ClassFile,
  type ClassHierarchy,
  type Code,
  classOfDescriptor,
  verifyClass,
} from '@callframe/isa-jvm';
import type { CodeSymbol } from '@callframe/machine';
import { Failure, unsupported } from '../interruptions.ts';
import type { Method, MethodDeclaration } from './method.ts';
import type { Program } from './program.ts';
import { type ClassDeclaration, RuntimeClass } from './runtime-class.ts';

const DEEPEST_HIERARCHY = 200;
const LIBRARY_PACKAGE = /^javax?\//;

/** Loads classes as they are needed, and numbers their code: the methods lie end to end, in the order of the JAR. */
export class ClassTable {
  readonly loaded: RuntimeClass[] = [];
  readonly symbols: CodeSymbol[] = [];
  private readonly byName = new Map<string, RuntimeClass>();
  private readonly addresses = new Map<MethodDeclaration, number>();
  private readonly overloads = new Set<MethodDeclaration>();
  private readonly sourceFiles = new Map<Code, string | undefined>();
  private nextAddress = 0;

  constructor(
    readonly program: Program,
    private readonly library: (name: string) => ClassDeclaration | undefined,
  ) {
    for (const file of program.classes.values()) this.place(file);
  }

  readonly hierarchy: ClassHierarchy = (name) => this.declarationOf(name);

  /**
   * A method's symbol. Those of the main class have their bare names, and others start with their class's name. Where
   * several methods share a name, all but the first also have their descriptor.
   */
  symbolName(className: string, method: MethodDeclaration): string {
    const name = this.overloads.has(method) ? method.name + method.descriptor : method.name;
    return className === this.program.mainClass ? name : `${className.replaceAll('/', '.')}.${name}`;
  }

  /** The method whose code starts at an address. */
  methodStartingAt(address: number): Method | undefined {
    const [declaration] = [...this.addresses].find(([, start]) => start === address) ?? [];
    const files = [...this.program.classes.values(), ...this.loaded.map((each) => each.declaration)];
    const owner = declaration && files.find(({ methods }) => methods.includes(declaration));
    return owner && this.load(owner.name).methods.get(declaration.name + declaration.descriptor);
  }

  /** The code that holds an address, and how far into it that is. */
  methodAt(address: number): { code: Code; offset: number; file?: string } | undefined {
    const [method, start = 0] = [...this.addresses].findLast(([, first]) => first <= address) ?? [];
    return method?.code && { code: method.code, offset: address - start, file: this.sourceFiles.get(method.code) };
  }

  load(name: string, depth = 0): RuntimeClass {
    return this.byName.get(name) ?? (name[0] === '[' ? this.defineArray(name) : this.find(name, depth));
  }

  /** Adds a class that the program did not bring. */
  synthesize(file: ClassFile): RuntimeClass {
    this.place(file);
    return this.define(file, 0);
  }

  /** Verifies a class and all above it, which must come before any of their code runs. */
  verify(type: RuntimeClass): void {
    for (const each of type.supertypes) {
      if (each.isVerified || each.declaration.isLibrary) continue;
      try {
        verifyClass(each.declaration, this.hierarchy);
      } catch (thrown) {
        throw isCompileError(thrown) ? malformed(`VerifyError: ${thrown.diagnostics[0].message}`) : thrown;
      }
      each.isVerified = true;
    }
  }

  private place({ name: className, methods, sourceFile }: ClassFile): void {
    const names = new Set<string>();
    for (const method of methods) {
      if (!method.code) continue;
      if (names.has(method.name)) this.overloads.add(method);
      names.add(method.name);
      const size = method.code.offsets?.at(-1) ?? method.code.instructions.length;
      this.symbols.push({ name: this.symbolName(className, method), address: this.nextAddress, size });
      this.addresses.set(method, this.nextAddress);
      this.sourceFiles.set(method.code, sourceFile);
      this.nextAddress += size;
    }
  }

  private declarationOf(name: string): ClassDeclaration | undefined {
    return this.library(name) ?? this.program.classes.get(name) ?? this.byName.get(name)?.declaration;
  }

  private find(name: string, depth: number): RuntimeClass {
    const declaration = this.declarationOf(name);
    if (declaration?.isLibrary) this.place(declaration);
    if (declaration) return this.define(declaration, depth);
    const what = `the class ${name.replaceAll('/', '.')}`;
    throw LIBRARY_PACKAGE.test(name) ? unsupported(what) : new Failure('unsupported', `${what} is not in the program`);
  }

  private define(declaration: ClassDeclaration, depth: number, component?: RuntimeClass): RuntimeClass {
    const { name, superName } = declaration;
    if (depth > DEEPEST_HIERARCHY) throw malformed(`${name} inherits from itself, or through too many classes`);
    const superclass = superName === undefined ? undefined : this.load(superName, depth + 1);
    const interfaces = declaration.interfaces.map((each) => this.load(each, depth + 1));
    if (superclass && superclass.declaration.access & (ACCESS.final | ACCESS.interface))
      throw malformed(`${name} cannot extend ${superName}`);
    const misused = interfaces.find((each) => !each.isInterface);
    if (misused) throw malformed(`${name} cannot implement the class ${misused.name}`);
    const addressOf = (method: MethodDeclaration): number => this.addresses.get(method) ?? 0;
    const type = new RuntimeClass(declaration, superclass, interfaces, addressOf, component);
    this.byName.set(name, type);
    this.loaded.push(type);
    return type;
  }

  private defineArray(name: string): RuntimeClass {
    const declaration = {
      version: 0,
      access: ACCESS.public | ACCESS.final,
      name,
      superName: 'java/lang/Object',
      interfaces: ['java/lang/Cloneable', 'java/io/Serializable'],
      fields: [],
      methods: [],
      isLibrary: true,
    };
    return this.define(declaration, 0, name.length > 2 ? this.load(classOfDescriptor(name.slice(1))) : undefined);
  }
}

function malformed(message: string): Failure {
  return new Failure('bad-instruction', message);
}
