/** System calls by name, number on x86-64 and number on x86-32. The last group is here only so that a trace can name them. */
const rows = `
read 0 3, write 1 4, readv 19 145, writev 20 146, pread64 17 180, pwrite64 18 181, lseek 8 19, _llseek - 140
close 3 6, dup 32 41, dup2 33 63, dup3 292 330, fcntl 72 55, fcntl64 - 221, ioctl 16 54, flock 73 143, fsync 74 118
fdatasync 75 148, poll 7 168, ftruncate 77 93, ftruncate64 - 194, truncate 76 92, truncate64 - 193, getdents64 217 220
open 2 5, openat 257 295, creat 85 8, access 21 33, faccessat 269 307, faccessat2 439 439, stat 4 -, lstat 6 -
fstat 5 -, newfstatat 262 -, statx 332 383, stat64 - 195, lstat64 - 196, fstat64 - 197, fstatat64 - 300, mkdir 83 39
mkdirat 258 296, rmdir 84 40, unlink 87 10, unlinkat 263 301, rename 82 38, renameat 264 302, readlink 89 85
readlinkat 267 305, getcwd 79 183, chdir 80 12, fchdir 81 133, umask 95 60, preadv 295 333, pwritev 296 334
ppoll 271 309, ppoll_time64 - 414, pselect6 270 308, pselect6_time64 - 413, renameat2 316 353, fchmodat 268 306
chown 92 212, lchown 94 198, fchownat 260 298, utime 132 30, utimes 235 271, utimensat_time64 - 412
getxattr 191 229, lgetxattr 192 230, fgetxattr 193 231, listxattr 194 232, llistxattr 195 233, flistxattr 196 234
setxattr 188 226, lsetxattr 189 227, fsetxattr 190 228, removexattr 197 235, lremovexattr 198 236, fremovexattr 199 237, pipe 22 42
pipe2 293 331, link 86 9, linkat 265 303, symlink 88 83, symlinkat 266 304, chmod 90 15, fchmod 91 94, fchown 93 207
utimensat 280 320, select 23 142

brk 12 45, mmap 9 -, mmap2 - 192, munmap 11 91, mprotect 10 125, mremap 25 163, madvise 28 219, msync 26 144

rt_sigaction 13 174, rt_sigprocmask 14 175, rt_sigpending 127 176, sigaltstack 131 186, sigprocmask - 126
rt_sigreturn 15 173, sigreturn - 119, kill 62 37, tkill 200 238, tgkill 234 270, rt_sigsuspend 130 179
rt_sigtimedwait 128 177, rt_sigtimedwait_time64 - 421, rt_sigqueueinfo 129 178, rt_tgsigqueueinfo 297 335, pause 34 29

time 201 13, gettimeofday 96 78, times 100 43, getrusage 98 77, nanosleep 35 162, clock_gettime 228 265
clock_getres 229 266, clock_nanosleep 230 267, clock_gettime64 - 403, clock_getres_time64 - 406
clock_nanosleep_time64 - 407, getitimer 36 105, alarm 37 27, setitimer 38 104

exit 60 1, exit_group 231 252, arch_prctl 158 -, set_thread_area - 243, set_tid_address 218 258
set_robust_list 273 311, futex 202 240, sched_yield 24 158, sched_getaffinity 204 242, wait4 61 114, getpid 39 20
gettid 186 224, getppid 110 64, getuid 102 199, getgid 104 200, geteuid 107 201, getegid 108 202, uname 63 122
sysinfo 99 116, getrlimit 97 191, prlimit64 302 340, getrandom 318 355, futex_time64 - 422, waitid 247 284
getpgrp 111 65, getpgid 121 132, getsid 124 147, getgroups 115 205, setrlimit 160 75

clone 56 120, clone3 435 435, fork 57 2, vfork 58 190, execve 59 11, socket 41 359, socketpair 53 360, connect 42 362
bind 49 361, socketcall - 102, rseq 334 386, prctl 157 172, ptrace 101 26, close_range 436 436, sync 162 36`;

const byWordSize = new Map<number, Map<number, string>>();

export function callName(number: number, wordSize: number): string | undefined {
  let names = byWordSize.get(wordSize);
  if (!names) {
    const table = rows.split(/, |\n+/).map((row) => row.split(' '));
    names = new Map(table.map(([name, wide, narrow]) => [Number(wordSize === 8 ? wide : narrow), name]));
    byWordSize.set(wordSize, names);
  }
  return names.get(number);
}
