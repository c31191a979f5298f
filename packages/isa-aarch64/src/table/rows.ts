// The instruction table: ARMv8.0-A as a user-mode program sees it, with the LSE atomics and CRC32. Encodings follow
// chapters C4, C6 and C7 of the Arm Architecture Reference Manual.
//
// A row is a heading, which gives the operands, and indented pairs of a mnemonic and its encoding with all fields zero.
// Among the rows of one mnemonic, the encoder takes the first that fits.
//
//   (sf w x) Rd, Rn, Rm          There are two forms, one on W and one on X registers, and the bit `sf` tells which.
//     udiv 1ac00800              `sizes.ts` lists the other places for a size.
//
// A heading may start with `alias` (what a disassembler prefers to the instruction with the same bits) or with `also`
// (only read, never shown). A mnemonic's `{2}` is written where the form takes the upper half of a vector.
//
// A register is a view and a field. The fields d and t are at bit 0, n at 5, a and t2 at 10, m and s at 16.
//   W X B H S D Q   that view       R   W or X, by the size      F   the scalar of the size     L   twice as long
//   .T   the form's lanes           .Tw   128 bits of lanes twice as wide       .Tp   half as many, twice as wide
// Braces mark an operand that may be left out, or a list. `fields/` defines the other operands.

import { CONDITIONS } from '../instructions/instruction.ts';
import { each, hex } from './repeat.ts';

const integerRows = (): string => `
(sf w x) Rd, Rn, Rm, {shift}
  add 0b000000  adds 2b000000  sub 4b000000  subs 6b000000
alias (sf w x) Rn, Rm, {shift}
  cmn 2b00001f  cmp 6b00001f
alias (sf w x) Rd, Rm, {shift}
  neg 4b0003e0  negs 6b0003e0
(sf w x) Rd|sp, Rn|sp, Wm, {extend}
  add 0b200000  sub 4b200000
(sf w x) Rd, Rn|sp, Wm, {extend}
  adds 2b200000  subs 6b200000
alias (sf w x) Rn|sp, Wm, {extend}
  cmn 2b20001f  cmp 6b20001f
(sf x) Rd|sp, Rn|sp, Xm, {extend}
  add 0b200000  sub 4b200000
(sf x) Rd, Rn|sp, Xm, {extend}
  adds 2b200000  subs 6b200000
alias (sf x) Rn|sp, Xm, {extend}
  cmn 2b20001f  cmp 6b20001f
(sf w x) Rd|sp, Rn|sp, #imm12, {lsl12}
  add 11000000  sub 51000000
(sf w x) Rd, Rn|sp, #imm12, {lsl12}
  adds 31000000  subs 71000000
alias (sf w x) Rn|sp, #imm12, {lsl12}
  cmn 3100001f  cmp 7100001f
also (sf w x) Rd|sp, Rn|sp, #-imm12, {lsl12}
  sub 11000000  add 51000000
also (sf w x) Rd, Rn|sp, #-imm12, {lsl12}
  subs 31000000  adds 71000000
also (sf w x) Rn|sp, #-imm12, {lsl12}
  cmp 3100001f  cmn 7100001f
(sf w x) Rd, Rn, Rm
  adc 1a000000  adcs 3a000000  sbc 5a000000  sbcs 7a000000  udiv 1ac00800  sdiv 1ac00c00
  lslv 1ac02000  lsrv 1ac02400  asrv 1ac02800  rorv 1ac02c00
alias (sf w x) Rd, Rn, Rm
  lsl 1ac02000  lsr 1ac02400  asr 1ac02800  ror 1ac02c00  mul 1b007c00  mneg 1b00fc00
alias (sf w x) Rd, Rm
  ngc 5a0003e0  ngcs 7a0003e0  mov 2a0003e0
alias (sf w x) Rd|sp, Rn|sp
  mov 11000000

(sf w x) Rd, Rn, Rm, {shift|ror}
  and 0a000000  bic 0a200000  orr 2a000000  orn 2a200000  eor 4a000000  eon 4a200000  ands 6a000000  bics 6a200000
alias (sf w x) Rd, Rm, {shift|ror}
  mvn 2a2003e0
alias (sf w x) Rn, Rm, {shift|ror}
  tst 6a00001f
(sf w x) Rd|sp, Rn, #mask
  and 12000000  orr 32000000  eor 52000000
(sf w x) Rd, Rn, #mask
  ands 72000000
also (sf w x) Rd|sp, Rn, #~mask
  bic 12000000
alias (sf w x) Rn, #mask
  tst 7200001f

(sf w x) Rd, #imm16, {lsl16}
  movn 12800000  movz 52800000  movk 72800000
alias (sf w x) Rd, #wide
  mov 52800000
alias (sf w x) Rd, #~wide
  mov 12800000
alias (sf w x) Rd|sp, #mask
  mov 320003e0
Xd, label21
  adr 10000000
Xd, page21
  adrp 90000000

(sfN w x) Rd, Rn, #immr, #imms
  sbfm 13000000  bfm 33000000  ubfm 53000000
alias (sfN w x) Rd, Rn, #shr
  asr 13000000  lsr 53000000
alias (sfN w x) Rd, Rn, #shl
  lsl 53000000
alias (sfN w x) Rd, Wn
  sxtb 13001c00  sxth 13003c00
alias Xd, Wn
  sxtw 93407c00
alias Wd, Wn
  uxtb 53001c00  uxth 53003c00
also Xd, Wn
  uxtb 53001c00  uxth 53003c00
also Xd, Wm
  uxtw 2a0003e0
also Wd, Wm
  uxtw 2a0003e0
alias (sfN w x) Rd, Rn, #immr, #extracted
  sbfx 13000000  bfxil 33000000  ubfx 53000000
alias (sfN w x) Rd, Rn, #-immr, #inserted
  sbfiz 13000000  bfi 33000000  ubfiz 53000000
(sfN w x) Rd, Rn, Rm, #imms
  extr 13800000
alias (sfN w x) Rd, Rnm, #imms
  ror 13800000

(sf w x) Rd, Rn, Rm, cond
  csel 1a800000  csinc 1a800400  csinv 5a800000  csneg 5a800400
alias (sf w x) Rd, !cond
  cset 1a9f07e0  csetm 5a9f03e0
alias (sf w x) Rd, Rnm, !cond
  cinc 1a800400  cinv 5a800000  cneg 5a800400
(sf w x) Rn, Rm, #u4@0, cond
  ccmn 3a400000  ccmp 7a400000
(sf w x) Rn, #u5@16, #u4@0, cond
  ccmn 3a400800  ccmp 7a400800

(sf w x) Rd, Rn
  rbit 5ac00000  rev16 5ac00400  clz 5ac01000  cls 5ac01400
Wd, Wn
  rev 5ac00800
Xd, Xn
  rev32 dac00800  rev dac00c00
(sf w x) Rd, Rn, Rm, Ra
  madd 1b000000  msub 1b008000
Xd, Wn, Wm, Xa
  smaddl 9b200000  smsubl 9b208000  umaddl 9ba00000  umsubl 9ba08000
alias Xd, Wn, Wm
  smull 9b207c00  smnegl 9b20fc00  umull 9ba07c00  umnegl 9ba0fc00
Xd, Xn, Xm
  smulh 9b407c00  umulh 9bc07c00
Wd, Wn, Wm
  crc32b 1ac04000  crc32h 1ac04400  crc32w 1ac04800  crc32cb 1ac05000  crc32ch 1ac05400  crc32cw 1ac05800
Wd, Wn, Xm
  crc32x 9ac04c00  crc32cx 9ac05c00`;

const controlRows = (): string => `
label26
  b 14000000
call26
  bl 94000000
label19
  ${CONDITIONS.map((name, code) => `b.${name} ${hex(0x54000000 + code)}`).join('  ')}
also label19
  ${CONDITIONS.map((name, code) => `b${name} ${hex(0x54000000 + code)}`).join('  ')}
  b.hs 54000002  b.lo 54000003  bhs 54000002  blo 54000003
(sf w x) Rt, label19
  cbz 34000000  cbnz 35000000
Wt, #u5@19, label14
  tbz 36000000  tbnz 37000000
Xt, #bit, label14
  tbz 36000000  tbnz 37000000
Xn
  br d61f0000  blr d63f0000  ret d65f0000
#u16@5
  svc d4000001  brk d4200000  hlt d4400000
#u16@0
  udf 00000000
#u7@5
  hint d503201f
alias
  ret d65f03c0  nop d503201f  yield d503203f  wfe d503205f  wfi d503207f  sev d503209f  sevl d50320bf
  xpaclri d50320ff  csdb d503229f  paciasp d503233f  pacibsp d503237f  autiasp d50323bf  autibsp d50323ff
  bti d503241f  clrex d5033f5f  isb d5033fdf
alias target
  bti d503241f
#u4@8
  clrex d503305f  isb d50330df
barrier
  dsb d503309f  dmb d50330bf
also sy
  isb d50330df
Xt, system
  mrs d5300000
system, Xt
  msr d5100000
dcache, Xt
  dc d50b7020
icache, Xt
  ic d50b7020`;

/** Loads and stores of one register: the name less its `r`, its suffix, the register, its size and the encoding. */
const SINGLE_ACCESSES = `
  ld - Xt 8 f8400000;  ld - Wt 4 b8400000;  ld h Wt 2 78400000;  ld b Wt 1 38400000
  st - Xt 8 f8000000;  st - Wt 4 b8000000;  st h Wt 2 78000000;  st b Wt 1 38000000
  ld sw Xt 4 b8800000; ld sh Xt 2 78800000; ld sh Wt 2 78c00000; ld sb Xt 1 38800000; ld sb Wt 1 38c00000
  ld - Dt 8 fc400000;  ld - St 4 bc400000;  ld - Qt 16 3cc00000; ld - Ht 2 7c400000;  ld - Bt 1 3c400000
  st - Dt 8 fc000000;  st - St 4 bc000000;  st - Qt 16 3c800000; st - Ht 2 7c000000;  st - Bt 1 3c000000`;

const PAIR_ACCESSES = `
  ldp X 8 a8400000; ldp W 4 28400000; ldp D 8 6c400000; ldp S 4 2c400000; ldp Q 16 ac400000; ldpsw X 4 68400000
  stp X 8 a8000000; stp W 4 28000000; stp D 8 6c000000; stp S 4 2c000000; stp Q 16 ac000000`;

const memoryRows = (): string => `
${each(SINGLE_ACCESSES, (verb, bits, [ending, t, size]) => {
  const suffix = ending.replace('-', '');
  return `
${t}, [Xn+u12*${size}]
  ${verb}r${suffix} ${bits(0x1000000)}
${t}, [Xn+Rm*${size}]
  ${verb}r${suffix} ${bits(0x200800)}
${t}, [Xn]+s9
  ${verb}r${suffix} ${bits(0x400)}
${t}, [Xn+s9]!
  ${verb}r${suffix} ${bits(0xc00)}
${t}, [Xn+s9]
  ${verb}ur${suffix} ${bits(0)}  ${/[WX]/.test(t) ? `${verb}tr${suffix} ${bits(0x800)}` : ''}
also ${t}, [Xn+s9]
  ${verb}r${suffix} ${bits(0)}`;
})}
${each(
  'ldr Wt 18000000; ldr Xt 58000000; ldr St 1c000000; ldr Dt 5c000000; ldr Qt 9c000000; ldrsw Xt 98000000',
  (name, bits, [t]) => `
${t}, literal19
  ${name} ${bits(0)}`,
)}
${each(
  PAIR_ACCESSES,
  (name, bits, [view, size]) => `
${view}t, ${view}t2, [Xn+s7*${size}]
  ${name} ${bits(0x1000000)}  ${name === 'ldpsw' ? '' : `${name.replace('p', 'np')} ${bits(0)}`}
${view}t, ${view}t2, [Xn]+s7*${size}
  ${name} ${bits(0x800000)}
${view}t, ${view}t2, [Xn+s7*${size}]!
  ${name} ${bits(0x1800000)}`,
)}
prefetch, [Xn+u12*8]
  prfm f9800000
prefetch, [Xn+Rm*8]
  prfm f8a00800
prefetch, literal19
  prfm d8000000
prefetch, [Xn+s9]
  prfum f8800000
also prefetch, [Xn+s9]
  prfm f8800000`;

const ATOMIC_OPERATIONS = ['add', 'clr', 'eor', 'set', 'smax', 'smin', 'umax', 'umin'];

const atomicRows = (): string => `
${each('- X c0000000; - W 80000000; h W 40000000; b W 0', (ending, bits, [view]) => {
  const z = ending.replace('-', '');
  /** An operation with no ordering, with acquire, with release and with both. */
  const ordered = (name: string, encoding: number, acquire = 0x800000, release = 0x400000): string =>
    [0, acquire, release, acquire + release]
      .map((more, index) => `${name}${['', 'a', 'l', 'al'][index]}${z} ${bits(encoding + more)}`)
      .join('  ');
  return `
${view}t, [Xn]
  ldxr${z} ${bits(0x085f7c00)}  ldaxr${z} ${bits(0x085ffc00)}  ldar${z} ${bits(0x08dffc00)}  stlr${z} ${bits(0x089ffc00)}
Ws, ${view}t, [Xn]
  stxr${z} ${bits(0x08007c00)}  stlxr${z} ${bits(0x0800fc00)}
${view}s, ${view}t, [Xn]
  ${ordered('cas', 0x08a07c00, 0x400000, 0x8000)}  ${ordered('swp', 0x38208000)}
  ${ATOMIC_OPERATIONS.map((name, code) => ordered(`ld${name}`, 0x38200000 + (code << 12))).join('  ')}
alias ${view}s, [Xn]
  ${ATOMIC_OPERATIONS.map((name, code) => `st${name}${z} ${bits(0x3820001f + (code << 12))}`).join('  ')}
  ${ATOMIC_OPERATIONS.map((name, code) => `st${name}l${z} ${bits(0x3860001f + (code << 12))}`).join('  ')}`;
})}
(x30 w x) Rt, Rt2, [Xn]
  ldxp 887f0000  ldaxp 887f8000
(x30 w x) Ws, Rt, Rt2, [Xn]
  stxp 88200000  stlxp 88208000
(x30 w x) Rs, next, Rt, next, [Xn]
  casp 08207c00  caspa 08607c00  caspl 0820fc00  caspal 0860fc00`;

const floatRows = (): string => `
(sz s d) Fd, Fn, Fm
  fmul 1e200800  fdiv 1e201800  fadd 1e202800  fsub 1e203800  fmax 1e204800  fmin 1e205800  fmaxnm 1e206800
  fminnm 1e207800  fnmul 1e208800
(sz s d) Fd, Fn, Fm, Fa
  fmadd 1f000000  fmsub 1f008000  fnmadd 1f200000  fnmsub 1f208000
(sz s d) Fd, Fn
  fmov 1e204000  fabs 1e20c000  fneg 1e214000  fsqrt 1e21c000  frintn 1e244000  frintp 1e24c000  frintm 1e254000
  frintz 1e25c000  frinta 1e264000  frintx 1e274000  frinti 1e27c000
(sz s d) Fd, #float8@13
  fmov 1e201000
(sz s d) Fn, Fm
  fcmp 1e202000  fcmpe 1e202010
(sz s d) Fn, #0.0
  fcmp 1e202008  fcmpe 1e202018
(sz s d) Fn, Fm, #u4@0, cond
  fccmp 1e200400  fccmpe 1e200410
(sz s d) Fd, Fn, Fm, cond
  fcsel 1e200c00
${each(
  'Dd Sn 1e22c000; Hd Sn 1e23c000; Sd Dn 1e624000; Hd Dn 1e63c000; Sd Hn 1ee24000; Dd Hn 1ee2c000',
  (d, bits, [n]) => `${d}, ${n}\n  fcvt ${bits(0)}`,
)}
${each(
  'Wd Sn 1e260000; Sd Wn 1e270000; Xd Dn 9e660000; Dd Xn 9e670000; Xd Vn.d[1] 9eae0000; Vd.d[1] Xn 9eaf0000',
  (d, bits, [n]) => `${d}, ${n}\n  fmov ${bits(0)}`,
)}
(sf w x) (sz s d) Rd, Fn
  fcvtns 1e200000  fcvtnu 1e210000  fcvtas 1e240000  fcvtau 1e250000  fcvtps 1e280000  fcvtpu 1e290000
  fcvtms 1e300000  fcvtmu 1e310000  fcvtzs 1e380000  fcvtzu 1e390000
(sf w x) (sz s d) Fd, Rn
  scvtf 1e220000  ucvtf 1e230000
(sf w x) (sz s d) Rd, Fn, #fbits
  fcvtzs 1e180000  fcvtzu 1e190000
(sf w x) (sz s d) Fd, Rn, #fbits
  scvtf 1e020000  ucvtf 1e030000`;

/** The rows that are not Advanced SIMD. */
export const scalarRows = (): string =>
  [integerRows(), controlRows(), memoryRows(), atomicRows(), floatRows()].join('\n');
