import { type Instruction, type InstructionName, instructions } from '@callframe/isa-wasm';
import type { AddressSpace } from '../memory/address-space.ts';
import { State } from '../memory/layout.ts';
import { type Expression, I32, I64, Kind } from '../tree/expression.ts';
import type { FlagModel } from '../tree/flags.ts';
import { Effect, type Operation, type Statement } from '../tree/operation.ts';
import { routines } from '../tree/routine.ts';
import { homeOf, Slot } from '../tree/variables.ts';
import { floatMeanings } from './float-meanings.ts';
import { integerMeanings } from './integer-meanings.ts';
import type { Meaning, Value, Vector } from './meanings.ts';
import { readVector, vectorMeanings, writeVector } from './vector-meanings.ts';

/** The parts of a processor that trees read and write. */
interface Context {
  readonly memory: AddressSpace;
  readonly temporaries: Value[];
  readonly flagModel: FlagModel;
}

function indexOf({ prefix, opcode }: Instruction): number {
  return prefix === 0 ? opcode : (prefix - 0xfb) * 256 + opcode;
}

const meanings: Meaning[] = new Array(768);
for (const [name, meaning] of Object.entries({ ...integerMeanings, ...floatMeanings, ...vectorMeanings })) {
  if (name in instructions) meanings[indexOf(instructions[name as InstructionName])] = meaning;
}

export function evaluate(node: Expression, cpu: Context): Value {
  switch (node.kind) {
    case Kind.Constant:
      return node.value;
    case Kind.Variable: {
      const slot = node.value as number;
      return slot >= Slot.FirstTemporary ? cpu.temporaries[slot] : read(cpu.memory.view, homeOf(slot), node);
    }
    case Kind.Apply: {
      const first = (node.first === node ? 0 : evaluate(node.first, cpu)) as never;
      const second = (node.second === node ? 0 : evaluate(node.second, cpu)) as never;
      const third = (node.third === node ? node.value : evaluate(node.third, cpu)) as never;
      return meanings[indexOf(node.instruction)](first, second, third, cpu.memory) as Value;
    }
    case Kind.Call:
      return call(node, cpu);
    case Kind.Select:
    case Kind.Choose:
    case Kind.Specialise:
      return evaluate(evaluate(node.third, cpu) ? node.first : node.second, cpu);
    case Kind.FlagQuery:
      return evaluate(cpu.flagModel.answer(cpu.memory.view.getInt32(State.FlagKind, true), node.value as number), cpu);
  }
}

function call({ value: number, first, second, third }: Expression, cpu: Context): Value {
  const { parameters, assignments, result } = routines[number as number];
  const operands = [first, second, third].slice(0, parameters.length).map((operand) => evaluate(operand, cpu));
  for (const [index, parameter] of parameters.entries()) assign(parameter, operands[index], cpu);
  for (const { target, value } of assignments) assign(target, evaluate(value, cpu), cpu);
  return evaluate(result, cpu);
}

function read(view: DataView, at: number, { type }: Expression): Value {
  if (type === I64) return view.getBigInt64(at, true);
  return type === I32 ? view.getInt32(at, true) : readVector(view, at);
}

function write(view: DataView, at: number, { type }: Expression, value: Value): void {
  if (type === I64) view.setBigInt64(at, value as bigint, true);
  else if (type === I32) view.setInt32(at, value as number, true);
  else writeVector(view, at, value as Vector);
}

function assign(target: Expression, value: Value, cpu: Context): void {
  const slot = target.value as number;
  if (slot >= Slot.FirstTemporary) cpu.temporaries[slot] = value;
  else write(cpu.memory.view, homeOf(slot), target, value);
}

function correct({ inputs, outputs, run }: Statement & { effect: Effect.Correction }, cpu: Context): void {
  const { view } = cpu.memory;
  for (const [index, input] of inputs.entries()) write(view, State.Exchange + 16 * index, input, evaluate(input, cpu));
  run();
  for (const [index, output] of outputs.entries()) assign(output, read(view, State.Exchange + 16 * index, output), cpu);
}

function check(value: number | bigint, size: number, write: boolean, { memory }: Context): void {
  if (typeof value === 'number') memory.require(value >>> 0, size, write);
  else if (value >= 0n && value < 0x1_0000_0000n) memory.require(Number(value), size, write);
  else throw memory.accessFault(BigInt.asUintN(64, value), write);
}

/** Runs one operation and gives the address of the next, or throws a fault. */
export function interpret(operation: Operation, cpu: Context): number {
  for (const statement of operation.statements) {
    const value = evaluate(statement.value, cpu);
    if (statement.effect === Effect.Assign) {
      assign(statement.target, value, cpu);
    } else if (statement.effect === Effect.Check) {
      if (!statement.when || evaluate(statement.when, cpu))
        check(value as number | bigint, statement.size, statement.write, cpu);
    } else if (statement.effect === Effect.Store && !statement.count) {
      const index = evaluate(statement.index, cpu) as never;
      meanings[indexOf(statement.instruction)](index, value as never, statement.offset as never, cpu.memory);
    } else if (statement.effect === Effect.Correction) {
      if (value) correct(statement, cpu);
    } else if (value || statement.effect === Effect.Store) {
      if (statement.effect === Effect.Guard) throw statement.fault();
      operation.helper?.run();
      break;
    }
  }
  const { target, condition } = operation;
  if (!target || (condition && !evaluate(condition, cpu))) return operation.next;
  return (evaluate(target, cpu) as number) >>> 0;
}
