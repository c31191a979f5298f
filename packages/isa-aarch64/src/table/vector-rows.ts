// The Advanced SIMD part of the instruction table. `rows.ts` explains the notation.

import { each } from './repeat.ts';

const ALL = '8b 16b 4h 8h 2s 4s 2d';
const NARROW = '8b 16b 4h 8h 2s 4s';
const MIDDLE = '4h 8h 2s 4s';
const FLOATS = '2s 4s 2d';

/** Rows that have scalar forms too, whose encodings differ only in bits 28 and 30. */
function withScalars(vectorHeading: string, scalarHeading: string, pairs: string): string {
  const scalars = pairs
    .replaceAll('{2}', '')
    .replace(/\b[02](?=[ef][\da-f]{6}\b)/g, (digit) => (digit === '0' ? '5' : '7'));
  return `${vectorHeading}\n  ${pairs}\n${scalarHeading}\n  ${scalars}`;
}

const sameLanes = (): string => `
${withScalars(
  `(size ${ALL}) Vd.T, Vn.T, Vm.T`,
  '(size d) Fd, Fn, Fm',
  `add 0e208400  sub 2e208400  cmgt 0e203400  cmhi 2e203400  cmge 0e203c00  cmhs 2e203c00  cmtst 0e208c00
  cmeq 2e208c00  sshl 0e204400  ushl 2e204400  srshl 0e205400  urshl 2e205400`,
)}
${withScalars(
  `(size ${ALL}) Vd.T, Vn.T, Vm.T`,
  '(size b h s d) Fd, Fn, Fm',
  `sqadd 0e200c00  uqadd 2e200c00  sqsub 0e202c00  uqsub 2e202c00  sqshl 0e204c00  uqshl 2e204c00  sqrshl 0e205c00
  uqrshl 2e205c00`,
)}
${withScalars(`(size ${MIDDLE}) Vd.T, Vn.T, Vm.T`, '(size h s) Fd, Fn, Fm', 'sqdmulh 0e20b400  sqrdmulh 2e20b400')}
(size ${ALL}) Vd.T, Vn.T, Vm.T
  addp 0e20bc00  uzp1 0e001800  trn1 0e002800  zip1 0e003800  uzp2 0e005800  trn2 0e006800  zip2 0e007800
(size ${NARROW}) Vd.T, Vn.T, Vm.T
  shadd 0e200400  uhadd 2e200400  srhadd 0e201400  urhadd 2e201400  shsub 0e202400  uhsub 2e202400  smax 0e206400
  umax 2e206400  smin 0e206c00  umin 2e206c00  sabd 0e207400  uabd 2e207400  saba 0e207c00  uaba 2e207c00
  mla 0e209400  mls 2e209400  mul 0e209c00  smaxp 0e20a400  umaxp 2e20a400  sminp 0e20ac00  uminp 2e20ac00
(size 8b 16b) Vd.T, Vn.T, Vm.T
  and 0e201c00  bic 0e601c00  orr 0ea01c00  orn 0ee01c00  eor 2e201c00  bsl 2e601c00  bit 2ea01c00  bif 2ee01c00
  pmul 2e209c00
alias (size 8b 16b) Vd.T, Vnm.T
  mov 0ea01c00

${withScalars(`(size ${ALL}) Vd.T, Vn.T`, '(size d) Fd, Fn', 'abs 0e20b800  neg 2e20b800')}
${withScalars(
  `(size ${ALL}) Vd.T, Vn.T`,
  '(size b h s d) Fd, Fn',
  'suqadd 0e203800  usqadd 2e203800  sqabs 0e207800  sqneg 2e207800',
)}
${withScalars(
  `(size ${ALL}) Vd.T, Vn.T, #0`,
  '(size d) Fd, Fn, #0',
  'cmgt 0e208800  cmge 2e208800  cmeq 0e209800  cmle 2e209800  cmlt 0e20a800',
)}
(size ${NARROW}) Vd.T, Vn.T
  rev64 0e200800  cls 0e204800  clz 2e204800
(size 8b 16b 4h 8h) Vd.T, Vn.T
  rev32 2e200800
(size 8b 16b) Vd.T, Vn.T
  rev16 0e201800  cnt 0e205800  not 2e205800  rbit 2e605800
alias (size 8b 16b) Vd.T, Vn.T
  mvn 2e205800
(size 2s 4s) Vd.T, Vn.T
  urecpe 0e21c800  ursqrte 2e21c800
(size 8b 16b 4h 8h 4s) Fd, Vn.T
  smaxv 0e30a800  umaxv 2e30a800  sminv 0e31a800  uminv 2e31a800  addv 0e31b800
Dd, Vn.2d
  addp 5ef1b800
${withScalars(`(size ${MIDDLE}) Vd.T, Vn.T, Vm[HLM]`, '(size h s) Fd, Fn, Vm[HLM]', 'sqdmulh 0f00c000  sqrdmulh 0f00d000')}
(size ${MIDDLE}) Vd.T, Vn.T, Vm[HLM]
  mul 0f008000  mla 2f000000  mls 2f004000`;

const differentLanes = (): string => `
(size ${NARROW}) Vd.Tw, Vn.T, Vm.T
  saddl{2} 0e200000  uaddl{2} 2e200000  ssubl{2} 0e202000  usubl{2} 2e202000  sabal{2} 0e205000  uabal{2} 2e205000
  sabdl{2} 0e207000  uabdl{2} 2e207000  smlal{2} 0e208000  umlal{2} 2e208000  smlsl{2} 0e20a000  umlsl{2} 2e20a000
  smull{2} 0e20c000  umull{2} 2e20c000
(size 8b 16b) Vd.Tw, Vn.T, Vm.T
  pmull{2} 0e20e000
${withScalars(
  `(size ${MIDDLE}) Vd.Tw, Vn.T, Vm.T`,
  '(size h s) Ld, Fn, Fm',
  'sqdmlal{2} 0e209000  sqdmlsl{2} 0e20b000  sqdmull{2} 0e20d000',
)}
(size ${MIDDLE}) Vd.Tw, Vn.T, Vm[HLM]
  smlal{2} 0f002000  umlal{2} 2f002000  smlsl{2} 0f006000  umlsl{2} 2f006000  smull{2} 0f00a000  umull{2} 2f00a000
${withScalars(
  `(size ${MIDDLE}) Vd.Tw, Vn.T, Vm[HLM]`,
  '(size h s) Ld, Fn, Vm[HLM]',
  'sqdmlal{2} 0f003000  sqdmlsl{2} 0f007000  sqdmull{2} 0f00b000',
)}
(size ${NARROW}) Vd.Tw, Vn.Tw, Vm.T
  saddw{2} 0e201000  uaddw{2} 2e201000  ssubw{2} 0e203000  usubw{2} 2e203000
(size ${NARROW}) Vd.T, Vn.Tw, Vm.Tw
  addhn{2} 0e204000  raddhn{2} 2e204000  subhn{2} 0e206000  rsubhn{2} 2e206000
(size ${NARROW}) Vd.T, Vn.Tw
  xtn{2} 0e212800
${withScalars(
  `(size ${NARROW}) Vd.T, Vn.Tw`,
  '(size b h s) Fd, Ln',
  'sqxtun{2} 2e212800  sqxtn{2} 0e214800  uqxtn{2} 2e214800',
)}
(size ${NARROW}) Vd.Tw, Vn.T, #lane
  shll{2} 2e213800
(size ${NARROW}) Vd.Tp, Vn.T
  saddlp 0e202800  uaddlp 2e202800  sadalp 0e206800  uadalp 2e206800
(size 8b 16b 4h 8h 4s) Ld, Vn.T
  saddlv 0e303800  uaddlv 2e303800`;

const shifts = (): string => `
${withScalars(
  `(immh ${ALL}) Vd.T, Vn.T, #right`,
  '(immh d) Fd, Fn, #right',
  `sshr 0f000400  ushr 2f000400  ssra 0f001400  usra 2f001400  srshr 0f002400  urshr 2f002400  srsra 0f003400
  ursra 2f003400  sri 2f004400`,
)}
${withScalars(`(immh ${ALL}) Vd.T, Vn.T, #left`, '(immh d) Fd, Fn, #left', 'shl 0f005400  sli 2f005400')}
${withScalars(
  `(immh ${ALL}) Vd.T, Vn.T, #left`,
  '(immh b h s d) Fd, Fn, #left',
  'sqshlu 2f006400  sqshl 0f007400  uqshl 2f007400',
)}
(immh ${NARROW}) Vd.T, Vn.Tw, #right
  shrn{2} 0f008400  rshrn{2} 0f008c00
${withScalars(
  `(immh ${NARROW}) Vd.T, Vn.Tw, #right`,
  '(immh b h s) Fd, Ln, #right',
  `sqshrun{2} 2f008400  sqrshrun{2} 2f008c00  sqshrn{2} 0f009400  uqshrn{2} 2f009400  sqrshrn{2} 0f009c00
  uqrshrn{2} 2f009c00`,
)}
(immh ${NARROW}) Vd.Tw, Vn.T, #left
  sshll{2} 0f00a400  ushll{2} 2f00a400
alias (immh ${NARROW}) Vd.Tw, Vn.T
  sxtl{2} 0f00a400  uxtl{2} 2f00a400`;

const floats = (): string => `
(sz ${FLOATS}) Vd.T, Vn.T, Vm.T
  fadd 0e20d400  fsub 0ea0d400  fmul 2e20dc00  fdiv 2e20fc00  fmla 0e20cc00  fmls 0ea0cc00  fmax 0e20f400
  fmin 0ea0f400  fmaxnm 0e20c400  fminnm 0ea0c400  faddp 2e20d400  fmaxp 2e20f400  fminp 2ea0f400  fmaxnmp 2e20c400
  fminnmp 2ea0c400
${withScalars(
  `(sz ${FLOATS}) Vd.T, Vn.T, Vm.T`,
  '(sz s d) Fd, Fn, Fm',
  `fmulx 0e20dc00  fabd 2ea0d400  frecps 0e20fc00  frsqrts 0ea0fc00  fcmeq 0e20e400  fcmge 2e20e400  fcmgt 2ea0e400
  facge 2e20ec00  facgt 2ea0ec00`,
)}
${withScalars(
  `(sz ${FLOATS}) Vd.T, Vn.T, Vm[HLM]`,
  '(sz s d) Fd, Fn, Vm[HLM]',
  'fmla 0f801000  fmls 0f805000  fmul 0f809000  fmulx 2f809000',
)}
(sz ${FLOATS}) Vd.T, Vn.T
  fabs 0ea0f800  fneg 2ea0f800  fsqrt 2ea1f800  frintn 0e218800  frintm 0e219800  frintp 0ea18800  frintz 0ea19800
  frinta 2e218800  frintx 2e219800  frinti 2ea19800
${withScalars(
  `(sz ${FLOATS}) Vd.T, Vn.T`,
  '(sz s d) Fd, Fn',
  `fcvtns 0e21a800  fcvtnu 2e21a800  fcvtms 0e21b800  fcvtmu 2e21b800  fcvtas 0e21c800  fcvtau 2e21c800
  fcvtps 0ea1a800  fcvtpu 2ea1a800  fcvtzs 0ea1b800  fcvtzu 2ea1b800  scvtf 0e21d800  ucvtf 2e21d800  frecpe 0ea1d800
  frsqrte 2ea1d800`,
)}
(sz s d) Fd, Fn
  frecpx 5ea1f800
${withScalars(
  `(immh ${FLOATS}) Vd.T, Vn.T, #right`,
  '(immh s d) Fd, Fn, #right',
  'scvtf 0f00e400  ucvtf 2f00e400  fcvtzs 0f00fc00  fcvtzu 2f00fc00',
)}
${withScalars(
  `(sz ${FLOATS}) Vd.T, Vn.T, #0.0`,
  '(sz s d) Fd, Fn, #0.0',
  'fcmgt 0ea0c800  fcmge 2ea0c800  fcmeq 0ea0d800  fcmle 2ea0d800  fcmlt 0ea0e800',
)}
(wide ${MIDDLE}) Vd.T, Vn.Tw
  fcvtn{2} 0e216800
(wide ${MIDDLE}) Vd.Tw, Vn.T
  fcvtl{2} 0e217800
${withScalars('(wide 2s 4s) Vd.T, Vn.Tw', '(wide s) Fd, Ln', 'fcvtxn{2} 2e216800')}
Sd, Vn.4s
  fmaxnmv 6e30c800  fminnmv 6eb0c800  fmaxv 6e30f800  fminv 6eb0f800
(sz 2s 2d) Fd, Vn.T
  faddp 7e30d800  fmaxnmp 7e30c800  fminnmp 7eb0c800  fmaxp 7e30f800  fminp 7eb0f800`;

const moves = (): string => `
(imm5 ${ALL}) Vd.T, Vn[imm5]
  dup 0e000400
(imm5 ${NARROW}) Vd.T, Wn
  dup 0e000c00
(imm5 2d) Vd.T, Xn
  dup 0e000c00
(imm5 b h s d) Fd, Vn[imm5]
  dup 5e000400
alias (imm5 b h s d) Fd, Vn[imm5]
  mov 5e000400
(imm5 b h s d) Vd[imm5], Vn[imm4]
  ins 6e000400
alias (imm5 b h s d) Vd[imm5], Vn[imm4]
  mov 6e000400
(imm5 b h s) Vd[imm5], Wn
  ins 4e001c00
alias (imm5 b h s) Vd[imm5], Wn
  mov 4e001c00
(imm5 d) Vd[imm5], Xn
  ins 4e001c00
alias (imm5 d) Vd[imm5], Xn
  mov 4e001c00
(imm5 b h s) Wd, Vn[imm5]
  umov 0e003c00
alias (imm5 s) Wd, Vn[imm5]
  mov 0e003c00
(imm5 d) Xd, Vn[imm5]
  umov 4e003c00
alias (imm5 d) Xd, Vn[imm5]
  mov 4e003c00
(imm5 b h) Wd, Vn[imm5]
  smov 0e002c00
(imm5 b h s) Xd, Vn[imm5]
  smov 4e002c00
(Q 8b) Vd.T, Vn.T, Vm.T, #u3@11
  ext 2e000000
(Q 16b) Vd.T, Vn.T, Vm.T, #u4@11
  ext 2e000000
${each(
  '1 0e000000; 2 0e002000; 3 0e004000; 4 0e006000',
  (count, bits) => `
(Q 8b 16b) Vd.T, {Vn.16b*${count}}, Vm.T
  tbl ${bits(0)}  tbx ${bits(0x1000)}`,
)}

(Q 8b 16b) Vd.T, #imm8, {lsl8}
  movi 0f00e400
(Q 4h 8h) Vd.T, #imm8, {lsl8}
  movi 0f008400  mvni 2f008400  orr 0f009400  bic 2f009400
(Q 2s 4s) Vd.T, #imm8, {lsl8}
  movi 0f000400  mvni 2f000400  orr 0f001400  bic 2f001400
(Q 2s 4s) Vd.T, #imm8, msl
  movi 0f00c400  mvni 2f00c400
Dd, #bytes
  movi 2f00e400
Vd.2d, #bytes
  movi 6f00e400
(Q 2s 4s) Vd.T, #float8
  fmov 0f00f400
Vd.2d, #float8
  fmov 6f00f400`;

/** A load or store at a bare address, and its two post-indexed forms: by the bytes moved, and by a register. */
function addressed(operands: string, moved: string, pairs: (more: number) => string): string {
  return `
${operands}, [Xn]
  ${pairs(0)}
${operands}, [Xn]+${moved}
  ${pairs(0x9f0000)}
${operands}, [Xn]+Xm
  ${pairs(0x800000)}`;
}

const structures = (): string => `
${each('1 0c007000; 2 0c00a000; 3 0c006000; 4 0c002000', (count, bits) =>
  addressed(`(size10 ${ALL} 1d) {Vt.T*${count}}`, 'list', (more) => `st1 ${bits(more)}  ld1 ${bits(more + 0x400000)}`),
)}
${each('2 0c008000; 3 0c004000; 4 0c000000', (n, bits) =>
  addressed(`(size10 ${ALL}) {Vt.T*${n}}`, 'list', (more) => `st${n} ${bits(more)}  ld${n} ${bits(more + 0x400000)}`),
)}
${each(
  '1 0d000000; 2 0d200000; 3 0d002000; 4 0d202000',
  (n, bits) =>
    addressed(
      `(lane b h s d) {Vt*${n}}[i]`,
      'lanes',
      (more) => `st${n} ${bits(more)}  ld${n} ${bits(more + 0x400000)}`,
    ) + addressed(`(size10 ${ALL} 1d) {Vt.T*${n}}`, 'lanes', (more) => `ld${n}r ${bits(more + 0x40c000)}`),
)}`;

export const vectorRows = (): string =>
  [sameLanes(), differentLanes(), shifts(), floats(), moves(), structures()].join('\n');
