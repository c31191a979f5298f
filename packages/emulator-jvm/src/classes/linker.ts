/* Finds what an instruction's symbolic operands stand for (section 5.4.3). It runs none of the guest's code. */
import { ACCESS, type Constant, type DynamicSite, type Instruction, type Member, OPCODES } from '@callframe/isa-jvm';
import type { Heap } from '../heap/heap.ts';
import type { Reference, Value } from '../heap/objects.ts';
import { slotsFor } from '../heap/values.ts';
import { Failure, nonNull, Raise, unsupported } from '../interruptions.ts';
import type { ClassTable } from './class-table.ts';
import { describeMember, type Method } from './method.ts';
import type { Field, RuntimeClass } from './runtime-class.ts';

/** From this version on, only its class's initialiser may set a static final field. */
const FIRST_VERSION_WITH_TRUE_FINALS = 53;

/** What one call instruction calls. */
export class Callee {
  private lastType: RuntimeClass | undefined;
  private lastTarget: Method;
  private readonly targets = new Map<RuntimeClass, Method>();

  /** `isExact` means that the call is not virtual, so `method` is always the target. */
  constructor(
    readonly method: Method,
    readonly isExact: boolean,
  ) {
    this.lastTarget = method;
  }

  targetFor(receiver: Reference): Method {
    const { type } = nonNull(receiver);
    if (type !== this.lastType && !this.isExact) {
      this.lastTarget = this.targets.get(type) ?? select(type, this.method);
      this.targets.set(type, this.lastTarget);
      this.lastType = type;
    }
    return this.lastTarget;
  }
}

/** Section 5.4.6. */
function select(type: RuntimeClass, resolved: Method): Method {
  const { owner } = resolved;
  if (!type.isSubtypeOf(owner))
    throw new Raise('IncompatibleClassChangeError', `${type.javaName} does not implement ${owner.javaName}`);
  const isOpen = resolved.has(ACCESS.public | ACCESS.protected);
  const overrides = (method: Method): boolean =>
    !method.has(ACCESS.static | ACCESS.private) && (isOpen || method.owner.packageName === owner.packageName);
  const selected = type.findMethod(resolved.key, overrides) ?? resolved;
  if (selected.has(ACCESS.abstract) && type.declaration.isLibrary)
    throw unsupported(describeMember({ ...resolved.declaration, owner: type.name }));
  return selected;
}

export class Linker {
  private readonly callees = new Map<Instruction, Callee>();

  /** `linkCallSite` gives the method that an `invokedynamic` in a class calls. */
  constructor(
    private readonly runtime: { readonly heap: Heap; readonly classes: ClassTable },
    private readonly linkCallSite: (caller: RuntimeClass, site: DynamicSite) => Method,
  ) {}

  /** The slots that `ldc` pushes. */
  constant(constant: Constant): Value[] {
    const { heap, classes } = this.runtime;
    switch (constant.kind) {
      case 'string':
        return [heap.constant('java/lang/String', constant.value)];
      case 'class':
        return [heap.mirror(classes.load(constant.value))];
      case 'int':
      case 'float':
      case 'long':
      case 'double':
        return slotsFor(constant.kind === 'double' ? 'D' : '', constant.value);
      default:
        throw unsupported(`a constant of kind ${constant.kind}`);
    }
  }

  field(from: Method, { mnemonic, member }: Instruction & { form: 'member' }): Field {
    const owner = this.runtime.classes.load(member.owner);
    const field = owner.findField(member.name, member.descriptor);
    if (!field) throw missing(owner, member, 'NoSuchFieldError');
    checkStatic(field.access, mnemonic.endsWith('static'), member);
    if (mnemonic[0] === 'p' && field.access & ACCESS.final) {
      const isInitializer = from.declaration.name === (mnemonic === 'putstatic' ? '<clinit>' : '<init>');
      const isLenient = from.owner.declaration.version < FIRST_VERSION_WITH_TRUE_FINALS;
      if (field.owner !== from.owner || !(isInitializer || isLenient))
        throw new Raise('IllegalAccessError', `${describeMember(member)} is final`);
    }
    return field;
  }

  callee(from: Method, instruction: Instruction & { form: 'member' | 'call-site' }): Callee {
    const callee =
      this.callees.get(instruction) ??
      (instruction.form === 'member'
        ? this.resolve(instruction.member, OPCODES[instruction.mnemonic].general, from.owner)
        : new Callee(this.linkCallSite(from.owner, instruction.site), true));
    this.callees.set(instruction, callee);
    return callee;
  }

  resolve(member: Member, mnemonic: string, caller?: RuntimeClass): Callee {
    const named = this.runtime.classes.load(member.owner);
    const key = member.name + member.descriptor;
    const isSpecial = mnemonic === 'invokespecial';
    const isSuperCall = isSpecial && caller !== named && !named.isInterface;
    const method =
      member.name === '<init>'
        ? named.methods.get(key)
        : ((isSuperCall && caller?.superclass) || named).findMethod(key);
    if (!method) throw missing(named, member, 'NoSuchMethodError');
    checkStatic(method.declaration.access, mnemonic === 'invokestatic', member);

    return new Callee(method, isSpecial || method.isStatic || method.has(ACCESS.private | ACCESS.final));
  }
}

function checkStatic(access: number, expected: boolean, member: Member): void {
  if (((access & ACCESS.static) !== 0) !== expected)
    throw new Raise('IncompatibleClassChangeError', `${describeMember(member)} is ${expected ? 'not ' : ''}static`);
}

/** The error for a missing member. If the class inherits from the library, the emulator may be what lacks it. */
function missing(owner: RuntimeClass, member: Member, error: string): Failure | Raise {
  const what = describeMember(member);
  const fromLibrary = [...owner.supertypes].find(({ declaration }) => declaration.isLibrary);
  const isGuests = !owner.declaration.isLibrary && fromLibrary?.name === 'java/lang/Object';
  return isGuests ? new Raise(error, what) : unsupported(what);
}

/** The error for a call of a method that has no body. */
export function lackOfBody(method: Method): Failure | Raise {
  if (method.owner.declaration.isLibrary && !method.owner.isInterface) return unsupported(`${method}`);
  if (method.has(ACCESS.abstract)) return new Raise('AbstractMethodError', `${method}`);
  return new Failure('unsupported', `${method} is native, and the emulator runs no native code`);
}
