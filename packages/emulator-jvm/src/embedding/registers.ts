import { realFromBits } from '../arithmetic/reals.ts';
import { cellsOf } from '../inspection.ts';
import type { Runtime } from '../runtime.ts';

/** Sets the bits of a slot of the innermost frame, by a name such as `local0` or `operand1`. */
export function setSlot(runtime: Runtime, name: string, bits: bigint): void {
  const [frame] = runtime.stack.guestFrames(1);
  const { locals, operands } = cellsOf(runtime, frame);
  const slot = Number(name.replace(/\D+/, '')) + (name.startsWith('operand') ? locals.length : 0);
  const [low, high] = [bits, bits >> 32n].map((half) => Number(BigInt.asIntN(32, half)));
  const type = name === 'pc' ? undefined : [...locals, ...operands][slot].type;
  if (/^(int|short|char|byte|boolean)$/.test(type ?? '')) frame.slots[slot] = low;
  else if (type === 'long') frame.slots.splice(slot, 2, low, high);
  else if (type === 'float') frame.slots[slot] = realFromBits('F', low);
  else if (type === 'double') frame.slots[slot] = realFromBits('D', high, low);
  else
    throw new RangeError(`${name} cannot be set: on the JVM only numbers can, or the code would no longer be verified`);
}
