import { type Instruction, type InstructionName, instructions } from '@callframe/isa-wasm';
import type { AddressSpace } from '../memory/address-space.ts';
import { State } from '../memory/layout.ts';
import { type Expression, I32, I64, Kind } from '../tree/expression.ts';
import type { FlagModel } from '../tree/flags.ts';
import { Effect, type Operation } from '../tree/operation.ts';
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
      if (slot >= Slot.FirstTemporary) return cpu.temporaries[slot];
      const { view } = cpu.memory;
      if (node.type === I64) return view.getBigInt64(homeOf(slot), true);
      return node.type === I32 ? view.getInt32(homeOf(slot), true) : readVector(view, homeOf(slot));
    }
    case Kind.Apply: {
      const first = evaluate(node.first, cpu) as never;
      const second = (node.second === node ? 0 : evaluate(node.second, cpu)) as never;
      return meanings[indexOf(node.instruction)](first, second, node.value as never, cpu.memory) as Value;
    }
    case Kind.Select:
    case Kind.Choose:
      return evaluate(evaluate(node.third, cpu) ? node.first : node.second, cpu);
    case Kind.FlagQuery:
      return evaluate(cpu.flagModel.answer(cpu.memory.view.getInt32(State.FlagKind, true), node.value as number), cpu);
  }
}

function assign(target: Expression, value: Value, cpu: Context): void {
  const slot = target.value as number;
  const { view } = cpu.memory;
  if (slot >= Slot.FirstTemporary) cpu.temporaries[slot] = value;
  else if (target.type === I64) view.setBigInt64(homeOf(slot), value as bigint, true);
  else if (target.type === I32) view.setInt32(homeOf(slot), value as number, true);
  else writeVector(view, homeOf(slot), value as Vector);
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
      check(value as number | bigint, statement.size, statement.write, cpu);
    } else if (statement.effect === Effect.Store) {
      const index = evaluate(statement.index, cpu) as never;
      meanings[indexOf(statement.instruction)](index, value as never, statement.offset as never, cpu.memory);
    } else if (value) {
      if (statement.effect === Effect.Guard) throw statement.fault();
      operation.helper?.run();
      break;
    }
  }
  const { target, condition } = operation;
  if (!target || (condition && !evaluate(condition, cpu))) return operation.next;
  return (evaluate(target, cpu) as number) >>> 0;
}
