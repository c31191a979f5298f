// Draws the calls of a generated program, and checks each picture against the machine and against what the program passed.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '@callframe/driver';
import { diskCache } from '@callframe/driver/node';
import { readExecutable } from '@callframe/elf';
import { Timeline, traceCall } from '@callframe/frames';
import { c } from '@callframe/frontend-c';
import { MemoryHost } from '@callframe/machine';
import { DebugReader } from '@callframe/object/dwarf';
import { builtInTargets } from '@callframe/targets';
import { describe, expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory, seededRandom } from '#support';

const cwd = scratchDirectory();
const { below, pick } = seededRandom(Number(process.env.SEED ?? 1));

/** Each kind of value makes one at random: its C, the text that a picture should have, and the scalars to read in it. */
const scalar = (type, make) => () => {
  const text = `${make()}`;
  return { type, code: text, text, leaves: [[type, '']] };
};
const SCALARS = [
  scalar('signed char', () => below(60) - 30),
  scalar('unsigned short', () => below(65536)),
  scalar('int', () => below(60000) - 30000),
  scalar('long', () => below(2 ** 31) - 2 ** 30),
  scalar('long long', () => -below(2 ** 40)),
  scalar('float', () => below(999) / 4),
  scalar('double', () => below(999) / -8 - 1),
];
const structs = [];
function struct() {
  const members = Array.from({ length: 1 + below(3) }, () => pick(SCALARS)());
  const type = `struct s${structs.length}`;
  structs.push(`${type} { ${members.map((each, index) => `${each.type} m${index};`).join(' ')} };`);
  return {
    type,
    code: `(${type}){${members.map(({ code }) => code).join(', ')}}`,
    text: `{${members.map(({ text }, index) => `m${index}: ${text}`).join(', ')}}`,
    leaves: members.map((each, index) => [each.type, `.m${index}`]),
  };
}
const value = () => (below(4) === 0 ? struct() : pick(SCALARS)());
const use = (name, { leaves }) =>
  leaves.map(([type, path]) => `{ static volatile ${type} kept; kept = ${name}${path}; }`).join(' ');

// Calls go through volatile pointers, so that no optimiser can change a signature.
const calls = Array.from({ length: Number(process.env.CALLS ?? 5) }, (_, index) => ({
  name: `f${index}`,
  given: Array.from({ length: 1 + below(10) }, value),
  result: below(5) === 0 ? undefined : value(),
}));
const definitions = calls.map(({ name, given, result }, index) => {
  const parameters = given.map(({ type }, at) => `${type} a${at}`).join(', ');
  return `${result?.type ?? 'void'} ${name}(${parameters}) {
    ${index % 2 === 0 ? 'interrupt();' : ''}
    ${given.map((each, at) => use(`a${at}`, each)).join('\n')}
    return ${result?.code ?? ''};
  }
  __typeof__(${name}) *volatile to_${name} = ${name};`;
});
const statements = calls.map(({ name, given, result }) => {
  const call = `to_${name}(${given.map(({ code }) => code).join(', ')});`;
  return result ? `{ ${result.type} result = ${call} ${use('result', result)} }` : call;
});
const source = `${structs.join('\n')}
  void nothing(void) {}
  void (*volatile interrupt)(void) = nothing;
  ${definitions.join('\n')}
  int main(void) {
    ${statements.join('\n')}
    return 0;
  }`;

function checkPhase({ stack }, machine, growth) {
  const registers = new Map(machine.registers().map(({ name, value }) => [name, Number(value)]));
  const slots = stack.flatMap((frame) => frame.slots.map((slot) => ({ ...slot, bases: frame.bases })));
  const inMemory = slots.filter(({ address }) => address !== undefined);
  const ascending = inMemory.toSorted((a, b) => a.address - b.address);
  expect(ascending.filter((slot, index) => slot.address + slot.size > ascending[index + 1]?.address)).toEqual([]);
  const addressesIn = (list) => list.filter(({ isApart }) => !isApart).map(({ address }) => address);
  expect(addressesIn(inMemory)).toEqual(addressesIn(growth === 'down' ? ascending.toReversed() : ascending));
  if (machine.stack) expect(slots.flatMap(({ pointers }) => pointers ?? [])).toContain(machine.stack.pointer);
  for (const { address, size, place, value, variable, pointers = [], bases } of inMemory) {
    for (const name of pointers) expect(registers.get(name)).toBe(address);
    const [, base, offset] = place?.match(/^\[(\w+)([-+]\d+)\]$/) ?? [];
    if (bases?.[base]) expect(bases[base] + Number(offset)).toBe(address);
    const isWholeInteger = !variable || (variable.address === address && !/float|double|f\d\d/.test(variable.type));
    const [number] = (isWholeInteger && value.match(/^(0x\w+|-?\d+)(?=$| \()/)) || [];
    if (number === undefined) continue;
    const units = machine.readMemory(address, variable?.size ?? size);
    const unitBits = units.BYTES_PER_ELEMENT * 8;
    const held = [...units].reduceRight((bits, unit) => (bits << BigInt(unitBits)) | BigInt(unit), 0n);
    // Of an argument that was only inferred, the part that was read is shown.
    const widths = variable ? [units.length * unitBits] : [8, 16, 32, 64, units.length * unitBits];
    expect(widths.flatMap((bits) => [BigInt.asUintN(bits, held), BigInt.asIntN(bits, held)])).toContain(BigInt(number));
  }
}

async function checkCalls(target, artifact, debug) {
  const timeline = new Timeline(new MemoryHost());
  const machine = await target.load(artifact, { host: timeline.host });
  const program = { backend: target.backend, frames: artifact.frames, debug, sources: ['calls.c'] };
  timeline.start(machine);
  for (const { name, given, result } of calls) {
    const trace = traceCall(timeline, program, { at: name });
    expect(trace.phases, name).toHaveLength(6);
    expect(
      trace.arguments.map(({ text }) => text),
      name,
    ).toEqual(given.map(({ text }) => text));
    expect(trace.result?.text, name).toBe(result?.text);
    for (const phase of trace.phases) {
      timeline.seek(phase.step);
      checkPhase(phase, machine, trace.growth);
    }
  }
}

describe.each(builtInTargets)('on $name', ({ load }) => {
  it.each([0, 2])('each picture is true at -O%i', async (level) => {
    const target = await load();
    const options = { target, frontends: [c], level, emit: target.virtualCode, sourceTypes: true, cache: diskCache() };
    const { artifact } = await build([{ name: 'calls.c', bytes: new TextEncoder().encode(source) }], options);
    await checkCalls(target, artifact);
  });
});

describeWith(['gcc', 'gcc-m32', 'clang'], "in other compilers' programs", () => {
  const builds = ['gcc', 'clang', 'gcc -m32'].flatMap((compiler) =>
    ['-O0', '-Og', '-O2'].map((level) => `${compiler} ${level}`),
  );
  it.each(builds)('each picture is true with %s', async (command) => {
    const start =
      '__attribute__((force_align_arg_pointer)) void _start(void) { int (*volatile run)(void) = main; run(); __builtin_trap(); }';
    writeFileSync(join(cwd, 'calls.c'), `${source}\n${start}`);
    const [compiler, ...options] = command.split(' ');
    execute(compiler, [...options, '-g', '-w', '-static', '-nostdlib', 'calls.c', '-o', 'calls'], { cwd });
    const bytes = readFileSync(join(cwd, 'calls'));
    const target = await builtInTargets.find(({ isProgram }) => isProgram(bytes)).load();
    const artifact = { kind: 'exe', files: [{ name: 'calls', bytes }], frames: [] };
    await checkCalls(target, artifact, new DebugReader(readExecutable(bytes)));
  });
});
