/** System calls by name and number. Some, such as `execve`, are here only so that a trace can name them. */
const rows = `
setxattr 5, lsetxattr 6, fsetxattr 7, getxattr 8, lgetxattr 9, fgetxattr 10, listxattr 11, llistxattr 12
flistxattr 13, removexattr 14, lremovexattr 15, fremovexattr 16, getcwd 17, dup 23, dup3 24, fcntl 25, ioctl 29
flock 32, mkdirat 34, unlinkat 35, symlinkat 36, linkat 37, renameat 38, truncate 45, ftruncate 46, faccessat 48
chdir 49, fchdir 50, fchmod 52, fchmodat 53, fchownat 54, fchown 55, openat 56, close 57, pipe2 59, getdents64 61
lseek 62, read 63, write 64, readv 65, writev 66, pread64 67, pwrite64 68, preadv 69, pwritev 70, pselect6 72
ppoll 73, readlinkat 78, newfstatat 79, fstat 80, sync 81, fsync 82, fdatasync 83, utimensat 88, exit 93
exit_group 94, waitid 95, set_tid_address 96, futex 98, set_robust_list 99, nanosleep 101, getitimer 102
setitimer 103, clock_gettime 113, clock_getres 114, clock_nanosleep 115, ptrace 117, sched_getaffinity 123
sched_yield 124, kill 129, tkill 130, tgkill 131, sigaltstack 132, rt_sigsuspend 133, rt_sigaction 134
rt_sigprocmask 135, rt_sigpending 136, rt_sigtimedwait 137, rt_sigqueueinfo 138, rt_sigreturn 139, times 153
getpgid 155, getsid 156, getgroups 158, uname 160, getrlimit 163, setrlimit 164, getrusage 165, umask 166, prctl 167
gettimeofday 169, getpid 172, getppid 173, getuid 174, geteuid 175, getgid 176, getegid 177, gettid 178, sysinfo 179
socket 198, socketpair 199, bind 200, connect 203, brk 214, munmap 215, mremap 216, clone 220, execve 221, mmap 222
mprotect 226, msync 227, madvise 233, rt_tgsigqueueinfo 240, wait4 260, prlimit64 261, renameat2 276, getrandom 278
statx 291, rseq 293, clone3 435, close_range 436, faccessat2 439`;

let names: Map<number, string> | undefined;

export function callName(number: number): string | undefined {
  names ??= new Map(Array.from(rows.matchAll(/(\w+) (\d+)/g), ([, name, digits]) => [Number(digits), name]));
  return names.get(number);
}
