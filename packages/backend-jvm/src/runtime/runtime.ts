// The methods that a compiled program needs beside its own. They are written in Jasmin, as members of a class called
// `Program`, and those that a program reaches are copied into its main class, so a JAR depends on nothing.
import {
  ACCESS,
  assembleJasmin,
  type ClassFile,
  type Field,
  type Instruction,
  type Member,
  type Method,
} from '@callframe/isa-jvm';
import { carrierName } from '../convention.ts';
import type { Kind } from '../routine/routine.ts';
import { invoke } from '../routine/steps.ts';
import { ACCESSORS } from './accessors.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { HANDLES } from './handles.ts';
import { ALLOCATION } from './java-access.ts';
import { MEMORY } from './memory.ts';
import { PROCESS } from './process.ts';

const TEMPLATE_NAME = 'Program';

/** Assembles members of a class that may refer to `Program`. Limits are worked out later, and are not written. */
function assembleMembers(text: string): ClassFile {
  return assembleJasmin(`.class ${TEMPLATE_NAME}\n.super java/lang/Object\n${text}`, '<runtime>')[0];
}

let assembled: ClassFile | undefined;

/** The runtime as one program uses it. */
export class Runtime {
  private readonly template: ClassFile;
  private readonly members = new Map<string, Member>();
  private readonly usedFields: Field[] = [];
  private readonly usedMethods: Method[] = [];

  constructor(readonly className: string) {
    assembled ??= assembleMembers([MEMORY, ACCESSORS, ARITHMETIC, PROCESS, HANDLES, ALLOCATION].join(''));
    this.template = assembled;
  }

  /** Looks up a method or field of the runtime, and adds it and all that it uses to the program. */
  find(name: string): Member | undefined {
    const known = this.members.get(name);
    if (known) return known;
    const method = this.template.methods.find((each) => each.name === name);
    const declaration = method ?? this.template.fields.find((each) => each.name === name);
    if (!declaration) return undefined;
    const member = { owner: this.className, name, descriptor: declaration.descriptor };
    this.members.set(name, member);
    if (method) this.usedMethods.push(this.adopt(method));
    else this.usedFields.push(declaration);
    return member;
  }

  field(name: string): Member {
    const member = this.find(name);
    if (!member) throw new TypeError(`the runtime has no ${name}`);
    return member;
  }

  call(name: string): Instruction {
    return invoke(this.field(name));
  }

  /** A static field that carries a value between methods. */
  carrier(kind: Kind, index: number): Member {
    const name = carrierName(kind, index);
    if (!this.members.has(name)) {
      this.members.set(name, { owner: this.className, name, descriptor: kind });
      this.usedFields.push({ access: ACCESS.static, name, descriptor: kind });
    }
    return this.field(name);
  }

  /** A method of Java's class library. */
  library(owner: string, name: string, descriptor: string): Member {
    const key = `${owner}.${name}${descriptor}`;
    const member = this.members.get(key) ?? { owner, name, descriptor };
    this.members.set(key, member);
    return member;
  }

  /** A copy of a method in which `Program` means the program's class. */
  private adopt(method: Method): Method {
    if (!method.code) return method;
    const rename = (instruction: Instruction): Instruction => {
      if (instruction.form === 'type' && instruction.type === TEMPLATE_NAME)
        return { ...instruction, type: this.className };
      if (instruction.form !== 'member') return instruction;
      if (instruction.member.owner !== TEMPLATE_NAME) return instruction;
      this.find(instruction.member.name);
      return { ...instruction, member: { ...instruction.member, owner: this.className } };
    };
    return { ...method, code: { ...method.code, instructions: method.code.instructions.map(rename) } };
  }

  get fields(): readonly Field[] {
    return this.usedFields;
  }

  get methods(): readonly Method[] {
    return this.usedMethods;
  }
}
