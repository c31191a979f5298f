import { ACCESS, type ClassFile, type Code, type Field, type Method } from '../class-file/model.ts';
import { PRIMITIVE_NAMES, parseMethodType } from '../instructions/descriptors.ts';
import { type Instruction, targetsOf } from '../instructions/instruction.ts';
import { OPCODES } from '../instructions/opcodes.ts';
import { escapeWord, formatConstant } from './literals.ts';

const KEYWORDS =
  /^(from|method|to|is|using|default|strictfp|annotation|enum|int2(byte|char|short)|breakpoint|invokenonvirtual|ret_w)$/;

/** Jasmin reserves its keywords and mnemonics everywhere. A name that spells one is hidden by escaping a letter. */
function formatName(name: string): string {
  const isReserved =
    KEYWORDS.test(name) || Object.hasOwn(OPCODES, name) || Object.hasOwn(ACCESS, name) || /^[-+.\d]/.test(name);
  return isReserved ? `\\u00${name.charCodeAt(0).toString(16)}${escapeWord(name.slice(1))}` : escapeWord(name);
}

function formatAccess(access: number): string {
  return Object.entries(ACCESS)
    .map(([word, bit]) => (access & bit ? `${word} ` : ''))
    .join('');
}

/** One instruction as Jasmin spells it; a switch takes several lines. `labelOf` names the targets. */
export function formatInstruction(instruction: Instruction, labelOf: (target: number) => string): string {
  const { mnemonic } = instruction;
  const { encoding } = OPCODES[mnemonic];
  switch (instruction.form) {
    case 'plain':
      return mnemonic;
    case 'number':
      return `${mnemonic} ${instruction.value}`;
    case 'constant':
      return `${mnemonic} ${formatConstant(instruction.constant)}`;
    case 'local':
      return encoding === 'implied-local' ? mnemonic : `${mnemonic} ${instruction.slot}`;
    case 'increment':
      return `${mnemonic} ${instruction.slot} ${instruction.amount}`;
    case 'branch':
      return `${mnemonic} ${labelOf(instruction.target)}`;
    case 'switch': {
      const { keys, targets, otherwise } = instruction;
      const isTable = encoding === 'table';
      const cases = targets.map((target, index) => (isTable ? '' : `${keys[index]} : `) + labelOf(target));
      return [
        isTable ? `${mnemonic} ${keys[0]} ${keys.at(-1)}` : mnemonic,
        ...cases,
        `default : ${labelOf(otherwise)}`,
      ].join('\n        ');
    }
    case 'member': {
      const { owner, name, descriptor, isInterface } = instruction.member;
      const prefix = encoding === 'method' && isInterface ? `${mnemonic} interface` : mnemonic;
      const count = encoding === 'interface-method' ? ` ${parseMethodType(descriptor).parameterSlots + 1}` : '';
      return `${prefix} ${escapeWord(`${owner}/${name}`)}${encoding === 'field' ? ' ' : ''}${escapeWord(descriptor)}${count}`;
    }
    case 'call-site':
      return `${mnemonic} ${formatConstant(instruction.site)}`;
    case 'type':
      if (encoding === 'element') return `${mnemonic} ${PRIMITIVE_NAMES[instruction.type]}`;
      return `${mnemonic} ${formatName(instruction.type)}${encoding === 'dimensions' ? ` ${instruction.dimensions}` : ''}`;
  }
}

function formatCode({ maxStack, maxLocals, instructions, handlers, lines, variables }: Code): string[] {
  const places = new Set([
    ...instructions.flatMap(targetsOf),
    ...handlers.flatMap(({ start, end, handler }) => [start, end, handler]),
    ...variables.flatMap(({ start, end }) => [start, end]),
  ]);
  const labels = new Map([...places].sort((first, second) => first - second).map((at, index) => [at, `L${index}`]));
  const labelOf = (at: number): string => labels.get(at) ?? '';
  const lineAt = new Map(lines.map(({ start, line }) => [start, line]));
  const output = [`    .limit stack ${maxStack}`, `    .limit locals ${maxLocals}`];
  for (const { slot, name, descriptor, start, end } of variables) {
    output.push(
      `    .var ${slot} is ${formatName(name)} ${escapeWord(descriptor)} from ${labelOf(start)} to ${labelOf(end)}`,
    );
  }
  for (const { start, end, handler, catchType } of handlers) {
    output.push(
      `    .catch ${formatName(catchType ?? 'all')} from ${labelOf(start)} to ${labelOf(end)} using ${labelOf(handler)}`,
    );
  }
  for (let at = 0; at <= instructions.length; at++) {
    if (labels.has(at)) output.push(`${labelOf(at)}:`);
    if (lineAt.has(at)) output.push(`    .line ${lineAt.get(at)}`);
    if (at < instructions.length) output.push(`    ${formatInstruction(instructions[at], labelOf)}`);
  }
  return output;
}

function formatField({ access, name, descriptor, constant }: Field): string {
  const value = constant ? ` = ${formatConstant(constant)}` : '';
  return `.field ${formatAccess(access)}${formatName(name)} ${escapeWord(descriptor)}${value}`;
}

function formatMethod({ access, name, descriptor, code }: Method): string {
  return [
    '',
    `.method ${formatAccess(access)}${escapeWord(name + descriptor)}`,
    ...(code ? formatCode(code) : []),
    '.end method',
  ].join('\n');
}

/** A class as Jasmin source. */
export function printJasmin({ access, name, superName, interfaces, fields, methods, sourceFile }: ClassFile): string {
  const keyword = access & ACCESS.interface ? '.interface' : '.class';
  return [
    ...(sourceFile ? [`.source ${formatName(sourceFile)}`] : []),
    `${keyword} ${formatAccess(access & ~(ACCESS.synchronized | ACCESS.interface))}${formatName(name)}`,
    `.super ${formatName(superName ?? name)}`,
    ...interfaces.map((each) => `.implements ${formatName(each)}`),
    ...(fields.length ? ['', ...fields.map(formatField)] : []),
    ...methods.map(formatMethod),
    '',
  ].join('\n');
}
