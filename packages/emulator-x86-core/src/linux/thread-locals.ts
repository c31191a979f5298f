// The system calls that point `fs` and `gs` at a thread's own variables.
import type { Handlers, Processor } from '@callframe/emulator-core';
import type { X86Processor } from '../processor/processor.ts';
import { firstThreadArea, threadAreaCount, X86State } from '../processor/registers.ts';

/** A `struct user_desc` starts with the number of a descriptor, or -1 for any free one, and then its base. */
export function setThreadArea(cpu: Processor, address: number): 'EINVAL' | undefined {
  const { state } = cpu;
  const [requested, base] = [address, address + 4].map((field) => Number(cpu.load(field, 4)));
  const placeOf = (area: number): number => X86State.ThreadAreas + area * 4;
  let area = requested - firstThreadArea;
  if (requested === 0xffff_ffff)
    for (area = 0; area < threadAreaCount && state.getUint32(placeOf(area)) !== 0; ) area++;
  if (area < 0 || area >= threadAreaCount) return 'EINVAL';
  state.setUint32(placeOf(area), base, true);
  // A segment register that selects the descriptor follows it at once. Their numbers are 4 for fs and 5 for gs.
  for (const [segment, place] of [
    [4, X86State.FsBase],
    [5, X86State.GsBase],
  ]) {
    if (state.getInt32(X86State.Selectors + 4 * segment, true) >> 3 === area + firstThreadArea)
      state.setBigUint64(place, BigInt(base), true);
  }
  if (requested === 0xffff_ffff) cpu.store(address, 4, BigInt(area + firstThreadArea));
  return undefined;
}

export const threadLocalCalls: Handlers<X86Processor> = {
  arch_prctl: (call) => {
    const [setGs, setFs, getFs, getGs] = [0x1001, 0x1002, 0x1003, 0x1004];
    const { state } = call.cpu;
    const request = call.int(0);
    if (request < setGs || request > getGs) return 'EINVAL';
    const place = request === setFs || request === getFs ? X86State.FsBase : X86State.GsBase;
    if (request >= getFs) return call.writeFields(call.unsigned(1), [state.getBigUint64(place, true)]);
    if (call.unsigned(1) >= 2 ** 47) return 'EPERM';
    state.setBigUint64(place, BigInt(call.unsigned(1)), true);
    return 0;
  },
  set_thread_area: (call) => setThreadArea(call.cpu, call.unsigned(0)),
};
