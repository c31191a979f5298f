import { Address, type VmCommand, type VmOperator, type VmRoutine } from '@callframe/isa-hack';

export enum Operation {
  PushConstant,
  /** `operand` is an address: the segment is `static`, `temp` or `pointer`. */
  PushFixed,
  PopFixed,
  /** `operand` is an index, and `extra` the address of the segment's pointer. */
  PushBased,
  PopBased,
  Add,
  Subtract,
  And,
  Or,
  Equal,
  Greater,
  Less,
  Negate,
  Not,
  Label,
  Goto,
  IfGoto,
  /** `operand` is the number of locals. */
  Function,
  /** `operand` is the function's address, and `extra` the number of arguments. */
  Call,
  Return,
  /** Faults with `problem`. */
  Invalid,
  End,
}

export interface Instruction {
  readonly operation: Operation;
  readonly operand: number;
  readonly extra: number;
  /** The next address in sequence. Labels have addresses, as in the official emulator, but take no step. */
  readonly next: number;
  readonly problem?: string;
}

const OPERATIONS: Readonly<Record<VmOperator | 'return', Operation>> = {
  add: Operation.Add,
  sub: Operation.Subtract,
  and: Operation.And,
  or: Operation.Or,
  eq: Operation.Equal,
  gt: Operation.Greater,
  lt: Operation.Less,
  neg: Operation.Negate,
  not: Operation.Not,
  return: Operation.Return,
};
const POINTERS = { local: Address.lcl, argument: Address.arg, this: Address.this, that: Address.that };

type Decoded = [operation: Operation, operand?: number, extra?: number, problem?: string];

/** Numbers the commands through all routines from 0, and resolves their names. The last instruction is `End`. */
export function decode(routines: readonly VmRoutine[]): Instruction[] {
  const commands = routines.flatMap((routine) => routine.commands);
  const pastLabels = new Int32Array(commands.length + 1).fill(commands.length);
  for (let address = commands.length - 1; address >= 0; address--) {
    pastLabels[address] = commands[address].kind === 'label' ? pastLabels[address + 1] : address;
  }
  const functions = new Map(
    commands.flatMap((each, address) => (each.kind === 'function' ? [[each.name, address]] : [])),
  );
  const code: Instruction[] = [];
  for (const routine of routines) {
    const labels = new Map<string, number>();
    routine.commands.forEach((command, index) => {
      // As in the official emulator, a jump lands just after its label, and takes a step if another label is there.
      if (command.kind === 'label') labels.set(command.label, code.length + index + 1);
    });
    for (const command of routine.commands) {
      const [operation, operand = 0, extra = 0, problem] = decodeCommand(command, routine, labels, functions);
      code.push({ operation, operand, extra, next: pastLabels[code.length + 1], problem });
    }
  }
  code.push({ operation: Operation.End, operand: 0, extra: 0, next: code.length, problem: undefined });
  return code;
}

function decodeCommand(
  command: VmCommand,
  routine: VmRoutine,
  labels: ReadonlyMap<string, number>,
  functions: ReadonlyMap<string, number>,
): Decoded {
  switch (command.kind) {
    case 'push':
    case 'pop':
      return decodeAccess(command, routine);
    case 'label':
      return [Operation.Label];
    case 'goto':
      return [Operation.Goto, labels.get(command.label)];
    case 'if-goto':
      return [Operation.IfGoto, labels.get(command.label)];
    case 'function':
      return [Operation.Function, command.locals];
    case 'call':
      if (!functions.has(command.name))
        return [Operation.Invalid, 0, 0, `no file defines the function '${command.name}'`];
      return [Operation.Call, functions.get(command.name), command.arguments];
    default:
      return [OPERATIONS[command.kind]];
  }
}

function decodeAccess({ kind, segment, index }: VmCommand & { kind: 'push' | 'pop' }, routine: VmRoutine): Decoded {
  if (segment === 'constant') return [Operation.PushConstant, index];
  if (segment === 'static' || segment === 'temp' || segment === 'pointer') {
    const base = { static: routine.staticBase, temp: Address.temp, pointer: Address.this }[segment];
    return [kind === 'push' ? Operation.PushFixed : Operation.PopFixed, base + index];
  }
  const [head] = routine.commands;
  if (segment === 'local' && head.kind === 'function' && index >= head.locals) {
    return [Operation.Invalid, 0, 0, `'local ${index}' in a function that declares ${head.locals} locals`];
  }
  return [kind === 'push' ? Operation.PushBased : Operation.PopBased, index, POINTERS[segment]];
}
