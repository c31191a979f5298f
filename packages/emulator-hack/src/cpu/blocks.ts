import { Address, disassemble, InstructionBit, ROM_SIZE } from '@callframe/isa-hack';
import type { InstructionName } from '@callframe/isa-wasm';
import { Cell } from '../state.ts';
import type { BlockWriter, Region } from '../translation/region.ts';
import { type Cpu, JumpRole } from './cpu.ts';

const { compute, readsMemory, writesA, writesD, writesMemory } = InstructionBit;
const JUMP_BITS = 7;
const COMPUTATION = /^(?:\w+=)?(?:([ADM01])?([-+&|!]))?([ADM01])(?:;|$)/;
const OPERATORS: Readonly<Record<string, InstructionName>> = {
  '+': 'i32.add',
  '-': 'i32.sub',
  '&': 'i32.and',
  '|': 'i32.or',
  '!': 'i32.xor',
};
/** By the jump bits: the comparison of the result with zero. */
const TESTS: readonly (InstructionName | undefined)[] = [
  undefined,
  'i32.gt_s',
  'i32.eq',
  'i32.ge_s',
  'i32.lt_s',
  'i32.ne',
  'i32.le_s',
];

/** Translates CPU code. Most values of A are constants, so most accesses and jumps need no check. */
export class CpuBlocks implements BlockWriter {
  /** With `plainKeyboard`, the keyboard is read like any other word. */
  constructor(
    private readonly cpu: Cpu,
    private readonly plainKeyboard: boolean,
  ) {}

  accepts(address: number): boolean {
    const word = this.cpu.rom[address];
    return !(word & compute) || COMPUTATION.test(disassemble(word));
  }

  successor(address: number): number | undefined {
    const word = this.cpu.rom[address];
    return word & compute && word & JUMP_BITS ? undefined : address + 1;
  }

  open(code: Region): ReturnType<BlockWriter['open']> {
    const registers = { a: code.local(), d: code.local(), result: code.local(), target: code.local() };
    code.loadRegister(Cell.A, registers.a);
    code.loadRegister(Cell.D, registers.d);
    return {
      block: (addresses: readonly number[]): void => {
        let known: number | undefined;
        for (const address of addresses) {
          const word = this.cpu.rom[address];
          if (word & compute) this.instruction(code, registers, address, known);
          else code.constant(word).set(registers.a);
          known = word & compute ? (word & writesA ? undefined : known) : word;
          code.unspent--;
        }
        code.jump((addresses[addresses.length - 1] + 1) & (ROM_SIZE - 1));
      },
      close: (): void => {
        code.storeRegister(Cell.A, registers.a);
        code.storeRegister(Cell.D, registers.d);
      },
    };
  }

  /** `known` is the value of A, if that is a constant. */
  private instruction(
    code: Region,
    { a, d, result, target }: Locals,
    address: number,
    known: number | undefined,
  ): void {
    const { rom, roles, lowest, fenced, end } = this.cpu;
    const word = rom[address];
    const limits = [
      word & readsMemory ? Address.keyboard + Number(this.plainKeyboard) : Number.POSITIVE_INFINITY,
      word & writesMemory ? Address.keyboard : Number.POSITIVE_INFINITY,
      word & JUMP_BITS ? Math.min(ROM_SIZE, fenced ? end + 1 : ROM_SIZE) : Number.POSITIVE_INFINITY,
    ];
    const limit = Math.min(...limits);
    const least = lowest[address];
    if (Number.isFinite(limit) && !(known !== undefined && known >= least && known < limit)) {
      code.get(a).leaveUnlessWithin(least, limit, address);
    }

    const pushAddress = (): Region => (known === undefined ? code.get(a).toBytes() : code.constant(0));
    const push = (operand: string): Region => {
      if (operand === 'M') return pushAddress().loadWord(known);
      return operand === 'A' ? code.get(a) : operand === 'D' ? code.get(d) : code.constant(Number(operand));
    };
    const [, left, operator, right] = COMPUTATION.exec(disassemble(word)) ?? [];
    if (operator) push(left ?? (operator === '!' ? '-1' : '0'));
    push(right);
    if (operator) code.emit(OPERATORS[operator]);
    if (operator === '+' || operator === '-') code.emit('i32.extend16_s');
    code.set(result);

    if (word & writesMemory) pushAddress().get(result).storeWord(known);
    if (word & JUMP_BITS) code.get(a).set(target);
    if (word & writesA) code.get(result).set(a);
    if (word & writesD) code.get(result).set(d);
    if (!(word & JUMP_BITS)) return;

    const test = TESTS[word & JUMP_BITS];
    if (test) code.get(result).constant(0).emit(test).body.if();
    if (roles[address] === JumpRole.Call) code.pushCall(address + 1);
    if (roles[address] === JumpRole.Computed) code.popCall(target);
    if (known === undefined) code.jumpComputed(target);
    else code.jump(known);
    if (test) code.body.end();
  }
}

type Locals = Readonly<Record<'a' | 'd' | 'result' | 'target', number>>;
