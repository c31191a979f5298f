import { Builder, bitsOf, type IrFunction, type Module, Op, Type, type Value } from '@callframe/ir';

/** Beyond this, `System.arraycopy` and `Arrays.fill` repay the cost of calling them. */
const LONGEST_EXPANDED = 32;
const PIECES = [Type.I64, Type.I32, Type.I16, Type.I8];

/** Turns each short `copy` or constant `fill` of a known size into loads and stores. */
export function expandSmallCopies(module: Module, fn: IrFunction): void {
  const builder = new Builder(module, fn);
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      const op = fn.op(at);
      if (op !== Op.Copy && op !== Op.Fill) continue;
      const [to, from, count] = fn.operands(at);
      const size = fn.smallConstant(count) ?? -1;
      if (size < 0 || size > LONGEST_EXPANDED || (op === Op.Fill && fn.op(from) !== Op.Constant)) continue;
      const piece = (type: Type, offset: bigint): Value =>
        op === Op.Copy
          ? builder.load(type, builder.offset(from, offset))
          : fn.constant(type, (fn.bits(from) & 0xffn) * 0x0101010101010101n);
      builder.moveBefore(at);
      let done = 0;
      for (const type of PIECES) {
        for (const width = bitsOf(type) / 8; done + width <= size; done += width) {
          builder.store(builder.offset(to, BigInt(done)), piece(type, BigInt(done)));
        }
      }
      fn.remove(at);
    }
  }
}
