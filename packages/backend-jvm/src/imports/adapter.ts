// An adapter is the static method that stands for an import. It converts the import's arguments to Java's types, does
// what the declaration says, and converts the result back:
//
//   Java's type                     the import's type
//   a primitive                     a number of the same kind; any integer of up to 32 bits for a narrow one
//   any class or array              an i32, which is a handle (runtime/handles.ts)
//   String, CharSequence, Object    as an argument, a pointer to UTF-8 text
//   byte[]                          as an argument, a pointer and then a count; the bytes are copied in and back
import { type DataType, type Parameter, type Signature, Type, typeName } from '@callframe/ir';
import {
  type Code,
  CodeBuilder,
  classOfDescriptor,
  constantInstruction,
  type Instruction,
  javaName,
  localInstruction,
  type Member,
  type Mnemonic,
  plainInstruction,
} from '@callframe/isa-jvm';
import { descriptorOf, kindOf, kindOfDescriptor } from '../convention.ts';
import { typed, widthOf } from '../routine/steps.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { ImportProblem, type JavaDeclaration } from './declaration.ts';

const TEXT_TYPES = ['Ljava/lang/String;', 'Ljava/lang/CharSequence;', 'Ljava/lang/Object;'];
const NARROWINGS: Readonly<Partial<Record<string, Mnemonic>>> = { B: 'i2b', S: 'i2s', C: 'i2c' };

function isReference(descriptor: string): boolean {
  return descriptor.length > 1;
}

/** The method or field that a declaration names. */
export function memberOf({ kind, owner, name, parameters, result, isInterface }: JavaDeclaration): Member {
  if (kind === 'field') return { owner, name, descriptor: result };
  if (kind === 'constructor') return { owner, name: '<init>', descriptor: `(${parameters.join('')})V` };
  return { owner, name, descriptor: `(${parameters.join('')})${result}`, isInterface };
}

/** The code of an import's adapter. It throws an `ImportProblem` if the two sets of types do not fit. */
export function buildAdapter(declaration: JavaDeclaration, signature: Signature, runtime: Runtime): Code {
  return new Adapter(declaration, signature, runtime).build();
}

class Adapter {
  private readonly builder = new CodeBuilder();
  /** The import's parameters that are still to be converted, each with its local. */
  private readonly pending: (Parameter & { readonly slot: number })[] = [];
  /** For each `byte[]` that was copied in, the locals of the pointer and the array. */
  private readonly copies: { readonly pointer: number; readonly array: number }[] = [];
  private localCount = 0;

  constructor(
    private readonly declaration: JavaDeclaration,
    private readonly signature: Signature,
    private readonly runtime: Runtime,
  ) {
    for (const parameter of signature.parameters) {
      this.pending.push({ ...parameter, slot: this.localCount });
      this.localCount += widthOf(kindOf(parameter.type));
    }
  }

  build(): Code {
    const { builder, declaration, signature } = this;
    const { kind, owner, isStatic, catches } = declaration;
    // An import of a field reads the field if it has a result, and otherwise writes it.
    const isSetter = kind === 'field' && !signature.result;
    const parameters = [
      ...(isStatic ? [] : [`L${owner};`]),
      ...(isSetter ? [declaration.result] : declaration.parameters),
    ];
    if (kind === 'constructor') this.add({ form: 'type', mnemonic: 'new', type: owner }, 'dup');
    for (const type of parameters) this.pushArgument(type);
    if (this.pending.length > 0) throw new ImportProblem('it has more parameters than Java takes');

    const start = builder.place();
    this.add(this.operation(isSetter));
    const end = builder.place();
    if (catches) this.add('aconst_null', this.runtime.call('$caught'));
    this.convertResult(isSetter ? 'V' : declaration.result);
    this.finish();
    if (catches) {
      builder.catch(start, end, builder.place(), 'java/lang/Exception');
      this.add(this.runtime.call('$caught'));
      if (signature.result) this.add(typed(kindOf(signature.result.type), 'const_0'));
      this.finish();
    }
    return builder.finish(this.localCount);
  }

  private add(...instructions: (Instruction | Mnemonic)[]): void {
    for (const each of instructions) this.builder.add(typeof each === 'string' ? plainInstruction(each) : each);
  }

  /** Pushes the import's next parameter as it is. */
  private pushNext(wanted: string): Adapter['pending'][number] {
    const next = this.pending.shift();
    if (!next) throw new ImportProblem(`it has no parameter for Java's ${wanted}`);
    this.add(localInstruction(typed(kindOf(next.type), 'load'), next.slot));
    return next;
  }

  private pushArgument(javaType: string): void {
    const { type, extension, slot } = this.pushNext(javaName(javaType));
    if (!isReference(javaType)) {
      if (kindOf(type) !== kindOfDescriptor(javaType)) throw mismatch(type, 'passed as', javaType);
      if (extension === 'zero' && type === Type.I8) this.add(constantInstruction({ kind: 'int', value: 0xff }), 'iand');
      if (extension === 'zero' && type === Type.I16) this.add('i2c');
      this.narrow(javaType);
    } else if (type === Type.I32) {
      this.add(this.runtime.call('$object'), {
        form: 'type',
        mnemonic: 'checkcast',
        type: classOfDescriptor(javaType),
      });
    } else if (type === Type.Ptr && TEXT_TYPES.includes(javaType)) {
      this.add(this.runtime.call('$getString'));
    } else if (type === Type.Ptr && javaType === '[B') {
      this.pushBytes(slot);
    } else {
      throw mismatch(type, 'passed as', javaType);
    }
  }

  private pushBytes(pointer: number): void {
    const { type } = this.pushNext('byte[], whose pointer needs a count after it');
    if (type !== Type.I32) throw new ImportProblem('the count after the pointer to a byte[] must have 32 bits');
    const array = this.localCount++;
    this.add(this.runtime.call('$getBytes'), 'dup', localInstruction('astore', array));
    this.copies.push({ pointer, array });
  }

  /** Brings the int on the stack into the range of a Java type. */
  private narrow(javaType: string): void {
    const narrowing = NARROWINGS[javaType];
    if (narrowing) this.add(narrowing);
    // The sign bit of `x | -x` is set unless x is 0.
    if (javaType === 'Z') this.add('dup', 'ineg', 'ior', constantInstruction({ kind: 'int', value: 31 }), 'iushr');
  }

  private operation(isSetter: boolean): Instruction {
    const { kind, owner, isStatic, isInterface } = this.declaration;
    const using = (mnemonic: Mnemonic): Instruction => ({
      form: 'member',
      mnemonic,
      member: memberOf(this.declaration),
    });
    switch (kind) {
      case 'method':
        return using(isStatic ? 'invokestatic' : isInterface ? 'invokeinterface' : 'invokevirtual');
      case 'constructor':
        return using('invokespecial');
      case 'field':
        return using(`${isSetter ? 'put' : 'get'}${isStatic ? 'static' : 'field'}`);
      case 'new[]':
        return { form: 'type', mnemonic: 'anewarray', type: owner };
      case 'instanceof':
        return { form: 'type', mnemonic: 'instanceof', type: owner };
      case 'class':
        return constantInstruction({ kind: 'class', value: owner });
    }
  }

  private convertResult(javaType: string): void {
    const type = this.signature.result?.type;
    if (type === undefined) {
      if (javaType !== 'V') this.add(widthOf(kindOfDescriptor(javaType)) === 2 ? 'pop2' : 'pop');
    } else if (isReference(javaType)) {
      if (type !== Type.I32) throw mismatch(type, 'the handle of a', javaType);
      this.add(this.runtime.call('$newHandle'));
    } else {
      if (javaType === 'V' || kindOf(type) !== kindOfDescriptor(javaType)) throw mismatch(type, 'made from', javaType);
      this.narrow(descriptorOf(type));
    }
  }

  /** Copies the byte arrays back, and returns. */
  private finish(): void {
    const { result } = this.signature;
    for (const { pointer, array } of this.copies) {
      this.add(localInstruction('iload', pointer), localInstruction('aload', array), this.runtime.call('$putBytes'));
    }
    this.add(result ? typed(kindOf(result.type), 'return') : 'return');
  }
}

function mismatch(type: DataType, relation: string, javaType: string): ImportProblem {
  return new ImportProblem(`its ${typeName(type as Type)} cannot be ${relation} Java's ${javaName(javaType)}`);
}
