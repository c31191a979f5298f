// The system calls that point `fs` and `gs` at a thread's own variables.
import type { Handlers } from '@callframe/emulator-core';
import type { X86Processor } from '../processor/processor.ts';
import { firstThreadArea, threadAreaCount, X86State } from '../processor/registers.ts';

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
  set_thread_area: (call) => {
    const { state } = call.cpu;
    const [requested, base] = call.readFields(call.unsigned(0), 2, 4);
    const placeOf = (area: number): number => X86State.ThreadAreas + area * 4;
    const anyFree = 0xffff_ffff;
    let area = requested - firstThreadArea;
    if (requested === anyFree) for (area = 0; area < threadAreaCount && state.getUint32(placeOf(area)) !== 0; ) area++;
    if (area < 0 || area >= threadAreaCount) return 'EINVAL';
    state.setUint32(placeOf(area), base, true);
    return call.writeFields(call.unsigned(0), [area + firstThreadArea], 4);
  },
};
