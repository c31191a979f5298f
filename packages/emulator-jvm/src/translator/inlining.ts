import { ACCESS, type Instruction, OPCODES, slotsOf } from '@callframe/isa-jvm';
import { COMPUTATIONS } from '../arithmetic/computations.ts';
import type { Method } from '../classes/method.ts';
import type { Runtime } from '../runtime.ts';

const LONGEST_INLINED = 16;

function usesView(instruction: Instruction, name: string): boolean {
  return (
    instruction.form === 'member' &&
    instruction.member.owner === 'java/lang/invoke/VarHandle' &&
    instruction.member.name === name
  );
}

function onlyReads(instruction: Instruction): boolean {
  const { general } = OPCODES[instruction.mnemonic];
  return general in COMPUTATIONS || /load$|const_|ipush|^ldc|^get/.test(general) || usesView(instruction, 'get');
}

function onlyWrites(instruction: Instruction): boolean {
  return /^.astore|^put/.test(instruction.mnemonic) || usesView(instruction, 'set');
}

/**
 * Whether a method is short, static and without branches, and changes nothing before its last step, like compiled C's
 * memory accessors. If such a method fails, the interpreter can simply make the call again.
 */
export function isInlinable({ isStatic, code }: Method): boolean {
  if (!isStatic || !code || code.instructions.length > LONGEST_INLINED || code.handlers.length > 0) return false;
  const body = code.instructions.slice(0, -1);
  const returns = code.instructions[body.length].mnemonic.endsWith('return');
  return returns && body.every((each, index) => onlyReads(each) || (index === body.length - 1 && onlyWrites(each)));
}

/** How a method passes its call on: the callee, the slot of the static field that decides, and the steps that it takes. */
export interface Forwarding {
  readonly to: Method;
  readonly slot: number;
  readonly steps: number;
}

/**
 * Recognises a static method that starts with `if (FIELD == null) return other(its arguments)`, where the field is a
 * constant of its class and is null. Compiled C's accessors choose in this way between two ways to reach memory.
 */
export function forwardingOf({ linker }: Runtime, method: Method): Forwarding | undefined {
  const { isStatic, owner, type, code } = method;
  const [read, test] = code?.instructions ?? [];
  if (!isStatic || !code || read.form !== 'member' || read.mnemonic !== 'getstatic' || read.member.owner !== owner.name)
    return undefined;
  if (test.form !== 'branch' || test.mnemonic !== 'ifnull') return undefined;
  const path = code.instructions.slice(test.target, test.target + type.parameters.length + 2);
  const [call, last] = path.slice(type.parameters.length);
  if (call?.form !== 'member' || call.mnemonic !== 'invokestatic' || !last?.mnemonic.endsWith('return'))
    return undefined;
  if (call.member.owner !== owner.name || call.member.descriptor !== method.declaration.descriptor) return undefined;
  let local = 0;
  for (const [index, parameter] of type.parameters.entries()) {
    const load = path[index];
    if (load.form !== 'local' || !load.mnemonic.includes('load') || load.slot !== local) return undefined;
    local += slotsOf(parameter);
  }
  const field = linker.field(method, read);
  if (field.owner !== owner || !(field.access & ACCESS.final) || owner.state.statics[field.slot] !== null)
    return undefined;
  return { to: linker.callee(method, call).method, slot: field.slot, steps: 2 + path.length };
}
