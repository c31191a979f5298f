/* The interpreter makes a closure of each instruction when it first comes to it, with the operands already linked. */
import { type Instruction, type Mnemonic, OPCODES, slotsOf } from '@callframe/isa-jvm';
import { COMPUTATIONS, type Computation, NARROWINGS, operandSlots } from '../arithmetic/computations.ts';
import { wide } from '../arithmetic/longs.ts';
import type { Method } from '../classes/method.ts';
import type { Value } from '../heap/objects.ts';
import type { Runtime } from '../runtime.ts';
import type { Action } from './frame.ts';
import { objectAction } from './object-actions.ts';
import { branchCondition, impliedConstant, localWidth, SHUFFLES } from './operands.ts';

const RELATIONS: Readonly<Record<string, (first: Value, second: Value) => boolean>> = {
  '===': (a, b) => a === b,
  '!==': (a, b) => a !== b,
  '<': (a, b) => (a as number) < (b as number),
  '<=': (a, b) => (a as number) <= (b as number),
  '>': (a, b) => (a as number) > (b as number),
  '>=': (a, b) => (a as number) >= (b as number),
};

export function actionFor(runtime: Runtime, method: Method, index: number): Action {
  const instruction = method.code?.instructions[index] as Instruction;
  const { general } = OPCODES[instruction.mnemonic];
  const next = index + 1;
  switch (instruction.form) {
    case 'number':
      return pushing([instruction.value], next);
    case 'constant':
      return pushing(runtime.linker.constant(instruction.constant), next);
    case 'local':
      return localAction(general, instruction.slot, next);
    case 'increment': {
      const { slot, amount } = instruction;
      return ({ slots }) => {
        slots[slot] = ((slots[slot] as number) + amount) | 0;
        return next;
      };
    }
    case 'branch':
      return branchAction(general, instruction.target, next);
    case 'switch': {
      const targets = new Map(instruction.keys.map((key, position) => [key, instruction.targets[position]]));
      return (frame) => targets.get(frame.pop()) ?? instruction.otherwise;
    }
    case 'plain':
      if (general.endsWith('return')) return returnAction(runtime, method, index);
      return plainAction(general, next) ?? objectAction(runtime, method, instruction, index);
    default:
      return objectAction(runtime, method, instruction, index);
  }
}

function pushing(values: readonly Value[], next: number): Action {
  return (frame) => {
    frame.pushAll(values);
    return next;
  };
}

function localAction(mnemonic: Mnemonic, slot: number, next: number): Action {
  if (mnemonic === 'ret') return ({ slots }) => slots[slot] as number;
  const isWide = localWidth(mnemonic) === 2;
  if (mnemonic.endsWith('load')) {
    return (frame) => {
      frame.push(frame.slots[slot]);
      if (isWide) frame.push(frame.slots[slot + 1]);
      return next;
    };
  }
  return (frame) => {
    if (isWide) frame.slots[slot + 1] = frame.pop();
    frame.slots[slot] = frame.pop();
    return next;
  };
}

function branchAction(mnemonic: Mnemonic, target: number, next: number): Action {
  if (mnemonic === 'goto') return () => target;
  if (mnemonic === 'jsr') return pushing([next], target);
  const { relation, against } = branchCondition(mnemonic);
  const holds = RELATIONS[relation];
  return (frame) => {
    const second = against === undefined ? frame.pop() : against;
    return holds(frame.pop(), second) ? target : next;
  };
}

function returnAction({ stack }: Runtime, { resultSlots, type }: Method, index: number): Action {
  const narrow = NARROWINGS[type.result];
  return (frame) => {
    const first = resultSlots > 0 ? frame.peek(resultSlots - 1) : 0;
    stack.leave(narrow ? narrow(first as number) : first, resultSlots > 1 ? frame.peek() : 0);
    return index;
  };
}

function plainAction(mnemonic: Mnemonic, next: number): Action | undefined {
  const constant = impliedConstant(mnemonic);
  if (constant) return pushing(constant, next);
  const { pops = '', pushes = '' } = OPCODES[mnemonic];
  const computation = COMPUTATIONS[mnemonic];
  if (computation) return computing(computation, [...pops], pushes, next);
  const shuffle = SHUFFLES[mnemonic];
  if (!shuffle) return undefined;
  return (frame) => {
    const popped = frame.popAll(shuffle.pops);
    for (const position of shuffle.pushes) frame.push(popped[position]);
    return next;
  };
}

function computing(compute: Computation, operands: readonly string[], result: string, next: number): Action {
  const popped = operands.reduce((sum, type) => sum + slotsOf(type), 0);
  const [a = 0, b = 0, c = 0, d = 0] = operandSlots(operands);
  const pushed = slotsOf(result);
  const isLong = result === 'J';
  return (frame) => {
    const slots = frame.slots as number[];
    const base = frame.top - popped;
    slots[base] = compute(slots[base + a], slots[base + b], slots[base + c], slots[base + d]);
    if (pushed === 2) slots[base + 1] = isLong ? wide.high : 0;
    frame.top = base + pushed;
    return next;
  };
}
