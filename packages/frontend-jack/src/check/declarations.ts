import type { SourceDeclaration, SourceMember, SourceType } from '@callframe/ir';
import type { Class, Subroutine, Variable } from '../syntax/tree.ts';
import type { Program } from './program.ts';

const ENCODINGS = { int: 'signed', char: 'unsigned-char', boolean: 'boolean' } as const;

/** Where a program's objects are: how many units a word takes, and the global array that stands for RAM, if one does. */
export interface ObjectMemory {
  readonly wordSize: number;
  readonly array?: string;
}

/** A program's variables and subroutines as a debugger is to see them. */
export class Declarations {
  private readonly types = new Map<string, SourceType>();

  constructor(
    private readonly program: Pick<Program, 'classes' | 'builtIn'>,
    private readonly memory: ObjectMemory = { wordSize: 1 },
  ) {}

  ofVariable({ name, type }: Variable): SourceDeclaration {
    return { name: name.text, type: this.typeNamed(type), position: name.range };
  }

  ofStatic(owner: Class, variable: Variable): SourceDeclaration {
    return { ...this.ofVariable(variable), name: `${owner.name.text}.${variable.name.text}` };
  }

  ofThis(owner: Class): SourceDeclaration {
    return { name: 'this', type: this.typeNamed(owner.name.text) };
  }

  /** A method's object comes first. */
  ofArguments(owner: Class, { kind, parameters }: Subroutine): SourceDeclaration[] {
    return [...(kind === 'method' ? [this.ofThis(owner)] : []), ...parameters.map((each) => this.ofVariable(each))];
  }

  ofSubroutine(owner: Class, subroutine: Subroutine): SourceDeclaration {
    const { fullName, name, resultType } = subroutine;
    const result = resultType.text === 'void' ? undefined : this.typeNamed(resultType.text);
    const parameters = this.ofArguments(owner, subroutine).map(({ type }) => type);
    return { name: fullName, position: name.range, type: { kind: 'function', result, parameters, isVariadic: false } };
  }

  private typeNamed(name: string): SourceType {
    const known = this.types.get(name);
    if (known) return known;
    const { wordSize: size, array: within } = this.memory;
    const owner = this.program.classes.get(name);
    const fields = owner?.variables.filter(({ segment }) => segment === 'this') ?? [];
    const members: SourceMember[] = [];
    const object: SourceType | undefined =
      name === 'Array'
        ? { kind: 'array', of: this.typeNamed('int') }
        : owner && { kind: 'struct', name, size: Math.max(1, fields.length) * size, members };
    const encoding = Object.hasOwn(ENCODINGS, name) ? ENCODINGS[name as keyof typeof ENCODINGS] : 'signed';
    const type: SourceType = { kind: 'basic', name, size, encoding, object: object && { type: object, within } };
    // The type is known before its fields are described, since one of them may be of the same class.
    this.types.set(name, type);
    for (const field of fields)
      members.push({ name: field.name.text, type: this.typeNamed(field.type), offset: field.index * size });
    if (name === 'String' && this.program.builtIn.has(name)) {
      const characters: SourceType = { kind: 'array', of: this.typeNamed('char') };
      members.push({ name: 'characters', type: characters, offset: fields.length * size, countedBy: 'length' });
    }
    return type;
  }
}
