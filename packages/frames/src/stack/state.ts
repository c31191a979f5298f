// All of a program's data that has a name or can be reached from one: frames, globals, and objects on the heap.
import { Type } from '@callframe/ir';
import type { Machine } from '@callframe/machine';
import type { FunctionTable } from '../program.ts';
import { formatAddress } from '../values/scalars.ts';
import { SourceValue } from '../values/source.ts';
import { sourceTypeOf } from '../values/types.ts';
import { type Value, type ValueView, viewValue } from '../values/value.ts';
import type { FrameView } from './model.ts';
import { PlacedStack, type StackOptions } from './view.ts';

/** A program's data at one step, as plain data. */
export interface StateView {
  /** Outermost first. */
  readonly frames: readonly FrameView[];
  /** The user's global and static variables. */
  readonly globals: readonly ValueView[];
  /** The other objects that pointers of known types lead to, in order of address. Each is named by its address. */
  readonly heap: readonly ValueView[];
}

const MOST_OBJECTS = 64;
/** How many values are searched for pointers. */
const LONGEST_SEARCH = 20_000;

export function viewState(machine: Machine, functions: FunctionTable, options: StackOptions = {}): StateView {
  const { isOpen } = options;
  const stack = new PlacedStack(machine, functions, options);
  const globals = globalsOf(functions);
  const variables = stack.frames.flatMap(({ slots }) => slots.flatMap(({ variable }) => variable ?? []));
  const isShown = (at: number): boolean =>
    stack.claims.at(at) !== undefined || globals.some((global) => covers(global, at));
  const heap = reachable([...variables.reverse(), ...globals], machine, isShown);
  return {
    frames: stack.view(isOpen),
    globals: globals.map((global) => viewValue(global, 'globals', isOpen)),
    heap: heap.map((object) => {
      const name = formatAddress(object.address ?? 0, functions.program.backend.layout.unitBits);
      return { ...viewValue(object, `heap/${name}`, isOpen), name };
    }),
  };
}

function covers({ address = 0, size = 0 }: Value, at: number): boolean {
  return at >= address && at < address + Math.max(size, 1);
}

function globalsOf(functions: FunctionTable): Value[] {
  const { globals = [], sources, backend, debug } = functions.program;
  const word = backend.layout.c?.int ?? Type.I32;
  const described = globals.flatMap(({ name, symbol, address = functions.addressOfData(symbol), type, position }) =>
    address !== undefined && sources.includes(position?.file ?? '')
      ? [new SourceValue(functions, name, type ?? sourceTypeOf(word, backend.layout), { address })]
      : [],
  );
  const debugged = (debug?.globals() ?? []).flatMap(({ name, type, location: [place] }) =>
    place.kind === 'memory' ? [new SourceValue(functions, name, type, place)] : [],
  );
  return described.length > 0 ? described : debugged;
}

function reachable(roots: readonly Value[], machine: Machine, isShown: (address: number) => boolean): Value[] {
  const objects: Value[] = [];
  let elsewhere: ReturnType<Machine['memoryMap']> | undefined;
  const isOnHeap = (at: number): boolean => {
    elsewhere ??= machine.memoryMap().filter(({ name }) => name === 'stack' || name === 'code' || name === 'constants');
    return !elsewhere.some(({ address, size }) => at >= address && at < address + size);
  };
  // The list grows while it is walked.
  const waiting = [...roots];
  for (const value of waiting) {
    if (waiting.length > LONGEST_SEARCH || objects.length === MOST_OBJECTS) break;
    const address = value.pointsTo?.();
    if (address === undefined) {
      if (value.pointsTo) waiting.push(...value.parts());
      continue;
    }
    const target = isShown(address) || objects.some((object) => covers(object, address)) ? undefined : value.target?.();
    if (!target || !isOnHeap(address)) continue;
    objects.push(target);
    waiting.push(target);
  }
  return objects.sort((a, b) => (a.address ?? 0) - (b.address ?? 0));
}
