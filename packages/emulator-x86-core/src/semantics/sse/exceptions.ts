// Adds exceptions, rounding and the other modes of `mxcsr` to instructions, in the programs that need them.

import type { GuestFault } from '@callframe/emulator-core';
import { and, apply, type Expression, isZero, notEqual, shiftRight } from '@callframe/emulator-core/tree';
import { type Memory, type Operand, registerNumber } from '@callframe/isa-x86';
import { FlagSource, flagKindOf } from '../../processor/flags.ts';
import { allExceptions } from '../../processor/float-exceptions.ts';
import { defaultMxcsr, type X86Processor } from '../../processor/processor.ts';
import { X86State } from '../../processor/registers.ts';
import { SseUnit } from '../../processor/sse-unit.ts';
import { type Builder, isMemory, protectionFault, type Semantics, type SemanticsTable } from '../builder.ts';
import type { LaneRule } from './lanes.ts';
import { isVector, readVector, vector } from './vectors.ts';

/** Where an instruction's result goes: into all lanes of its first operand, into the lowest, or into the flags. */
export type Destination = 'packed' | 'scalar' | 'flags';

function laneOf(build: Builder, operand: Operand, size: number, lane: number): Expression {
  if (!isMemory(operand) && !isVector(operand)) return build.read(operand);
  return apply(size === 8 ? 'i64x2.extract_lane' : 'i32x4.extract_lane', readVector(build, operand), undefined, lane);
}

function bitsReader(build: Builder, operand: Operand): (cpu: X86Processor) => bigint {
  if (!isMemory(operand))
    return (cpu) => cpu[isVector(operand) ? 'vector' : 'register'](registerNumber(operand as number));
  const address = build.address(operand);
  return (cpu) => cpu.load(cpu.addressIn(address), operand.size);
}

/** `usual` is the instruction in the default mode, where it raises nothing new. */
export function withExceptions(
  usual: Semantics,
  destination: Destination,
  ruleFor: (build: Builder) => LaneRule,
): Semantics {
  return (build, ...operands) => {
    if (!build.cpu.needs.sseExceptions) return usual(build, ...operands);
    const [target, source] = operands;
    const rule = ruleFor(build);
    const { inputSize, outputSize } = rule;
    const lanes = [...new Array(destination === 'packed' ? 16 / Math.max(inputSize, outputSize) : 1).keys()];
    const rights = lanes.map((lane) => build.keep(laneOf(build, source, inputSize, lane)));
    const lefts = lanes.map((lane) => (isVector(target) ? laneOf(build, target, inputSize, lane) : rights[lane]));
    build.slowPathIf(notEqual(and(build.loadAt(X86State.Mxcsr, 4), ~allExceptions), defaultMxcsr));
    for (const lane of lanes) build.slowPathIf(isZero(rule.isQuiet(lefts[lane], rights[lane])));
    usual(build, ...operands);

    const [readTarget, readSource] = [bitsReader(build, target), bitsReader(build, source)];
    const number = registerNumber(target as number);
    const run = (cpu: X86Processor): void => {
      const [left, right, sse] = [readTarget(cpu), readSource(cpu), new SseUnit(cpu)];
      let result = 0n;
      for (const lane of lanes) {
        const [first, second] = [left, right].map((bits) =>
          BigInt.asUintN(inputSize * 8, bits >> BigInt(lane * inputSize * 8)),
        );
        result |= rule.compute(first, second, sse) << BigInt(lane * outputSize * 8);
        sse.endLane();
      }
      sse.commit();
      const upperLanes = left - BigInt.asUintN(outputSize * 8, left);
      if (destination === 'flags')
        cpu.recordFlags(flagKindOf(FlagSource.FloatComparison, inputSize), result >> 64n, result);
      else if (isVector(target)) cpu.setVector(number, destination === 'scalar' ? upperLanes | result : result);
      else cpu.setRegister(number, result);
    };
    const changed = isVector(target) ? vector(target) : build.general(number);
    return build.helper(run, destination === 'flags' ? { changesFlags: true } : { changes: [changed] });
  };
}

const reservedBit = (): GuestFault => protectionFault('a reserved bit of mxcsr is set');

export function loadMxcsr(cpu: X86Processor, address: number): void {
  const value = Number(cpu.load(address, 4));
  if (value >>> 16) throw reservedBit();
  cpu.mxcsr = value;
}

export const vectorControl: SemanticsTable = {
  Stmxcsr: (build, target) => build.write(target, build.loadAt(X86State.Mxcsr, 4)),
  Ldmxcsr: (build, source) => {
    if (build.cpu.needs.sseExceptions) {
      const value = build.keep(build.read(source));
      build.guard(shiftRight(value, 16), reservedBit);
      build.storeAt(X86State.Mxcsr, 4, value);
    } else {
      const address = build.address(source as Memory);
      build.helper((cpu) => {
        cpu.require('sseExceptions');
        loadMxcsr(cpu, cpu.addressIn(address));
      });
    }
  },
};
