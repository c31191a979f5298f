// SSE to SSE4.2, AES and PCLMUL, in the notation of rows.ts. Each row also stands for the AVX instruction of the same
// name with a `v` before it (avx-rows.ts), and says for that purpose:
//   +     after a destination that is also a source. The AVX form has an operand for each role.
//   ymm   The AVX instruction has a second form, with every vector twice as wide.
//   sse   The row has no AVX form.

import { opcodes } from './families.ts';

/** A move in each direction. */
function move(name: string, operand: string, load: string, store: string, notes: string = ''): string {
  const choice = operand.startsWith('xm') ? 'reversible' : '';
  return `${name} x,${operand} | ${load} | ${notes} ${choice}\n${name} ${operand},x | ${store} | ${notes}`;
}

const moveRows = (): string => `
${move('movups', 'xm128', '0F 10', '0F 11', 'ymm')}
${move('movupd', 'xm128', '66 0F 10', '66 0F 11', 'ymm')}
${move('movaps', 'xm128', '0F 28', '0F 29', 'ymm')}
${move('movapd', 'xm128', '66 0F 28', '66 0F 29', 'ymm')}
${move('movdqa', 'xm128', '66 0F 6F', '66 0F 7F', 'ymm')}
${move('movdqu', 'xm128', 'F3 0F 6F', 'F3 0F 7F', 'ymm')}
${move('movss', 'm32', 'F3 0F 10', 'F3 0F 11')}
${move('movsd', 'm64', 'F2 0F 10', 'F2 0F 11')}
${opcodes(
  'movss:F3 movsd:F2',
  (name, prefix) => `
${name} x+,xr     | ${prefix} 0F 10 | reversible
${name} xr+,x     | ${prefix} 0F 11`,
)}
${opcodes(
  'movl:12 movh:16',
  (name, opcode) => `
${name}ps x+,m64  | 0F ${opcode}
${name}pd x+,m64  | 66 0F ${opcode}`,
)}
${opcodes(
  'movl:13 movh:17',
  (name, opcode) => `
${name}ps m64,x   | 0F ${opcode}
${name}pd m64,x   | 66 0F ${opcode}`,
)}
${move('movd', 'rm32', 'o32 66 0F 6E', 'o32 66 0F 7E')}
${move('movd', 'rr64', 'o64 66 0F 6E', 'o64 66 0F 7E', 'alias')}
${move('movq', 'xm64', 'F3 0F 7E', '66 0F D6')}
${move('movq', 'rm64', 'o64 66 0F 6E', 'o64 66 0F 7E')}
movhlps x+,xr     | 0F 12
movlhps x+,xr     | 0F 16
movsldup x,xm128  | F3 0F 12 | ymm
movshdup x,xm128  | F3 0F 16 | ymm
movddup x,xm64    | F2 0F 12
movmskps ry,xr    | 0F 50 | norex ymm
movmskpd ry,xr    | 66 0F 50 | norex ymm
pmovmskb ry,xr    | 66 0F D7 | norex ymm
movntps m128,x    | 0F 2B | ymm
movntpd m128,x    | 66 0F 2B | ymm
movntdq m128,x    | 66 0F E7 | ymm
movntdqa x,m128   | 66 0F 38 2A | ymm
lddqu x,m128      | F2 0F F0 | ymm
movnti my,ry      | 0F C3 | exact sse
maskmovdqu x,xr   | 66 0F F7
ldmxcsr m32       | 0F AE /2 | exact
stmxcsr m32       | 0F AE /3 | exact

pinsrb x+,rry,u8  | 66 0F 3A 20 | norex
pinsrb x+,m8,u8   | 66 0F 3A 20
pinsrw x+,rry,u8  | 66 0F C4 | norex
pinsrw x+,m16,u8  | 66 0F C4
pinsrd x+,rm32,u8 | o32 66 0F 3A 22
pinsrq x+,rm64,u8 | o64 66 0F 3A 22
insertps x+,xm32,u8 | 66 0F 3A 21
pextrb rry,x,u8   | 66 0F 3A 14 | norex
pextrb m8,x,u8    | 66 0F 3A 14
pextrw ry,xr,u8   | 66 0F C5 | norex
pextrw rry,x,u8   | 66 0F 3A 15 | norex
pextrw m16,x,u8   | 66 0F 3A 15
pextrd rm32,x,u8  | o32 66 0F 3A 16
pextrq rm64,x,u8  | o64 66 0F 3A 16
extractps rry,x,u8 | 66 0F 3A 17 | norex
extractps m32,x,u8 | 66 0F 3A 17
pshufd x,xm128,u8  | 66 0F 70 | ymm
pshufhw x,xm128,u8 | F3 0F 70 | ymm
pshuflw x,xm128,u8 | F2 0F 70 | ymm
shufps x+,xm128,u8 | 0F C6 | ymm
shufpd x+,xm128,u8 | 66 0F C6 | ymm
${opcodes('blendps:0C blendpd:0D pblendw:0E palignr:0F', (name, opcode) => `${name} x+,xm128,u8 | 66 0F 3A ${opcode} | ymm`)}
${opcodes('pblendvb:10 blendvps:14 blendvpd:15', (name, opcode) => `${name} x,xm128 | 66 0F 38 ${opcode} | sse`)}`;

const floatRows = (): string => `
${opcodes(
  'add:58 mul:59 sub:5C min:5D div:5E max:5F unpckl:14 unpckh:15 and:54 andn:55 or:56 xor:57',
  (name, opcode) => `
${name}ps x+,xm128 | 0F ${opcode} | ymm
${name}pd x+,xm128 | 66 0F ${opcode} | ymm`,
)}
${opcodes(
  'sqrt:51 add:58 mul:59 sub:5C min:5D div:5E max:5F',
  (name, opcode) => `
${name}ss x+,xm32  | F3 0F ${opcode}
${name}sd x+,xm64  | F2 0F ${opcode}`,
)}
${opcodes(
  'hadd:7C hsub:7D addsub:D0',
  (name, opcode) => `
${name}ps x+,xm128 | F2 0F ${opcode} | ymm
${name}pd x+,xm128 | 66 0F ${opcode} | ymm`,
)}
${opcodes('sqrtps:51 rsqrtps:52 rcpps:53', (name, opcode) => `${name} x,xm128 | 0F ${opcode} | ymm`)}
sqrtpd x,xm128     | 66 0F 51 | ymm
rsqrtss x+,xm32    | F3 0F 52
rcpss x+,xm32      | F3 0F 53
roundps x,xm128,u8 | 66 0F 3A 08 | ymm
roundpd x,xm128,u8 | 66 0F 3A 09 | ymm
roundss x+,xm32,u8 | 66 0F 3A 0A
roundsd x+,xm64,u8 | 66 0F 3A 0B
dpps x+,xm128,u8   | 66 0F 3A 40 | ymm
dppd x+,xm128,u8   | 66 0F 3A 41
cmpps x+,xm128,u8  | 0F C2 | ymm
cmppd x+,xm128,u8  | 66 0F C2 | ymm
cmpss x+,xm32,u8   | F3 0F C2
cmpsd x+,xm64,u8   | F2 0F C2
ucomiss x,xm32     | 0F 2E
ucomisd x,xm64     | 66 0F 2E
comiss x,xm32      | 0F 2F
comisd x,xm64      | 66 0F 2F

cvtsi2ss x+,rmy    | F3 0F 2A | att=cvtsi2ss*
cvtsi2sd x+,rmy    | F2 0F 2A | att=cvtsi2sd*
cvttss2si ry,xm32  | F3 0F 2C
cvttsd2si ry,xm64  | F2 0F 2C
cvtss2si ry,xm32   | F3 0F 2D
cvtsd2si ry,xm64   | F2 0F 2D
cvtss2sd x+,xm32   | F3 0F 5A
cvtsd2ss x+,xm64   | F2 0F 5A
cvtps2pd x,xm64    | 0F 5A | ymm
cvtdq2pd x,xm64    | F3 0F E6 | ymm
cvtdq2ps x,xm128   | 0F 5B | ymm
cvtps2dq x,xm128   | 66 0F 5B | ymm
cvttps2dq x,xm128  | F3 0F 5B | ymm
cvtpd2ps x,xm128   | 66 0F 5A | sse
cvtpd2dq x,xm128   | F2 0F E6 | sse
cvttpd2dq x,xm128  | 66 0F E6 | sse`;

const integerRows = (): string => `
${opcodes(
  `punpcklbw:60 punpcklwd:61 punpckldq:62 packsswb:63 pcmpgtb:64 pcmpgtw:65 pcmpgtd:66 packuswb:67
   punpckhbw:68 punpckhwd:69 punpckhdq:6A packssdw:6B punpcklqdq:6C punpckhqdq:6D pcmpeqb:74 pcmpeqw:75 pcmpeqd:76
   paddq:D4 pmullw:D5 psubusb:D8 psubusw:D9 pminub:DA pand:DB paddusb:DC paddusw:DD
   pmaxub:DE pandn:DF pavgb:E0 pavgw:E3 pmulhuw:E4 pmulhw:E5 psubsb:E8 psubsw:E9 pminsw:EA por:EB
   paddsb:EC paddsw:ED pmaxsw:EE pxor:EF pmuludq:F4 pmaddwd:F5 psadbw:F6
   psubb:F8 psubw:F9 psubd:FA psubq:FB paddb:FC paddw:FD paddd:FE`,
  (name, opcode) => `${name} x+,xm128 | 66 0F ${opcode} | ymm`,
)}
${opcodes(
  `pshufb:00 phaddw:01 phaddd:02 phaddsw:03 pmaddubsw:04 phsubw:05 phsubd:06 phsubsw:07 psignb:08 psignw:09 psignd:0A
   pmulhrsw:0B pmuldq:28 pcmpeqq:29 packusdw:2B pcmpgtq:37 pminsb:38 pminsd:39 pminuw:3A pminud:3B
   pmaxsb:3C pmaxsd:3D pmaxuw:3E pmaxud:3F pmulld:40`,
  (name, opcode) => `${name} x+,xm128 | 66 0F 38 ${opcode} | ymm`,
)}
${opcodes('ptest:17 pabsb:1C pabsw:1D pabsd:1E', (name, opcode) => `${name} x,xm128 | 66 0F 38 ${opcode} | ymm`)}
${opcodes(SHIFTS_BY_REGISTER, (name, opcode) => `${name} x+,xm128 | 66 0F ${opcode}`)}
${opcodes('psrlw:/2 psraw:/4 psllw:/6', (name, digit) => `${name} xr+,u8 | 66 0F 71 ${digit} | ymm`)}
${opcodes('psrld:/2 psrad:/4 pslld:/6', (name, digit) => `${name} xr+,u8 | 66 0F 72 ${digit} | ymm`)}
${opcodes('psrlq:/2 psrldq:/3 psllq:/6 pslldq:/7', (name, digit) => `${name} xr+,u8 | 66 0F 73 ${digit} | ymm`)}
${opcodes(
  'pmovsx:20 pmovzx:30',
  (name, [high]) => `
${name}bw x,xm64 | 66 0F 38 ${high}0 | ymm
${name}bd x,xm32 | 66 0F 38 ${high}1 | ymm
${name}bq x,xm16 | 66 0F 38 ${high}2 | ymm
${name}wd x,xm64 | 66 0F 38 ${high}3 | ymm
${name}wq x,xm32 | 66 0F 38 ${high}4 | ymm
${name}dq x,xm64 | 66 0F 38 ${high}5 | ymm`,
)}
phminposuw x,xm128    | 66 0F 38 41
mpsadbw x+,xm128,u8   | 66 0F 3A 42 | ymm
${opcodes('pcmpestrm:60 pcmpestri:61 pcmpistrm:62 pcmpistri:63', (name, opcode) => `${name} x,xm128,u8 | o32 66 0F 3A ${opcode}`)}

${opcodes('aesenc:DC aesenclast:DD aesdec:DE aesdeclast:DF', (name, opcode) => `${name} x+,xm128 | 66 0F 38 ${opcode}`)}
aesimc x,xm128        | 66 0F 38 DB
aeskeygenassist x,xm128,u8 | 66 0F 3A DF
pclmulqdq x+,xm128,u8 | 66 0F 3A 44`;

/** The shifts whose count is the low quadword of an XMM register. */
export const SHIFTS_BY_REGISTER = 'psrlw:D1 psrld:D2 psrlq:D3 psraw:E1 psrad:E2 psllw:F1 pslld:F2 psllq:F3';

export function sseRows(): string {
  return moveRows() + floatRows() + integerRows();
}
