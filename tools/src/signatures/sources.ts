// The two C files that different compilers build: one calls, and the other is called.
import type { Operand, RandomSignature } from './generate.ts';
import type { Subject } from './subjects.ts';

const PRELUDE = 'extern volatile int wrong;\nextern volatile long seeds[8];\nextern int returns_address;\n';
const KEPT = [0, 1, 2, 3, 4, 5];

function prototype(
  name: string,
  { parameters, extras, result }: RandomSignature,
  { convention, target }: Subject,
): string {
  const list = [...parameters.map(({ type }, index) => `${type} a${index}`), ...(extras ? ['...'] : [])];
  const attribute = target === 'aarch64' ? '' : `__attribute__((${convention})) `;
  return `${attribute}${result?.type ?? 'void'} ${name}(${list.join(', ') || 'void'})`;
}

function define(name: string, { type, leaves }: Operand): string[] {
  return [`${type} ${name};`, ...leaves.map(({ path, constant }) => `${name}${path} = ${constant};`)];
}

/** `wrong` gets a bit for each argument, then one for the result and one for the caller's own variables. */
function check(name: string, { leaves }: Operand, bit: number): string[] {
  const tests = leaves.map(({ path, constant }) => `${name}${path} != ${constant}`);
  return tests.length > 0 ? [`if (${tests.join(' || ')}) wrong |= 1 << ${bit};`] : [];
}

function body(head: string, lines: readonly string[]): string {
  return `${head} {\n${lines.map((line) => `  ${line}\n`).join('')}}`;
}

/** An instruction that sets a register to zero. */
function clearing(name: string, { target }: Subject): string {
  if (target === 'aarch64') return `${name[0] === 'd' ? 'fmov' : 'mov'} ${name}, xzr`;
  return `${name.startsWith('xmm') ? 'xorps' : 'xor'} %%${name}, %%${name}`;
}

function callee(signature: RandomSignature, subject: Subject): string {
  const { seed, parameters, extras, result } = signature;
  const va = subject.convention === 'ms_abi' ? '__builtin_ms_va' : '__builtin_va';
  const lines = parameters.flatMap((parameter, index) => check(`a${index}`, parameter, index));
  if (extras) {
    lines.push(`${va}_list list;`, `${va}_start(list, a${parameters.length - 1});`);
    for (const [index, extra] of extras.entries()) {
      lines.push(
        `${extra.type} e${index} = __builtin_va_arg(list, ${extra.type});`,
        ...check(`e${index}`, extra, parameters.length + index),
      );
    }
    lines.push(`${va}_end(list);`);
  }
  // Some change the registers that they must preserve, and some call a function of the default convention.
  const changed = subject.preserved.filter(
    (name, index) => !/bp|x29/.test(name) && (seed * 0x9e3779b1) & (256 << index),
  );
  for (const name of changed) {
    lines.splice(seed & 1 ? 0 : lines.length, 0, `__asm__ volatile("${clearing(name, subject)}" ::: "${name}", "cc");`);
  }
  if (seed % 3 === 0) lines.unshift('scramble();');
  if (result) lines.push(...define('result', result), 'return result;');
  return body(prototype(`callee${seed}`, signature, subject), lines);
}

function caller(signature: RandomSignature, subject: Subject): string {
  const { seed, parameters, extras = [], result } = signature;
  const all = [...parameters, ...extras];
  const call = `guarded${seed}(${all.map((_, index) => `a${index}`).join(', ')})`;
  const isAggregate = subject.target !== 'aarch64' && /^(struct|union)/.test(result?.type ?? '');
  return `${prototype(`guarded${seed}`, signature, subject)};\n${body(`void caller${seed}(void)`, [
    `long ${KEPT.map((index) => `k${index} = seeds[${index}]`).join(', ')};`,
    'double d6 = seeds[6], d7 = seeds[7];',
    ...all.flatMap((operand, index) => define(`a${index}`, operand)),
    ...(result ? [`${result.type} result = ${call};`, ...check('result', result, 20)] : [`${call};`]),
    ...(isAggregate ? [`returns_address = sizeof result > ${subject.bits === 64 ? 16 : 0};`] : []),
    `if (${KEPT.map((index) => `k${index} != seeds[${index}]`).join(' || ')} || d6 != seeds[6] || d7 != seeds[7]) wrong |= 1 << 21;`,
  ])}`;
}

const SIDES = { caller, callee };
export type Side = keyof typeof SIDES;

export function sourceOf(side: Side, signatures: readonly RandomSignature[], subject: Subject): string {
  const parts = signatures.flatMap((signature) => [...signature.definitions, SIDES[side](signature, subject)]);
  return `${PRELUDE}void scramble(void);\n${parts.join('\n')}\n`;
}
