import { Address } from '@callframe/isa-hack';
import type { InstructionName } from '@callframe/isa-wasm';
import type { BlockWriter, Region } from '../translation/region.ts';
import { Operation } from './decode.ts';
import { FRAME_SIZE, stackEffect, type VirtualMachine } from './virtual-machine.ts';

const BINARY: Partial<Record<Operation, InstructionName>> = {
  [Operation.Add]: 'i32.add',
  [Operation.Subtract]: 'i32.sub',
  [Operation.And]: 'i32.and',
  [Operation.Or]: 'i32.or',
  [Operation.Equal]: 'i32.eq',
  [Operation.Greater]: 'i32.gt_s',
  [Operation.Less]: 'i32.lt_s',
};
const JUMPS = [Operation.Goto, Operation.IfGoto, Operation.Call, Operation.Return];
const SAVED = [Address.lcl, Address.arg, Address.this, Address.that];
const MOST_LOCALS = 64;

/** `base` is the byte address of the lowest stack word that the block touches. */
type Locals = Readonly<Record<'sp' | 'base' | 'address' | 'frame', number>>;

/** Translates VM code. SP lives in a local and is checked once for each block; all else stays in RAM. */
export class VmBlocks implements BlockWriter {
  constructor(private readonly machine: VirtualMachine) {}

  accepts(address: number): boolean {
    const { code } = this.machine;
    const { operation, operand, next } = code[address];
    const entersFunction = (target: number): boolean => code[target].operation === Operation.Function;
    if (operation === Operation.Call || operation === Operation.Return) return true;
    if ((operation === Operation.Goto || operation === Operation.IfGoto) && entersFunction(operand)) return false;
    if (operation === Operation.Function && operand > MOST_LOCALS) return false;
    return (
      operation < Operation.Invalid &&
      this.machine.pastLabels(address) === address &&
      (operation === Operation.Goto || !entersFunction(next))
    );
  }

  successor(address: number): number | undefined {
    const { operation, next } = this.machine.code[address];
    return JUMPS.includes(operation) ? undefined : next;
  }

  open(code: Region): ReturnType<BlockWriter['open']> {
    const locals = { sp: code.local(), base: code.local(), address: code.local(), frame: code.local() };
    code.constant(0).loadWord(Address.sp).set(locals.sp);
    return {
      block: (addresses: readonly number[]): void => this.block(code, locals, addresses),
      close: (): void => {
        code.constant(0).get(locals.sp).storeWord(Address.sp);
      },
    };
  }

  private block(code: Region, locals: Locals, addresses: readonly number[]): void {
    let [height, lowest, highest] = [0, 0, 0];
    const tops = addresses.map((address) => {
      const [taken, left] = stackEffect(this.machine.code[address]);
      const top = height - taken;
      height = top + left;
      [lowest, highest] = [Math.min(lowest, top), Math.max(highest, height)];
      return top;
    });
    code.get(locals.sp).leaveUnlessWithin(Address.stack - lowest, Address.heap - highest + 1, addresses[0]);
    code.get(locals.sp).constant(lowest).emit('i32.add').toBytes().set(locals.base);
    addresses.forEach((address, index) => {
      this.instruction(code, locals, address, tops[index] - lowest);
      code.unspent--;
    });
    code.jump(this.machine.code[addresses[addresses.length - 1]].next);
  }

  /** `top` is the place, from `base`, of the first word that the instruction takes or leaves. */
  private instruction(code: Region, locals: Locals, address: number, top: number): void {
    const { sp, base } = locals;
    const instruction = this.machine.code[address];
    const { operation, operand, extra } = instruction;
    const pushStack = (index: number): Region => code.get(base).loadWord(top + index);
    const pushFixed = (word: number): Region => code.constant(0).loadWord(word);
    if (operation === Operation.Return) {
      this.return(code, locals, address, top);
      return;
    }
    if (operation === Operation.PushBased || operation === Operation.PopBased) {
      // The interpreter deals with devices, null pointers, and RAM[0], which is out of date here.
      pushFixed(extra).constant(operand).emit('i32.add').emit('local.tee', locals.address);
      code.leaveUnlessWithin(Address.stack, Address.keyboard, address);
    }
    const [taken, left] = stackEffect(instruction);
    if (taken !== left)
      code
        .get(sp)
        .constant(left - taken)
        .emit('i32.add')
        .set(sp);
    switch (operation) {
      case Operation.PushConstant:
        code.get(base).constant(operand).storeWord(top);
        break;
      case Operation.PushFixed:
        code.get(base).constant(0).loadWord(operand).storeWord(top);
        break;
      case Operation.PopFixed:
        code.constant(0).get(base).loadWord(top).storeWord(operand);
        break;
      case Operation.PushBased:
        code.get(base).get(locals.address).toBytes().loadWord().storeWord(top);
        break;
      case Operation.PopBased:
        code.get(locals.address).toBytes().get(base).loadWord(top).storeWord();
        break;
      case Operation.Negate:
      case Operation.Not:
        code.get(base).constant(operation === Operation.Not ? -1 : 0);
        pushStack(0).emit('i32.sub').storeWord(top);
        break;
      case Operation.Label:
        break;
      case Operation.Goto:
        code.jump(operand);
        break;
      case Operation.IfGoto:
        pushStack(0).body.if();
        code.jump(operand);
        code.body.end();
        break;
      case Operation.Function:
        for (let index = 0; index < operand; index++)
          code
            .get(base)
            .constant(0)
            .storeWord(top + index);
        break;
      case Operation.Call:
        code
          .get(base)
          .constant(address + 1)
          .storeWord(top + extra);
        for (const word of SAVED)
          code
            .get(base)
            .constant(0)
            .loadWord(word)
            .storeWord(top + extra + word);
        code.constant(0).get(sp).constant(left).emit('i32.sub').storeWord(Address.arg);
        code.constant(0).get(sp).storeWord(Address.lcl);
        code.pushCall(address + 1);
        code.jump(operand);
        break;
      default:
        // WebAssembly's true is 1 and the VM's is -1, so the comparison's result is subtracted from 0.
        code.get(base);
        if (operation >= Operation.Equal) code.constant(0);
        pushStack(0);
        pushStack(1).emit(BINARY[operation] ?? 'unreachable');
        if (operation >= Operation.Equal) code.emit('i32.sub');
        code.storeWord(top);
    }
  }

  private return(code: Region, { sp, base, address: target, frame }: Locals, address: number, top: number): void {
    const isBelow = (word: number, least: number): Region =>
      code.constant(0).loadWord(word).constant(least).emit('i32.lt_s');
    isBelow(Address.lcl, Address.stack + FRAME_SIZE);
    isBelow(Address.arg, Address.stack).emit('i32.or').leaveIf(address);
    code.constant(0).loadWord(Address.lcl).constant(FRAME_SIZE).emit('i32.sub').toBytes().emit('local.tee', frame);
    code.emit('i32.load16_u').emit('local.tee', target).constant(this.machine.end).emit('i32.gt_u').leaveIf(address);
    code.constant(0).loadWord(Address.arg).emit('local.tee', sp).toBytes().get(base).loadWord(top).storeWord();
    code.get(sp).constant(1).emit('i32.add').emit('i32.extend16_s').set(sp);
    for (const word of SAVED) code.constant(0).get(frame).loadWord(word).storeWord(word);
    code.popCall();
    code.jumpComputed(target);
  }
}
