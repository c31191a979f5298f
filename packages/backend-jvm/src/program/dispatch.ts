// A call through a pointer goes to a dispatcher: a switch over the functions that have the call's descriptor. If the
// pointer names none of them, it was cast, and `$callConverting` makes the call with each argument carried as a long.
import { parseMethodType } from '@callframe/isa-jvm';
import { kindOfDescriptor } from '../convention.ts';
import { arrange, type Case, switchOn } from '../routine/flow.ts';
import { Block, type MethodReference, Numbering, type Routine, type Step, type Variable } from '../routine/routine.ts';
import { cast, constant, getStatic, invoke, plain, putStatic } from '../routine/steps.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { reinterpret } from '../select/operations.ts';
import type { Symbols } from './symbols.ts';

/** A routine whose parameters and result are those of the method's descriptor. */
export function buildRoutine(method: MethodReference, body: (parameters: Variable[]) => Block): Routine {
  const numbering = new Numbering();
  const type = parseMethodType(method.descriptor);
  const parameters = type.parameters.map((each) => numbering.variable(kindOfDescriptor(each)));
  const result = type.result === 'V' ? undefined : kindOfDescriptor(type.result);
  const routine = { method, numbering, parameters, result, blocks: [body(parameters)] };
  arrange(routine);
  return routine;
}

export function returning(...steps: Step[]): Block {
  return new Block(steps).end({ kind: 'return' });
}

function toLong(runtime: Runtime, descriptor: string): Step[] {
  if (descriptor === 'V') return [constant('J', 0)];
  if (descriptor === 'F') return [reinterpret(runtime, 'I'), ...cast('I', 'J')];
  return descriptor === 'D' ? [reinterpret(runtime, 'J')] : cast(kindOfDescriptor(descriptor), 'J');
}

function fromLong(runtime: Runtime, descriptor: string): Step[] {
  if (descriptor === 'V') return plain('pop2');
  if (descriptor === 'F') return [...cast('J', 'I'), reinterpret(runtime, 'F')];
  if (descriptor === 'B' || descriptor === 'S') return plain('l2i', descriptor === 'B' ? 'i2b' : 'i2s');
  return descriptor === 'D' ? [reinterpret(runtime, 'D')] : cast('J', kindOfDescriptor(descriptor));
}

/** The dispatchers for the calls that the program makes through pointers. */
export function buildDispatchers(symbols: Symbols): Routine[] {
  if (symbols.dispatchers.size === 0) return [];
  const converter = buildConverter(symbols);
  const dispatchers = [...symbols.dispatchers].map(([descriptor, method]) =>
    buildRoutine(method, (parameters) => {
      const { runtime } = symbols;
      const type = parseMethodType(descriptor);
      const values = parameters.slice(0, -1).map(({ load }) => load);
      const pointer = parameters[values.length].load;
      const cases = (symbols.callees.get(descriptor) ?? []).map(
        (callee): Case => [callee.address, returning(...values, invoke(callee.method))],
      );
      const carry = type.parameters.flatMap((each, index) => [
        values[index],
        ...toLong(runtime, each),
        putStatic(runtime.carrier('J', index)),
      ]);
      const otherwise = returning(...carry, pointer, invoke(converter.method), ...fromLong(runtime, type.result));
      return switchOn(new Block(), [pointer], cases, otherwise);
    }),
  );
  return [...dispatchers, converter];
}

function buildConverter(symbols: Symbols): Routine {
  const { runtime } = symbols;
  return buildRoutine(symbols.newMethod('$callConverting', '(I)J'), ([pointer]) => {
    const cases = [...symbols.callees].flatMap(([descriptor, callees]) => {
      const { parameters, result } = parseMethodType(descriptor);
      const values = parameters.flatMap((each, index) => [
        getStatic(runtime.carrier('J', index)),
        ...fromLong(runtime, each),
      ]);
      const call = returning(
        ...values,
        pointer.load,
        invoke(symbols.dispatcherFor(descriptor)),
        ...toLong(runtime, result),
      );
      return callees.map(({ address }): Case => [address, call]);
    });
    return switchOn(
      new Block(),
      [pointer.load],
      cases,
      new Block([runtime.call('$badFunction')]).end({ kind: 'throw' }),
    );
  });
}
