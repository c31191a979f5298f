// Joins cases into a program that prints one line for each: a hash of its result and of the memory that it can reach.
// Memory is set afresh before each case, so a case prints the same line in any program.
import { type Case, globalTypes } from './case.ts';
import { type CType, type Dialect, integer } from './dialect.ts';
import { digits, expression, hashed } from './operations.ts';

export function programOf(cases: readonly Case[], dialect: Dialect): string {
  const types = [...new Map([...dialect.integers, ...dialect.floats].map((type) => [type.name, type])).values()];
  const used = types.filter(({ name }) =>
    cases.some(({ targets }) => targets.some(({ array }) => array.name === name)),
  );
  const globals = globalTypes(dialect);
  const int = dialect.integers[0].name;
  let inputCount = 0;
  const rows = cases.map(({ targets, inputs, passesNull, seed }, index) => {
    const pointers = targets.map(({ array, offset }) => `array_${array.name} + ${offset}`);
    const arrays = targets.reduce(
      (mask, { array }) => mask | (1 << types.findIndex(({ name }) => name === array.name)),
      0,
    );
    const first = inputCount;
    inputCount += inputs.length;
    return `  {case${index}, ${pointers.join(', ')}, ${passesNull ? 0 : '&seven'}, inputs + ${first}, ${arrays}, ${seed}},`;
  });
  const eachArray = (action: string): string =>
    used.map((type) => `    if (c->arrays & ${1 << types.indexOf(type)}) ${action}_${type.name}();`).join('\n');
  return `#include <stdint.h>
#include <stdio.h>
${types.map((type) => `typedef ${spelling(type)} ${type.name};`).join('\n')}
typedef ${dialect.input.name} input;
${globals.map(({ name }, index) => `static ${name} g${index};`).join('\n')}
static volatile u32 port;
static const ${int} seven = 7;
static char stops[${2 * dialect.mostTrips + 1}];
static u32 state, hash;
__attribute__((noinline)) static int are_equal(int a, int b) { return a == b; }
__attribute__((noinline)) static void touch(void) { g0 ^= 5; }
__attribute__((noinline)) static u32 next(void) { return state = (state << 5) + state + (state >> 15) + 12345; }
__attribute__((noinline)) static void mix(u32 x) { hash = (hash << 5) + hash + (hash >> 15) + x; }
${dialect.floats.map(hashFunction).join('\n')}
${used.map((type) => arrayFunctions(type, dialect)).join('\n')}

${cases.map(({ definition }, index) => `static u32 case${index}${definition}`).join('\n\n')}

static const input inputs[] = {${[...cases.flatMap(({ inputs }) => inputs), 0n].map(digits).join(', ')}};
struct test {
  u32 (*run)(void *, void *, void *, const ${int} *, const input *);
  void *a, *b, *c;
  const ${int} *maybe;
  const input *in;
  int arrays, seed;
} tests[] = {
${rows.join('\n')}
};

int main(void) {
  stops[${dialect.mostTrips}] = 1;
  for (struct test *c = tests; c < tests + ${cases.length}; c++) {
    state = c->seed;
    port = hash = 0;
    ${globals.map((_, index) => `g${index} = ${index + 1};`).join(' ')}
${eachArray('fill')}
    mix(c->run(c->a, c->b, c->c, c->maybe, c->in));
    mix(port); ${globals.map((type, index) => `mix(${hashed(expression(`g${index}`, type))});`).join(' ')}
${eachArray('check')}
    for (int digit = 0; digit < 8; digit++, hash >>= 4) putchar("0123456789abcdef"[hash & 15]);
    putchar('\\n');
    fflush(stdout);
  }
  return 0;
}
`;
}

function spelling({ kind, bits }: CType): string {
  if (kind === 'float') return bits === 32 ? 'float' : 'double';
  return `${kind === 'unsigned' ? 'u' : ''}int${bits}_t`;
}

/** All NaNs hash alike, since C does not say which one an operation gives. */
function hashFunction({ name, bits }: CType): string {
  const body = `union { ${name} f; u${bits} u; } v = {x}; return x != x ? 1 : ${hashed(expression('v.u', integer(bits, false)))};`;
  return `__attribute__((noinline)) static u32 hash_${name}(${name} x) { ${body} }`;
}

/** Half of the elements are small, so that comparisons with small constants go both ways. */
function arrayFunctions(type: CType, { arrayLength }: Dialect): string {
  const { name, kind, bits } = type;
  const large =
    kind === 'float' ? `(${name})(i16)x / 8` : `(${name})(${bits === 64 ? 'x * 0x9e3779b97f4a7c15u' : 'x'})`;
  const each = `for (int i = 0; i < ${arrayLength}; i++)`;
  return `static ${name} array_${name}[${arrayLength}];
static void fill_${name}(void) { ${each} { u32 x = next(); array_${name}[i] = x & 256 ? ${large} : (${name})(x & 7); } }
static void check_${name}(void) { ${each} mix(${hashed(expression(`array_${name}[i]`, type))}); }`;
}
