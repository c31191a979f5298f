import { ACCESS, type ClassFile, type Field as Declaration } from '@callframe/isa-jvm';
import { emptySlots, type JavaObject, type Reference, type Value } from '../heap/objects.ts';
import { Raise } from '../interruptions.ts';
import { Method, type MethodDeclaration } from './method.ts';

export interface FieldDeclaration extends Declaration {
  /** Makes the first value of a library class's static field. */
  readonly initial?: () => Value;
}

/** A class of the guest's or of the library. */
export interface ClassDeclaration extends ClassFile {
  readonly fields: readonly FieldDeclaration[];
  readonly methods: readonly MethodDeclaration[];
  readonly isLibrary?: boolean;
}

export interface Field extends FieldDeclaration {
  readonly owner: RuntimeClass;
  /** Its first slot among an object's `fields`, or among the class's `statics`. */
  readonly slot: number;
}

/** A class counts as initialised from when its initialiser starts, since there is only one thread to see it. */
export interface ClassState {
  status: 'loaded' | 'initialized' | 'failed';
  readonly statics: Value[];
}

export class RuntimeClass {
  readonly name: string;
  readonly state: ClassState = { status: 'loaded', statics: [] };
  readonly fields: readonly Field[];
  readonly methods = new Map<string, Method>();
  /** The fields of a new object. */
  readonly emptyFields: Value[];
  /** The class itself and all that it extends or implements, its superclasses first. */
  readonly supertypes: ReadonlySet<RuntimeClass>;
  isVerified = false;
  private readonly selected = new Map<string, Method>();

  /** `component` is the class of the elements of an array of references. */
  constructor(
    readonly declaration: ClassDeclaration,
    readonly superclass: RuntimeClass | undefined,
    readonly interfaces: readonly RuntimeClass[],
    addressOf: (method: MethodDeclaration) => number,
    readonly component?: RuntimeClass,
  ) {
    this.name = declaration.name;
    this.emptyFields = superclass?.emptyFields.slice() ?? [];
    this.fields = declaration.fields.map((field) => {
      const slots = field.access & ACCESS.static ? this.state.statics : this.emptyFields;
      const slot = slots.length;
      slots.push(...emptySlots(field.descriptor));
      return { ...field, owner: this, slot };
    });
    for (const each of declaration.methods) {
      const method = new Method(this, each, addressOf(each));
      this.methods.set(method.key, method);
    }
    this.supertypes = new Set([
      this,
      ...(superclass?.supertypes ?? []),
      ...interfaces.flatMap((each) => [...each.supertypes]),
    ]);
  }

  /** As `Class.getName` gives it. */
  get javaName(): string {
    return this.name.replaceAll('/', '.');
  }

  get packageName(): string {
    return this.name.slice(0, this.name.lastIndexOf('/') + 1);
  }

  get isInterface(): boolean {
    return (this.declaration.access & ACCESS.interface) !== 0;
  }

  isSubtypeOf(other: RuntimeClass): boolean {
    if (this === other || this.supertypes.has(other)) return true;
    return this.component !== undefined && other.component !== undefined && this.component.isSubtypeOf(other.component);
  }

  /** Whether this class or one above it has this internal name. */
  inherits(name: string): boolean {
    return [...this.supertypes].some((each) => each.name === name);
  }

  accepts(object: JavaObject): boolean {
    return object.type.isSubtypeOf(this);
  }

  checkCast(object: Reference): void {
    if (object && !this.accepts(object))
      throw new Raise('ClassCastException', `class ${object.type.javaName} cannot be cast to class ${this.javaName}`);
  }

  /** Section 5.4.3.2. */
  findField(name: string, descriptor: string): Field | undefined {
    const own = this.fields.find((field) => field.name === name && field.descriptor === descriptor);
    return (
      this.interfaces.reduce((found, each) => found ?? each.findField(name, descriptor), own) ??
      this.superclass?.findField(name, descriptor)
    );
  }

  /** The nearest method of a superclass that suits, and otherwise the most specific of an interface (section 5.4.3.3). */
  findMethod(key: string, suits: (method: Method) => boolean = () => true): Method | undefined {
    const found = [...this.supertypes].flatMap((type) => type.methods.get(key) ?? []);
    const inherited = found.filter((each) => each.owner.isInterface && !each.has(ACCESS.static | ACCESS.private));
    const specific = inherited.filter(
      ({ owner }) => !inherited.some((other) => other.owner !== owner && other.owner.isSubtypeOf(owner)),
    );
    return (
      found.find((each) => (each.owner === this || !each.owner.isInterface) && suits(each)) ??
      specific.find((each) => !each.has(ACCESS.abstract)) ??
      specific[0]
    );
  }

  /** The method that a virtual call of a public method selects for objects of this class. */
  virtualMethod(key: string): Method {
    const method =
      this.selected.get(key) ?? (this.findMethod(key, (each) => !each.has(ACCESS.static | ACCESS.private)) as Method);
    this.selected.set(key, method);
    return method;
  }

  /** Undoes its initialisation. */
  reset(): void {
    this.state.status = 'loaded';
    for (const [slot, value] of this.state.statics.entries())
      this.state.statics[slot] = typeof value === 'number' ? 0 : null;
  }
}
