import { Mnemonic } from '@callframe/isa-x86';
import type { FileError } from '@callframe/machine';
import { Halt } from '../engine.ts';
import { GuestFault, hexadecimal } from '../processor/guest-fault.ts';
import type { Processor } from '../processor/processor.ts';
import type { Operation } from '../tree/operation.ts';
import { General } from '../tree/variables.ts';
import { Call, type Handlers } from './call.ts';
import { type CallRow, findCall } from './call-table.ts';
import { descriptorCalls } from './calls/descriptors.ts';
import { memoryCalls } from './calls/memory.ts';
import { pathCalls } from './calls/paths.ts';
import { processCalls } from './calls/process.ts';
import { signalCalls } from './calls/signals.ts';
import { statusCalls } from './calls/status.ts';
import { timeCalls } from './calls/time.ts';
import { errorNumber, Failure } from './errors.ts';
import type { Process } from './process.ts';
import { deliverPending } from './signals.ts';

const handlers: Handlers = {
  ...descriptorCalls,
  ...pathCalls,
  ...statusCalls,
  ...memoryCalls,
  ...signalCalls,
  ...timeCalls,
  ...processCalls,
};

/** Does the system call that an operation makes, and moves the program counter on. */
export function systemCall(
  cpu: Processor,
  process: Process,
  operation: Operation,
  trace?: (line: string) => void,
): void {
  const call = new Call(cpu, operation.instruction.mnemonic === Mnemonic.Syscall ? 8 : 4, operation.next);
  const number = cpu.unsigned(General.Ax, 4);
  const row = findCall(number, call.wordSize) ?? { name: `syscall_${number}`, shown: 'xxxxxx' };
  const shown = trace && describe(row, call);
  let result: number | bigint | FileError;
  try {
    result = attempt(() => (handlers[row.name] ? (handlers[row.name](call, process) ?? 0) : 'ENOSYS'));
  } catch (thrown) {
    if (thrown instanceof Halt && thrown.stop.kind === 'exit') trace?.(`${shown} = ?`);
    throw thrown;
  }
  trace?.(`${shown} = ${describeResult(row, result)}`);
  cpu.setRegister(General.Ax, BigInt(typeof result === 'string' ? -errorNumber(result) : result));
  cpu.programCounter = call.resumeAt;
  deliverPending(cpu, process);
}

function attempt<Result>(action: () => Result): Result | FileError {
  try {
    return action();
  } catch (thrown) {
    if (thrown instanceof Failure) return thrown.error;
    if (thrown instanceof GuestFault) return 'EFAULT';
    throw thrown;
  }
}

function describe({ name, shown }: CallRow, call: Call): string {
  const values = [...shown].map((kind, index) => {
    if (kind === 'd') return call.int(index);
    if (kind === 'l') return call.long(index);
    const text = kind === 's' ? attempt(() => JSON.stringify(call.text(index))) : '';
    return text.startsWith('"') ? text : hexadecimal(BigInt(call.unsigned(index)));
  });
  return `${name}(${values.join(', ')})`;
}

function describeResult({ name }: CallRow, result: number | bigint | FileError): string {
  if (typeof result === 'string') return `-1 ${result}`;
  return /^(brk|mmap2?|mremap)$/.test(name) ? hexadecimal(result) : String(result);
}
