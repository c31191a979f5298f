// Gives each import from the host a static method to call: Java's own if the types agree, and otherwise an adapter.
import {
  compileError,
  type Import,
  isScalar,
  type Module,
  resultsOf,
  type Signature,
  type SourcePosition,
  Type,
} from '@callframe/ir';
import type { Code } from '@callframe/isa-jvm';
import { descriptorOf, methodDescriptorOf } from '../convention.ts';
import type { MethodReference } from '../routine/routine.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { buildAdapter, memberOf } from './adapter.ts';
import { ImportProblem, type JavaDeclaration, parseDeclaration } from './declaration.ts';

/** The module whose members are those of the program's own runtime. `java.h` and the system layer use it. */
const RUNTIME_MODULE = 'callframe';

export const ONE_RESULT = "a Java method has one result of at most 64 bits, and none of the IR's exceptions";

/** Whether Java can give or take all that a function returns. It takes the signature from before legalisation. */
export function hasJavaResult({ result, furtherResults }: Signature): boolean {
  return !furtherResults && !result?.isException && result?.type !== Type.I128;
}

export class JavaImports {
  readonly adapters: { readonly method: MethodReference; readonly code: Code }[] = [];
  private readonly imports = new Map<string, Import>();

  constructor(
    private readonly module: Module,
    private readonly runtime: Runtime,
  ) {
    for (const symbol of module.symbols.values()) {
      if (symbol.kind === 'import' && symbol.from) this.imports.set(symbol.name, { ...symbol });
    }
  }

  /** The method for a name, if it is an import from the host. `usedAt` is where to report a mistake in it. */
  resolve(
    name: string,
    newMethod: (stem: string, descriptor: string) => MethodReference,
    usedAt: SourcePosition | undefined,
  ): MethodReference | undefined {
    const { from, signature } = this.imports.get(name) ?? {};
    if (!from || !signature) return undefined;
    try {
      // Legalisation makes structs and variadic arguments look like pointers, and hides further results.
      const given = this.module.boundSignatures?.get(name) ?? signature;
      const types = [...given.parameters, ...resultsOf(given)];
      if (given.variadicFrom !== undefined || !types.every(({ type }) => isScalar(type))) {
        throw new ImportProblem('Java takes no structs and no variadic arguments');
      }
      if (!hasJavaResult(given)) throw new ImportProblem(ONE_RESULT);
      const { parameters, result } = signature;
      const own = {
        parameters: parameters.map(({ type }) => descriptorOf(type)),
        result: descriptorOf(result?.type ?? Type.Void),
      };
      const declaration = this.inRuntime(parseDeclaration(from, own));
      const descriptor = methodDescriptorOf(signature);
      const { kind, owner, isStatic, catches } = declaration;
      const member = memberOf(declaration);
      if (kind === 'method' && isStatic && !catches && member.descriptor === descriptor) return member;
      const code = buildAdapter(declaration, signature, this.runtime);
      const method = newMethod(`$${owner.replace(/.*\//, '')}_${declaration.name}`, descriptor);
      this.adapters.push({ method, code });
      return method;
    } catch (thrown) {
      if (!(thrown instanceof ImportProblem)) throw thrown;
      throw compileError('bad-import', `'${name}' cannot be imported from Java: ${thrown.message}`, usedAt);
    }
  }

  private inRuntime(declaration: JavaDeclaration): JavaDeclaration {
    if (declaration.owner !== RUNTIME_MODULE) return declaration;
    const member = this.runtime.find(declaration.name);
    if (!member) throw new ImportProblem(`the runtime has no ${declaration.name}`);
    return { ...declaration, owner: member.owner };
  }
}
