/*
 * A method becomes a loop around a switch, with a case for each block:
 *
 *   case 3: at = 17; if ((exchange.fuel -= 6) < 0) throw UNWIND;   charged for the whole block at once
 *     i4 = i1; i5 = 1; i4 = i4 + i5 | 0; …                         the operand stack is variables too
 *     if (i4 < i5) { route = 1; continue; }
 *
 * `at` names the instruction that may throw next. A call ends its block, so a caller that is saved in
 * the middle of a call has no fuel to be refunded.
 */
import { type Instruction, OPCODES, slotTypesOf, targetsOf } from '@callframe/isa-jvm';
import { wide } from '../arithmetic/longs.ts';
import type { Entry, Method } from '../classes/method.ts';
import { UNWIND } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import type { TranslatorAccess } from './exchange.ts';
import { InstructionWriter } from './instruction-writer.ts';
import { coerced, Source } from './source.ts';
import { kindsOf, type Translation } from './translation.ts';

/** Beyond this, saving and restoring the variables costs more than translation gains. */
const LARGEST_FRAME = 2000;

function isSubroutine({ mnemonic }: Instruction): boolean {
  return OPCODES[mnemonic].general === 'jsr' || mnemonic === 'ret';
}

export function writeFunction(
  runtime: Runtime,
  translator: TranslatorAccess,
  method: Method,
): { translation: Translation; entry: Entry } | undefined {
  const { code } = method;
  if (!code || method.frameSize > LARGEST_FRAME || code.instructions.some(isSubroutine)) return undefined;
  const { instructions, handlers, maxLocals } = code;
  const types = slotTypesOf(method.owner.declaration, method.declaration, runtime.classes.hierarchy);
  const routes: (number | undefined)[] = [];
  let blocks = 0;
  const routeTo = (index: number): number => {
    routes[index] ??= blocks++;
    return routes[index];
  };
  routeTo(0);
  for (const { handler } of handlers) routeTo(handler);

  const source = new Source();
  const writer = new InstructionWriter(runtime, translator, source, method, routeTo);
  const written = instructions.map((instruction, index) => {
    const before = types[index];
    const result = before ? writer.write(instruction, before.stack, maxLocals) : undefined;
    if (index + 1 < instructions.length && (result?.calls || targetsOf(instruction).length > 0)) routeTo(index + 1);
    return result;
  });
  const prepaid: number[] = new Array(instructions.length).fill(0);
  for (let index = instructions.length - 1; index >= 0; index--) {
    const goesOn = OPCODES[instructions[index].mnemonic].continues && routes[index + 1] === undefined;
    prepaid[index] = (written[index]?.steps ?? 0) + (goesOn ? (prepaid[index + 1] ?? 0) : 0);
  }
  const body = written.map((result, index) => {
    if (!result) return '';
    if (routes[index] === undefined) return (result.mayThrow ? `at = ${index}; ` : '') + result.text;
    return `case ${routes[index]}: at = ${index}; if ((exchange.fuel -= ${prepaid[index]}) < 0) throw UNWIND;\n${result.text}`;
  });

  const parameterKinds = [...(method.isStatic ? [] : ['A']), ...method.type.parameters].flatMap(kindsOf);
  const parameters = parameterKinds.map((kind, slot) => (kind ? source.variable(kind, slot) : `unused${slot}`));
  const variables = [...source.variables];
  const declared = [...variables.filter((name) => !parameters.includes(name)), ...source.temporaries];
  const text = `return function (${['room', 'route', ...parameters].join(', ')}) {
    if ((room -= ${method.frameSize}) < 0) throw UNWIND;
    let ${['at = 0', 'spare', ...declared.map((name) => `${name} = ${name[0] === 'a' ? null : 0}`)].join(', ')};
    if (route < 0) {
      route = ~route;
      const { resumed } = exchange;
      ${variables.map((name, position) => `${name} = ${coerced(name, `resumed[${position}]`)};`).join(' ')}
    }
    ${variables
      .filter((name) => parameters.includes(name))
      .map((name) => `${name} = ${coerced(name, name)};`)
      .join(' ')}
    try {
      for (;;) switch (route) {\n${body.join('\n')}\n}
    } catch (thrown) {
      exchange.saved.push({ method, index: at, values: [${variables.join(', ')}] });
      throw thrown;
    }
  };`;
  const entry = source.evaluate(text, { exchange: translator.exchange, method, wide, UNWIND }) as Entry;
  return { translation: { routes, prepaid, types, variables }, entry };
}
