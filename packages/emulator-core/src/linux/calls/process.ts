// Calls that end the process, or tell it about itself.
import { fillRandom } from '@callframe/machine';
import { Halt } from '../../memory/guest-fault.ts';
import { pageSize, stackBottom, stackTop } from '../../memory/layout.ts';
import type { Call } from '../call.ts';
import { descriptorLimit } from '../files/descriptors.ts';
import type { Handler, Handlers, Outcome } from '../process.ts';
import { processId, userId } from '../signals.ts';

/** By `RLIMIT_` number: the stack, core files and open files. */
const limits: Readonly<Record<number, number>> = { 3: stackTop - stackBottom, 4: 0, 7: descriptorLimit };
const unlimited = -1;
const mostRandomBytes = 2 ** 25 - 1;

const exit: Handler = (call) => {
  throw new Halt({ kind: 'exit', status: call.int(0) & 0xff });
};

/** The limits are fixed, so setting one succeeds only if that changes nothing. */
function exchangeLimits(call: Call, resource: number, wanted: number, old: number, size?: number): Outcome {
  if (resource < 0 || resource > 15) return 'EINVAL';
  const limit = limits[resource] ?? unlimited;
  if (wanted && call.readSignedFields(wanted, 2, size).some((value) => value !== limit)) return 'EPERM';
  return call.writeFields(old, [limit, limit], size);
}

const processGroup: Handler = (call) => (call.int(0) === 0 || call.int(0) === processId ? processId : 'ESRCH');

export const processCalls: Handlers = {
  exit_group: exit,
  sched_getaffinity: (call) => call.writeFields(call.unsigned(2), [1]) ?? call.wordSize,
  wait4: () => 'ECHILD',
  waitid: () => 'ECHILD',
  getpid: () => processId,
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
