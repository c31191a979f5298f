// The runtime calls two methods that are generated for each program: `$initialize` and `$start`.
import { compileError, contentOf, type Module } from '@callframe/ir';
import { constantInstruction, parseMethodType } from '@callframe/isa-jvm';
import { kindOfDescriptor } from '../convention.ts';
import { layout } from '../machine-model.ts';
import { Block, type Routine, type Step } from '../routine/routine.ts';
import { cast, constant, discard, integer, invoke } from '../routine/steps.ts';
import { buildRoutine, returning } from './dispatch.ts';
import type { Symbols } from './symbols.ts';

/** A string constant has at most 65,535 bytes, of which a byte of data takes up to two. */
const LONGEST_PIECE = 32_000;
/** A longer run of zeros is left out of the pieces. */
const LONGEST_GAP = 200;

/** The globals' first content, as strings of one byte a character, by address. */
function dataPieces(module: Module, symbols: Symbols): { address: number; text: string }[] {
  const pieces: { address: number; bytes: number[] }[] = [];
  for (const global of module.globals) {
    const content = contentOf(layout, global, (name) => symbols.addressOf(name));
    const start = symbols.addressOf(global.name);
    for (let offset = 0; offset < content.length; offset++) {
      if (content[offset] === 0) continue;
      const last = pieces.at(-1);
      const index = start + offset - (last?.address ?? 0);
      if (last && index < Math.min(LONGEST_PIECE, last.bytes.length + LONGEST_GAP)) {
        while (last.bytes.length < index) last.bytes.push(0);
        last.bytes.push(content[offset]);
      } else {
        pieces.push({ address: start + offset, bytes: [content[offset]] });
      }
    }
  }
  return pieces.map(({ address, bytes }) => ({ address, text: String.fromCharCode(...bytes) }));
}

/** Makes the memory array and fills in the globals. `finish` is what to do after that. */
export function buildInitializer(module: Module, symbols: Symbols, finish: readonly Step[]): Routine {
  const { runtime } = symbols;
  runtime.find('<clinit>');
  return buildRoutine(symbols.newMethod('$initialize', '()V'), () => {
    const loads = dataPieces(module, symbols).reduceRight(
      (next, { address, text }) =>
        new Block([integer(address), constantInstruction({ kind: 'string', value: text }), runtime.call('$load')]).goTo(
          next,
        ),
      returning(...finish),
    );
    return new Block([integer(symbols.dataEnd), runtime.call('$createMemory')]).goTo(loads);
  });
}

/**
 * Calls a function with as many of `values` as it takes, and zeros for its other parameters. It leaves an int on the
 * stack.
 */
function callWith(symbols: Symbols, name: string, values: readonly string[]): Step[] {
  const method = symbols.methodOf(name);
  if (!method) throw compileError('undefined-symbol', `the program has no function '${name}' to start at`);
  const { parameters, result } = parseMethodType(method.descriptor);
  const steps = parameters
    .map(kindOfDescriptor)
    .flatMap((kind, index) =>
      index < values.length ? [symbols.runtime.call(values[index]), ...cast('I', kind)] : [constant(kind, 0)],
    );
  return [...steps, invoke(method), ...(result === 'V' ? [integer(0)] : cast(kindOfDescriptor(result), 'I'))];
}

/** Calls the entry function, and returns the exit status. */
export function buildStart(symbols: Symbols, entry: string): Routine {
  const call = callWith(symbols, entry, ['$argumentCount', '$pushArguments', '$pushEnvironment']);
  return buildRoutine(symbols.newMethod('$start', '()I'), () => returning(...call));
}

/** What the class does once its memory is ready: it calls the initialiser, if it has one. */
export function callInitializer(symbols: Symbols, name: string | undefined): Step[] {
  return name === undefined ? [] : [...callWith(symbols, name, ['$pushEnvironment']), discard('I')];
}
