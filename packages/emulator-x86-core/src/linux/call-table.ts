/*
 * System calls by name, number on x86-64, number on x86-32, and arguments as a trace shows them: `d` for an `int`,
 * `l` for a `long`, `x` for hexadecimal and `s` for a string. Those with no handler are here so that a trace can name them.
 */
const rows = `
read 0 3 dxl, write 1 4 dxl, readv 19 145 dxd, writev 20 146 dxd, pread64 17 180 dxll, pwrite64 18 181 dxll
lseek 8 19 dld, _llseek - 140 dxxxd, close 3 6 d, dup 32 41 d, dup2 33 63 dd, dup3 292 330 ddx
fcntl 72 55 ddx, fcntl64 - 221 ddx, ioctl 16 54 dxx, flock 73 143 dd, fsync 74 118 d, fdatasync 75 148 d, poll 7 168 xld
ftruncate 77 93 dl, ftruncate64 - 194 dxx, truncate 76 92 sl, truncate64 - 193 sxx, getdents64 217 220 dxd
open 2 5 sxx, openat 257 295 dsxx, creat 85 8 sx, access 21 33 sd, faccessat 269 307 dsd, faccessat2 439 439 dsdx
stat 4 - sx, lstat 6 - sx, fstat 5 - dx, newfstatat 262 - dsxx, statx 332 383 dsxxx
stat64 - 195 sx, lstat64 - 196 sx, fstat64 - 197 dx, fstatat64 - 300 dsxx
mkdir 83 39 sx, mkdirat 258 296 dsx, rmdir 84 40 s, unlink 87 10 s, unlinkat 263 301 dsx
rename 82 38 ss, renameat 264 302 dsds, readlink 89 85 sxl, readlinkat 267 305 dsxl
getcwd 79 183 xl, chdir 80 12 s, fchdir 81 133 d, umask 95 60 x

brk 12 45 x, mmap 9 - xlxxdx, mmap2 - 192 xlxxdx, munmap 11 91 xl, mprotect 10 125 xlx, mremap 25 163 xllx
madvise 28 219 xld

rt_sigaction 13 174 dxx, rt_sigprocmask 14 175 dxx, rt_sigpending 127 176 x, sigaltstack 131 186 xx
sigprocmask - 126 dxx, rt_sigreturn 15 173, sigreturn - 119, kill 62 37 dd, tkill 200 238 dd, tgkill 234 270 ddd

time 201 13 x, gettimeofday 96 78 xx, times 100 43 x, getrusage 98 77 dx, nanosleep 35 162 xx
clock_gettime 228 265 dx, clock_getres 229 266 dx, clock_nanosleep 230 267 dxxx
clock_gettime64 - 403 dx, clock_getres_time64 - 406 dx, clock_nanosleep_time64 - 407 dxxx

exit 60 1 d, exit_group 231 252 d, arch_prctl 158 - xx, set_thread_area - 243 x, set_tid_address 218 258 x
set_robust_list 273 311 xl, futex 202 240 xdd, sched_yield 24 158, sched_getaffinity 204 242 dlx, wait4 61 114 dxxx
getpid 39 20, gettid 186 224, getppid 110 64, getuid 102 199, getgid 104 200, geteuid 107 201, getegid 108 202
uname 63 122 x, sysinfo 99 116 x, getrlimit 97 191 dx, prlimit64 302 340 ddxx, getrandom 318 355 xlx

clone 56 120 xx, clone3 435 435 xl, fork 57 2, vfork 58 190, execve 59 11 sxx, pipe 22 42 x, pipe2 293 331 xx
socket 41 359 ddd, socketpair 53 360 dddx, connect 42 362 dxd, bind 49 361 dxd, socketcall - 102 dx
link 86 9 ss, linkat 265 303 dsdsx, symlink 88 83 ss, symlinkat 266 304 sds, chmod 90 15 sx, fchmod 91 94 dx
fchown 93 207 ddd, utimensat 280 320 dsxx, alarm 37 27 d, setitimer 38 104 dxx, pause 34 29, select 23 142 dxxxx
rseq 334 386 xlxx, prctl 157 172 dx, ptrace 101 26 ddxx`;

export interface CallRow {
  readonly name: string;
  readonly shown: string;
}

const byWordSize = new Map<number, Map<number, CallRow>>();

export function findCall(number: number, wordSize: number): CallRow | undefined {
  let table = byWordSize.get(wordSize);
  if (!table) {
    table = new Map();
    for (const row of rows.split(/, |\n+/)) {
      const [name, wide, narrow, shown = ''] = row.split(' ');
      table.set(Number(wordSize === 8 ? wide : narrow), { name, shown });
    }
    byWordSize.set(wordSize, table);
  }
  return table.get(number);
}
