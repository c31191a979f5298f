import { type Block, type IrFunction, Op, type Value } from '@callframe/ir';

/** Roughly how many machine instructions one IR instruction becomes. */
export function instructionSize(fn: IrFunction, instruction: Value): number {
  switch (fn.op(instruction)) {
    case Op.Jump:
    case Op.Return:
    case Op.Unreachable:
    case Op.Result:
    case Op.Trunc:
    case Op.PtrToInt:
    case Op.IntToPtr:
      return 0;
    case Op.Offset:
      return fn.op(fn.operand(instruction, 1)) === Op.Constant ? 0 : 1;
    case Op.Call:
      return fn.operandCount(instruction) + 1;
    case Op.Copy:
    case Op.Fill:
    case Op.VaArg:
    case Op.Assembly:
      return 5;
    case Op.Switch:
    case Op.JumpTable:
      return 2 + fn.blockOf(instruction).successors.length;
    default:
      return 1;
  }
}

/** The size of a block. Counting stops once it is past `limit`. */
export function blockSize(fn: IrFunction, block: Block, limit = Number.POSITIVE_INFINITY): number {
  let size = 0;
  for (let at = block.first; at && size <= limit; at = fn.next(at)) size += instructionSize(fn, at);
  return size;
}

export function totalSize(fn: IrFunction, blocks: readonly Block[] = fn.blocks): number {
  let size = 0;
  for (const block of blocks) size += blockSize(fn, block);
  return size;
}
