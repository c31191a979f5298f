// A masked access that the backend lacks is done lane by lane, without branches: a lane that the mask leaves out goes
// to a slot instead.
import { Builder } from '../../build/builder.ts';
import type { VectorCapabilities } from '../../contracts/backend.ts';
import type { Value } from '../../model/block.ts';
import type { IrFunction } from '../../model/function.ts';
import type { Module } from '../../model/module.ts';
import { Op } from '../../model/opcodes.ts';
import { bitsOf, laneCountOf, laneTypeOf, Type } from '../../model/types.ts';

export function expandMaskedAccesses(module: Module, fn: IrFunction, vectors: VectorCapabilities | undefined): void {
  if (!fn.mayContain(Op.MaskedLoad) && !fn.mayContain(Op.MaskedStore)) return;
  const builder = new Builder(module, fn);
  let spare: Value | undefined;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      const op = fn.op(at);
      if (op !== Op.MaskedLoad && op !== Op.MaskedStore) continue;
      const [start, mask, stored] = fn.operands(at);
      const type = fn.type(stored ?? at);
      if (vectors && bitsOf(type) <= vectors.bits && vectors.cost(op, type, Type.Ptr) !== undefined) continue;
      const lane = laneTypeOf(type);
      builder.moveBefore(at);
      spare ??= fn.addSlot({ type: Type.I64 });
      const addresses = Array.from({ length: laneCountOf(type) }, (_, index) =>
        builder.select(builder.extractLane(mask, index), builder.element(lane, start, BigInt(index)), spare as Value),
      );
      if (stored) {
        for (const [index, address] of addresses.entries()) builder.store(address, builder.extractLane(stored, index));
        fn.remove(at);
      } else {
        builder.store(spare, builder.constant(lane, 0));
        fn.replace(
          at,
          builder.vector(
            type,
            addresses.map((address) => builder.load(lane, address)),
          ),
        );
      }
    }
  }
}
