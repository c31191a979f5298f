import {
  ACCESS,
  type ClassFile,
  CodeBuilder,
  classOfDescriptor,
  type DynamicSite,
  descriptorOfClass,
  type Member,
  type Mnemonic,
  OPCODES,
  parseMethodType,
  slotsOf,
} from '@callframe/isa-jvm';
import { unsupported } from '../interruptions.ts';
import { BOXES } from './boxes.ts';

/** The first version that can call an interface's own methods. Code without branches needs no stack map frames. */
const VERSION = 52;
/** By the behaviour of a method handle (section 5.4.3.5). A private method needs no `invokespecial`. */
const CALLS: Readonly<Record<number, Mnemonic>> = {
  5: 'invokevirtual',
  6: 'invokestatic',
  7: 'invokevirtual',
  8: 'invokespecial',
  9: 'invokeinterface',
};

function prefixOf(descriptor: string): string {
  if (descriptor.length > 1) return 'a';
  return { J: 'l', F: 'f', D: 'd', V: '' }[descriptor] ?? 'i';
}

/** A class whose fields hold what a lambda captures, and whose one method calls the lambda's body. */
export function lambdaClass(name: string, site: DynamicSite): ClassFile {
  const [declared, body, instantiated] = site.arguments;
  if (
    declared?.kind !== 'method-type' ||
    instantiated?.kind !== 'method-type' ||
    body?.kind !== 'method-handle' ||
    !CALLS[body.behavior]
  )
    throw unsupported('a lambda of this form');
  const code = new CodeBuilder();
  const plain = (mnemonic: string): void => code.add({ form: 'plain', mnemonic: mnemonic as Mnemonic });
  const use = (mnemonic: Mnemonic, member: Member): void => code.add({ form: 'member', mnemonic, member });
  const convert = (from: string, to: string): void => {
    if (from === to) return;
    if (from.length === 1 && to.length === 1) {
      const widening = `${prefixOf(from)}2${prefixOf(to)}`;
      if (widening in OPCODES) plain(widening);
    } else if (from.length === 1) {
      const [owner] = BOXES[from];
      use('invokestatic', { owner, name: 'valueOf', descriptor: `(${from})L${owner};` });
    } else if (to.length === 1) {
      const held = Object.keys(BOXES).find((each) => BOXES[each][0] === classOfDescriptor(from)) ?? to;
      const [owner, primitive] = BOXES[held];
      code.add({ form: 'type', mnemonic: 'checkcast', type: owner });
      use('invokevirtual', { owner, name: `${primitive}Value`, descriptor: `()${held}` });
      convert(held, to);
    } else code.add({ form: 'type', mnemonic: 'checkcast', type: classOfDescriptor(to) });
  };

  const factory = parseMethodType(site.descriptor);
  const [outer, exact, inner] = [declared.value, instantiated.value, body.member.descriptor].map(parseMethodType);
  const owner = descriptorOfClass(body.member.owner);
  const call = CALLS[body.behavior];
  const constructs = call === 'invokespecial';
  const wanted = [...(constructs || call === 'invokestatic' ? [] : [owner]), ...inner.parameters];
  const fields = factory.parameters.map((descriptor, index) => ({ access: 0, name: `captured${index}`, descriptor }));
  if (wanted.length !== fields.length + outer.parameters.length || exact.parameters.length !== outer.parameters.length)
    throw unsupported('a lambda whose body takes other arguments');
  if (constructs) {
    code.add({ form: 'type', mnemonic: 'new', type: body.member.owner });
    plain('dup');
  }
  for (const field of fields) {
    code.add({ form: 'local', mnemonic: 'aload', slot: 0 });
    use('getfield', { ...field, owner: name });
  }
  let slot = 1;
  for (const [index, type] of outer.parameters.entries()) {
    code.add({ form: 'local', mnemonic: `${prefixOf(type)}load` as Mnemonic, slot });
    convert(type, exact.parameters[index]);
    convert(exact.parameters[index], wanted[fields.length + index]);
    slot += slotsOf(type);
  }
  use(call, body.member);
  const result = constructs ? owner : inner.result;
  if (outer.result !== 'V' && result !== 'V') convert(result, outer.result);
  plain(`${prefixOf(outer.result)}return`);
  const method = {
    access: ACCESS.public,
    name: site.name,
    descriptor: declared.value,
    code: code.finish(slot, 2 * wanted.length + 4),
  };
  const interfaces = [classOfDescriptor(factory.result)];
  return {
    version: VERSION,
    access: ACCESS.final,
    name,
    superName: 'java/lang/Object',
    interfaces,
    fields,
    methods: [method],
  };
}
