// An import's module is a Java class, and its name declares one member of that class much as Java source does:
//
//   name        = { "try" | "static" | "interface" } member
//   member      = type word "(" [ type { "," type } ] ")"     a method
//               | "new" "(" [ type { "," type } ] ")"         a constructor
//               | type word                                   a field
//               | word                                        a static method, with the types of the import itself
//               | "new[]" | "instanceof" | "class"
//   type        = ( primitive | class ) { "[]" } [ "..." ]
//
// A class without a package is the module's own class if it has that name, and otherwise in `java.lang`. A leading dot,
// as in `.Game`, means the unnamed package.
import type { HostName } from '@callframe/ir';
import { descriptorOfClass, isClassName, PRIMITIVE_NAMES } from '@callframe/isa-jvm';

/** What an import does in Java. Types are descriptors. */
export interface JavaDeclaration {
  readonly kind: 'method' | 'constructor' | 'field' | 'new[]' | 'instanceof' | 'class';
  readonly owner: string;
  readonly name: string;
  /** Without the receiver. */
  readonly parameters: readonly string[];
  /** For a field, its type. */
  readonly result: string;
  readonly isStatic: boolean;
  readonly isInterface: boolean;
  /** Whether an exception is kept for the caller to ask for, instead of passing through it. */
  readonly catches: boolean;
}

/** An error in an import's declaration. The code that catches it adds the source position. */
export class ImportProblem {
  constructor(readonly message: string) {}
}

/** The module of a C import that has no `import_module`. */
const UNNAMED_MODULE = 'env';
const WORD = String.raw`[\p{L}_$][\p{L}\d_$]*`;
const MODIFIERS = /^\s*((?:(?:try|static|interface)\s+)*)(.*?)\s*$/s;
const MEMBER = new RegExp(String.raw`^(?:([^()]+?)\s+)?(${WORD})\s*(?:\((.*)\))?$`, 'su');
const TYPE = new RegExp(String.raw`^\s*(\.?${WORD}(?:[./]${WORD})*)((?:\s*\[\])*(?:\.\.\.)?)\s*$`, 'u');
const PRIMITIVES = new Map(Object.entries(PRIMITIVE_NAMES).map(([descriptor, name]) => [name, descriptor]));

/** `own` has the Java types that stand for the import's own parameters and result. */
export function parseDeclaration(from: HostName, own: Pick<JavaDeclaration, 'parameters' | 'result'>): JavaDeclaration {
  const owner = from.module.replaceAll('.', '/');
  if (!isClassName(owner) || owner[0] === '[' || owner === UNNAMED_MODULE) {
    throw new ImportProblem(`its module '${from.module}' cannot name a Java class, as java/lang/Math does`);
  }
  const [, modifiers, member] = MODIFIERS.exec(from.name) as RegExpExecArray;
  const has = (word: string): boolean => modifiers.includes(word);
  const common = { owner, isStatic: true, isInterface: has('interface'), catches: has('try') };
  const self = descriptorOfClass(owner);
  if (member === 'new[]') return { ...common, kind: member, name: 'array', parameters: ['I'], result: `[${self}` };
  if (member === 'class') return { ...common, kind: member, name: member, parameters: [], result: 'Ljava/lang/Class;' };
  if (member === 'instanceof') {
    return { ...common, kind: member, name: member, parameters: ['Ljava/lang/Object;'], result: 'Z' };
  }

  const [, resultText, name, list] = MEMBER.exec(member) ?? [];
  const parameters = list?.trim() ? list.split(',').map((text) => parseValueType(text, owner)) : [];
  if (name === 'new' && !resultText && list !== undefined) {
    return { ...common, kind: 'constructor', name, parameters, result: self };
  }
  if (name && name !== 'new' && !resultText && list === undefined) return { ...common, ...own, kind: 'method', name };
  if (!resultText) throw new ImportProblem(`'${from.name}' is not a Java declaration such as 'static int abs(int)'`);
  const result = list === undefined ? parseValueType(resultText, owner) : parseType(resultText, owner);
  const kind = list === undefined ? 'field' : 'method';
  return { ...common, kind, name, parameters, result, isStatic: has('static') };
}

function parseValueType(text: string, owner: string): string {
  const type = parseType(text, owner);
  if (type === 'V') throw new ImportProblem("only a method's result can be void");
  return type;
}

function parseType(text: string, owner: string): string {
  const [, name, brackets] = TYPE.exec(text) ?? [];
  if (!name || (name === 'void' && brackets)) {
    throw new ImportProblem(`'${text.trim()}' is not a Java type such as int, String or java.util.List`);
  }
  const dimensions = brackets.match(/\[|\.\.\./g)?.length ?? 0;
  return '['.repeat(dimensions) + (PRIMITIVES.get(name) ?? descriptorOfClass(className(name, owner)));
}

function className(name: string, owner: string): string {
  if (/[./]/.test(name)) return name.replace(/^\./, '').replaceAll('.', '/');
  return owner.replace(/.*\//, '') === name ? owner : `java/lang/${name}`;
}
