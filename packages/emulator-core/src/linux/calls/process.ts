// Calls that end the process, or tell it about itself.
import { fillRandom } from '@callframe/machine';
import { Halt } from '../../memory/guest-fault.ts';
import { pageSize, stackBottom, stackTop } from '../../memory/layout.ts';
import type { Call } from '../call.ts';
import { Blocked } from '../errors.ts';
import { descriptorLimit } from '../files/descriptors.ts';
import type { Handler, Handlers, Outcome } from '../process.ts';
import { processId, userId } from '../signals.ts';
import { Clock, readClock } from './time.ts';

/** By `RLIMIT_` number: the stack, core files and open files. */
const limits: Readonly<Record<number, number>> = { 3: stackTop - stackBottom, 4: 0, 7: descriptorLimit };
const unlimited = -1;
const mostRandomBytes = 2 ** 25 - 1;

const exit: Handler = (call) => {
  throw new Halt({ kind: 'exit', status: call.int(0) & 0xff });
};

/** With one thread there is nobody to wake, so a wait ends only by its timeout or a signal. */
function futex(size?: number): Handler {
  const [wait, wake, waitForBits, wakeBits, realClock] = [0, 1, 9, 10, 0x100];
  return (call, process) => {
    const request = call.int(1) & 0x7f;
    if (request === wake || request === wakeBits) return 0;
    if (request !== wait && request !== waitForBits) return 'ENOSYS';
    if (call.readFields(call.unsigned(0), 1, 4)[0] !== call.int(2) >>> 0) return 'EAGAIN';
    if (!call.unsigned(3)) throw new Blocked({ restarts: true });
    const from = request === wait ? 0 : readClock(process, call.int(1) & realClock ? Clock.Real : Clock.Monotonic);
    const deadline = process.deadlineAfter(call.readDuration(call.unsigned(3), 1e9, size) - from);
    if (process.elapsed() >= deadline) return 'ETIMEDOUT';
    throw new Blocked({ deadline });
  };
}

/** The limits are fixed, so setting one succeeds only if that changes nothing. */
function exchangeLimits(call: Call, resource: number, wanted: number, old: number, size?: number): Outcome {
  if (resource < 0 || resource > 15) return 'EINVAL';
  const limit = limits[resource] ?? unlimited;
  if (wanted && call.readSignedFields(wanted, 2, size).some((value) => value !== limit)) return 'EPERM';
  return call.writeFields(old, [limit, limit], size);
}

const processGroup: Handler = (call) => (call.int(0) === 0 || call.int(0) === processId ? processId : 'ESRCH');

export const processCalls: Handlers = {
  exit,
  exit_group: exit,
  set_tid_address: () => processId,
  set_robust_list: () => 0,
  futex: futex(),
  futex_time64: futex(8),
  sched_yield: () => 0,
  sched_getaffinity: (call) => call.writeFields(call.unsigned(2), [1]) ?? call.wordSize,
  wait4: () => 'ECHILD',
  waitid: () => 'ECHILD',
  getpid: () => processId,
  gettid: () => processId,
  getppid: () => 1,
  getpgrp: () => processId,
  getpgid: processGroup,
  getsid: processGroup,
  getgroups: () => 0,
  getuid: () => userId,
  geteuid: () => userId,
  getgid: () => userId,
  getegid: () => userId,
  uname: (call, { platform }) => {
    const fields = ['Linux', 'callframe', '6.1.0', '#1', platform, ''];
    const bytes = new TextEncoder().encode(fields.map((field) => field.padEnd(65, '\0')).join(''));
    call.memory.span(call.unsigned(0), bytes.length, true).set(bytes);
    return 0;
  },
  sysinfo: (call, process) => {
    const { pageLimit, committedPages } = call.memory;
    const uptimeAndLoads = [Math.floor(process.elapsed() / 1000), 0, 0, 0];
    const memory = [pageLimit, pageLimit - committedPages, 0, 0, 0, 0];
    const processesAndHighMemory = [1, 0, 0];
    return call.writeFields(call.unsigned(0), [...uptimeAndLoads, ...memory, ...processesAndHighMemory, pageSize]);
  },
  getrlimit: (call) => exchangeLimits(call, call.int(0), 0, call.unsigned(1)),
  setrlimit: (call) => exchangeLimits(call, call.int(0), call.unsigned(1), 0),
  prlimit64: (call) => exchangeLimits(call, call.int(1), call.unsigned(2), call.unsigned(3), 8),
  getrandom: (call, { host }) => {
    const bytes = call.memory.span(call.unsigned(0), Math.min(call.unsigned(1), mostRandomBytes), true);
    fillRandom(host, bytes);
    return bytes.length;
  },
};
