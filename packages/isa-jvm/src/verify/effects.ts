/** What each instruction demands of the types before it, and leaves after it (section 4.10.1.9). */
import { ACCESS, type ClassFile, type Code, type Method, type SlotType } from '../class-file/model.ts';
import { descriptorOfClass, javaName, parseMethodType } from '../instructions/descriptors.ts';
import type { Constant, Instruction, Member } from '../instructions/instruction.ts';
import { type Mnemonic, OPCODES } from '../instructions/opcodes.ts';
import { isAssignable, isObject, isUninitialized, OBJECT, slotTypeOf, THROWABLE } from './slot-types.ts';
import { mismatch, Rejection, type TypeState } from './type-state.ts';

/** The method that is being verified, with its class. */
export interface Subject {
  readonly owner: Pick<ClassFile, 'name' | 'superName' | 'version' | 'fields' | 'interfaces'>;
  readonly method: Method;
  readonly code: Code;
}

/** The type that a mnemonic's first letter stands for. */
const PREFIXES: Readonly<Record<string, string>> = { i: 'I', l: 'J', f: 'F', d: 'D', a: 'A', b: 'B', c: 'C', s: 'S' };

/** For `dup` and its kin: how many slots are copied, and how many lie between the original and the copy. */
const DUPLICATIONS: Partial<Record<Mnemonic, readonly [number, number]>> = {
  dup: [1, 0],
  dup_x1: [1, 1],
  dup_x2: [1, 2],
  dup2: [2, 0],
  dup2_x1: [2, 1],
  dup2_x2: [2, 2],
};

const CONSTANT_TYPES = {
  int: 'I',
  float: 'F',
  long: 'J',
  double: 'D',
  string: 'Ljava/lang/String;',
  class: 'Ljava/lang/Class;',
  'method-type': 'Ljava/lang/invoke/MethodType;',
  'method-handle': 'Ljava/lang/invoke/MethodHandle;',
};

export const FIRST_VERSION_WITH_INTERFACE_CODE = 52;

function typeOfConstant(constant: Constant): string {
  return constant.kind === 'dynamic' ? constant.descriptor : CONSTANT_TYPES[constant.kind];
}

export function applyEffect(subject: Subject, index: number, state: TypeState): void {
  const instruction = subject.code.instructions[index];
  const { pops, pushes, general } = OPCODES[instruction.mnemonic];
  if (pops !== undefined) {
    for (let position = pops.length - 1; position >= 0; position--) state.pop(pops[position]);
    if (pushes) state.push(pushes);
    return;
  }
  switch (instruction.form) {
    case 'constant':
      state.push(typeOfConstant(instruction.constant));
      return;
    case 'local':
      accessLocal(general, instruction.slot, state);
      return;
    case 'increment':
      state.load(instruction.slot, 'I');
      return;
    case 'branch':
      state.pushSlot(`return@${instruction.target}`);
      return;
    case 'member':
      if (instruction.member.descriptor[0] === '(') invoke(subject, general, instruction.member, state);
      else accessField(subject, general, instruction.member, state);
      return;
    case 'call-site':
      state.push(popArguments(instruction.site.descriptor, state));
      return;
    case 'type':
      applyTypeInstruction(instruction, index, state);
      return;
    default:
      if (general.endsWith('return')) leave(subject, general, state);
      else applyPlain(general, state);
  }
}

function accessLocal(mnemonic: Mnemonic, slot: number, state: TypeState): void {
  if (mnemonic === 'ret') {
    const found = state.load(slot, 'top');
    if (!found.startsWith('return@')) throw mismatch('a return address', found, `in local ${slot}`);
  } else if (mnemonic[1] === 'l') {
    state.push(state.load(slot, PREFIXES[mnemonic[0]]));
  } else {
    const isReturnAddress = mnemonic === 'astore' && state.stack.at(-1)?.startsWith('return@');
    state.store(slot, state.pop(isReturnAddress ? 'top' : PREFIXES[mnemonic[0]]));
  }
}

/** Gives the result's descriptor. */
function popArguments(descriptor: string, state: TypeState): string {
  const { parameters, result } = parseMethodType(descriptor);
  for (let position = parameters.length - 1; position >= 0; position--) state.pop(parameters[position]);
  return result;
}

function invoke(subject: Subject, mnemonic: Mnemonic, member: Member, state: TypeState): void {
  const takesEither = mnemonic !== 'invokevirtual' && subject.owner.version >= FIRST_VERSION_WITH_INTERFACE_CODE;
  if (mnemonic === 'invokeinterface' ? !member.isInterface : member.isInterface && !takesEither) {
    throw new Rejection(`${member.owner} is referred to as ${member.isInterface ? 'an interface' : 'a class'}`);
  }
  const result = popArguments(member.descriptor, state);
  const owner = descriptorOfClass(member.owner);
  if (member.name[0] === '<') {
    if (mnemonic !== 'invokespecial' || member.name !== '<init>' || result !== 'V')
      throw new Rejection(`${member.name} cannot be called this way`);
    construct(subject, member.owner, state);
  } else if (mnemonic === 'invokespecial') {
    const self = descriptorOfClass(subject.owner.name);
    const isDirect = [subject.owner.name, subject.owner.superName, ...subject.owner.interfaces].includes(member.owner);
    if (!isDirect && (member.isInterface || !isAssignable(self, owner, state.hierarchy))) {
      throw new Rejection(`${javaName(self)} does not inherit from ${javaName(owner)}`);
    }
    state.pop(self);
  } else if (mnemonic !== 'invokestatic') {
    state.pop(owner);
  }
  state.push(result);
}

function construct({ owner, code }: Subject, constructed: string, state: TypeState): void {
  const object = state.popAny();
  if (object === undefined || !isUninitialized(object))
    throw mismatch('an uninitialised object', object, 'on the operand stack');
  if (object === 'this') {
    if (constructed !== owner.name && constructed !== owner.superName) {
      throw new Rejection(`a constructor of ${owner.name} cannot hand over to one of ${constructed}`);
    }
    state.isConstructing = false;
    state.replace(object, descriptorOfClass(owner.name));
    return;
  }
  const creation = code.instructions[Number(object.slice('new@'.length))];
  if (creation?.form !== 'type' || creation.type !== constructed)
    throw new Rejection(`the object was not created as a ${constructed}`);
  state.replace(object, descriptorOfClass(constructed));
}

function accessField({ owner }: Subject, mnemonic: Mnemonic, member: Member, state: TypeState): void {
  if (member.owner[0] === '[') throw new Rejection('arrays have no fields');
  const writes = mnemonic[0] === 'p';
  if (writes) state.pop(member.descriptor);
  if (mnemonic.endsWith('field')) {
    const isOwn = (): boolean =>
      member.owner === owner.name &&
      owner.fields.some(
        ({ name, descriptor, access }) =>
          name === member.name && descriptor === member.descriptor && !(access & ACCESS.static),
      );
    // A constructor may set its own class's fields before it calls the superclass's constructor.
    state.pop(writes && state.stack.at(-1) === 'this' && isOwn() ? 'this' : descriptorOfClass(member.owner));
  }
  if (!writes) state.push(member.descriptor);
}

function applyTypeInstruction(
  { mnemonic, type, dimensions = 1 }: Instruction & { form: 'type' },
  index: number,
  state: TypeState,
): void {
  const descriptor = descriptorOfClass(type);
  switch (mnemonic) {
    case 'new':
      if (type[0] === '[') throw new Rejection('new cannot create an array');
      state.replace(`new@${index}`, 'top');
      state.pushSlot(`new@${index}`);
      return;
    case 'newarray':
    case 'anewarray':
      state.pop('I');
      state.push(`[${mnemonic === 'newarray' ? type : descriptor}`);
      return;
    case 'multianewarray':
      if (dimensions === 0 || !type.startsWith('['.repeat(dimensions)))
        throw new Rejection(`${javaName(descriptor)} cannot be given ${dimensions} dimensions`);
      for (let count = 0; count < dimensions; count++) state.pop('I');
      state.push(type);
      return;
    default:
      state.pop(OBJECT);
      state.push(mnemonic === 'checkcast' ? descriptor : 'I');
  }
}

function leave({ method }: Subject, mnemonic: Mnemonic, state: TypeState): void {
  const { result } = parseMethodType(method.descriptor);
  const returned = mnemonic === 'return' ? 'V' : PREFIXES[mnemonic[0]];
  if (returned !== (isObject(result) ? 'A' : slotTypeOf(result))) {
    const found = returned === 'A' ? 'a reference' : javaName(returned);
    throw new Rejection(`expected the method's result type ${javaName(result)}, found ${found}`);
  }
  if (result !== 'V') state.pop(result);
  else if (state.isConstructing) throw new Rejection('the constructor returns before it has called another on this');
}

/** Pops an array whose elements suit the instruction with this first letter, and gives their type. */
function popArray(prefix: string, state: TypeState): SlotType {
  if (prefix === 'b' && state.stack.at(-1) === '[Z') return state.pop('[Z').slice(1);
  const element = prefix === 'a' ? OBJECT : PREFIXES[prefix];
  const array = state.pop(`[${element}`);
  return array === 'null' ? (prefix === 'a' ? 'null' : element) : array.slice(1);
}

function applyPlain(mnemonic: Mnemonic, state: TypeState): void {
  const duplication = DUPLICATIONS[mnemonic];
  if (duplication) {
    const copied = state.popSlots(duplication[0]);
    for (const type of [...copied, ...state.popSlots(duplication[1]), ...copied]) state.pushSlot(type);
    return;
  }
  switch (mnemonic) {
    case 'aconst_null':
      state.pushSlot('null');
      return;
    case 'pop':
    case 'pop2':
      state.popSlots(mnemonic === 'pop' ? 1 : 2);
      return;
    case 'swap':
      for (const type of [...state.popSlots(1), ...state.popSlots(1)]) state.pushSlot(type);
      return;
    case 'arraylength': {
      const array = state.popAny();
      if (array !== 'null' && array?.[0] !== '[') throw mismatch('an array', array, 'on the operand stack');
      state.push('I');
      return;
    }
    case 'athrow':
      state.pop(THROWABLE);
      return;
  }
  const stores = mnemonic.endsWith('store');
  if (stores) state.pop(mnemonic === 'aastore' ? OBJECT : PREFIXES[mnemonic[0]]);
  state.pop('I');
  const element = popArray(mnemonic[0], state);
  if (!stores) state.push(element);
}
