import { Halt } from '../../engine.ts';
import { State, stackBottom, stackTop } from '../../processor/layout.ts';
import { firstThreadArea, threadAreaCount } from '../../semantics/system.ts';
import type { Handler, Handlers } from '../call.ts';
import { descriptorLimit } from '../descriptors.ts';
import { processId, userId } from '../process.ts';

const limits: Readonly<Record<number, number>> = { 3: stackTop - stackBottom, 7: descriptorLimit };
const unlimited = -1;
const mostRandomBytes = 65_536;

const exit: Handler = (call) => {
  throw new Halt({ kind: 'exit', status: call.int(0) & 0xff });
};

const segmentBase: Handler = (call) => {
  const [setGs, setFs, getFs, getGs] = [0x1001, 0x1002, 0x1003, 0x1004];
  const { state } = call.cpu;
  const request = call.int(0);
  if (request < setGs || request > getGs) return 'EINVAL';
  const place = request === setFs || request === getFs ? State.FsBase : State.GsBase;
  if (request >= getFs) return call.writeFields(call.unsigned(1), [state.getBigUint64(place, true)]);
  if (call.unsigned(1) >= 2 ** 47) return 'EPERM';
  state.setBigUint64(place, BigInt(call.unsigned(1)), true);
  return 0;
};

const setThreadArea: Handler = (call) => {
  const { state } = call.cpu;
  const [requested, base] = call.readFields(call.unsigned(0), 2, 4);
  const placeOf = (area: number): number => State.ThreadAreas + area * 4;
  let area = requested - firstThreadArea;
  if (requested === 0xffff_ffff)
    for (area = 0; area < threadAreaCount && state.getUint32(placeOf(area)) !== 0; ) area++;
  if (area < 0 || area >= threadAreaCount) return 'EINVAL';
  state.setUint32(placeOf(area), base, true);
  return call.writeFields(call.unsigned(0), [area + firstThreadArea], 4);
};

/** With one thread there is nobody to wake, and nobody to be woken by. */
const futex: Handler = (call) => {
  const [wait, wake, waitForBits, wakeBits] = [0, 1, 9, 10];
  const request = call.int(1) & 0x7f;
  if (request === wake || request === wakeBits) return 0;
  if (request !== wait && request !== waitForBits) return 'ENOSYS';
  return call.readFields(call.unsigned(0), 1, 4)[0] === call.int(2) >>> 0 ? 'ETIMEDOUT' : 'EAGAIN';
};

function limitsOf(resource: number): number[] {
  return new Array(2).fill(limits[resource] ?? unlimited);
}

export const processCalls: Handlers = {
  exit,
  exit_group: exit,
  arch_prctl: segmentBase,
  set_thread_area: setThreadArea,
  set_tid_address: () => processId,
  set_robust_list: () => 0,
  futex,
  sched_yield: () => 0,
  sched_getaffinity: (call) => call.writeFields(call.unsigned(2), [1]) ?? call.wordSize,
  wait4: () => 'ECHILD',
  getpid: () => processId,
  gettid: () => processId,
  getppid: () => 1,
  getuid: () => userId,
  geteuid: () => userId,
  getgid: () => userId,
  getegid: () => userId,
  uname: (call) => {
    const fields = ['Linux', 'callframe', '6.1.0', '#1', call.cpu.mode === 64 ? 'x86_64' : 'i686', ''];
    const bytes = new TextEncoder().encode(fields.map((field) => field.padEnd(65, '\0')).join(''));
    call.memory.span(call.unsigned(0), bytes.length, true).set(bytes);
    return 0;
  },
  sysinfo: (call) => {
    const { pageLimit, committedPages } = call.memory;
    const [processes, unit] = [1, 4096];
    return call.writeFields(call.unsigned(0), [
      0,
      0,
      0,
      0,
      pageLimit,
      pageLimit - committedPages,
      0,
      0,
      0,
      0,
      processes,
      0,
      0,
      unit,
    ]);
  },
  getrlimit: (call) => call.writeFields(call.unsigned(1), limitsOf(call.int(0))),
  prlimit64: (call) => (call.unsigned(2) ? 'EPERM' : call.writeFields(call.unsigned(3), limitsOf(call.int(1)), 8)),
  getrandom: (call) => {
    const bytes = call.memory.span(call.unsigned(0), Math.min(call.unsigned(1), mostRandomBytes), true);
    bytes.set(crypto.getRandomValues(new Uint8Array(bytes.length)));
    return bytes.length;
  },
};
