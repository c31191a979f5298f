// Lines in the manner of `strace`.
import { hexadecimal } from '../memory/guest-fault.ts';
import type { Call } from './call.ts';
import type { Outcome } from './process.ts';

/** How each call's arguments are shown: `d` as an `int`, `l` as a `long`, `x` in hexadecimal and `s` as a string. */
const namesByArguments: Readonly<Record<string, string>> = {
  '': 'rt_sigreturn sigreturn sched_yield getpid gettid getppid getpgrp getuid getgid geteuid getegid fork vfork pause sync',
  d: 'close dup fsync fdatasync fchdir exit exit_group alarm getpgid getsid',
  dd: 'dup2 flock kill tkill',
  ddd: 'tgkill socket fchown',
  ddx: 'dup3 fcntl fcntl64 close_range rt_sigqueueinfo',
  ddxx: 'prlimit64 ptrace',
  dddx: 'socketpair rt_tgsigqueueinfo',
  dl: 'ftruncate',
  dld: 'lseek',
  dlx: 'sched_getaffinity',
  dsd: 'faccessat',
  dsddx: 'fchownat',
  dsds: 'renameat',
  dsdsx: 'linkat renameat2',
  dsdx: 'faccessat2',
  dsx: 'mkdirat unlinkat fchmodat',
  dsxl: 'readlinkat',
  dsxx: 'openat newfstatat fstatat64 utimensat utimensat_time64',
  dsxxx: 'statx',
  dx: 'fstat fstat64 fchmod getrusage getrlimit setrlimit getitimer getgroups prctl socketcall clock_gettime clock_getres clock_gettime64 clock_getres_time64',
  dxd: 'readv writev getdents64 connect bind',
  dxl: 'read write',
  dxll: 'pread64 pwrite64',
  dxx: 'ioctl ftruncate64 rt_sigaction rt_sigprocmask sigprocmask setitimer',
  dxxx: 'clock_nanosleep clock_nanosleep_time64 wait4',
  dxxxd: '_llseek',
  dxxxx: 'select pselect6 pselect6_time64',
  s: 'rmdir unlink chdir',
  sd: 'access',
  sdd: 'chown lchown',
  sds: 'symlinkat',
  sl: 'truncate',
  ss: 'rename link symlink',
  sx: 'creat stat lstat stat64 lstat64 mkdir chmod utime utimes',
  sxl: 'readlink',
  sxx: 'open truncate64 execve',
  x: 'umask brk rt_sigpending rt_sigsuspend time times set_thread_area set_tid_address uname sysinfo pipe',
  xdd: 'futex futex_time64',
  xl: 'getcwd munmap set_robust_list clone3',
  xld: 'poll madvise msync',
  xllx: 'mremap',
  xlx: 'mprotect getrandom',
  xlxx: 'rseq ppoll ppoll_time64',
  xlxxdx: 'mmap mmap2',
  xx: 'sigaltstack gettimeofday nanosleep arch_prctl clone pipe2',
  xxx: 'rt_sigtimedwait rt_sigtimedwait_time64',
};

export function describeCall(name: string, call: Call): string {
  const [kinds] = Object.entries(namesByArguments).find(([, names]) => names.split(' ').includes(name)) ?? ['xxxxxx'];
  const values = [...kinds].map((kind, index) => {
    if (kind === 'd') return call.int(index);
    if (kind === 'l') return call.long(index);
    return (kind === 's' && quoted(call, index)) || hexadecimal(BigInt(call.unsigned(index)));
  });
  return `${name}(${values.join(', ')})`;
}

/** Undefined for a bad pointer. */
function quoted(call: Call, index: number): string | undefined {
  try {
    return JSON.stringify(call.text(index));
  } catch {
    return undefined;
  }
}

export function describeOutcome(name: string, outcome: Outcome = 0): string {
  if (typeof outcome === 'string') return `-1 ${outcome}`;
  return /^(brk|mmap2?|mremap)$/.test(name) ? hexadecimal(outcome) : String(outcome);
}
