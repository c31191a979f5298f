// The instruction table. Each row is `mnemonic operands | encoding | notes`; among the rows of one mnemonic, the
// encoder takes the first that fits. Encodings follow volume 2 of Intel's Software Developer's Manual.
//
// Operands, with a width in bits:
//   r   general register in ModRM.reg      rm  register or memory in ModRM.rm    rr  register in ModRM.rm
//   x   XMM register in ModRM.reg          xm  XMM register or memory            xr  XMM register in ModRM.rm
//   m   memory                             o   register added to the opcode      a   the accumulator
//   s   sign-extended immediate            u   unsigned immediate                rel branch displacement
//   sti x87 register in ModRM.rm           sreg segment register in ModRM.reg    moffs memory at a bare address
//   e   general register in VEX.vvvv       xv  XMM register in VEX.vvvv          xi  XMM register in an immediate
//   y, ym, yr, yv and yi are the same for YMM registers.   mx, my  memory whose index is an XMM or YMM register
//   Anything else (cl, st0, fs, 1) stands for itself.
// A letter for the width makes one form of each operand size:
//   v  16, 32 or 64     y  32 or 64     z  as v, but at most 32     n  the machine's     p  16 or the machine's
// Encoding: o16, o32 and o64 fix the operand size; a32 the address size; /digit fills ModRM.reg. vex and vex256 ask
// for a VEX prefix, and w0 and w1 fix its W bit.
// Notes: only32, only64; native (the operand size is the machine's); exact (66, F2 and F3 would make it another
// instruction); norex (REX.W would change nothing); alias (never decoded); reversible (the next row encodes the same
// move between registers); att= and intel= give a name, where * is the size suffix.

import { family, hex, opcodes } from './families.ts';
import { sseRows } from './sse-rows.ts';

const CONDITIONS = 'o no b ae e ne be a s ns p np l ge le g';

const integerRows = (): string => `
${family(
  'add or adc sbb and sub xor cmp',
  (name, number) => `
${name} rm8,r8  | ${hex(number * 8)}
${name} rmv,rv  | ${hex(number * 8 + 1)}
${name} rmv,s8  | 83 /${number}
${name} r8,rm8  | ${hex(number * 8 + 2)}
${name} rv,rmv  | ${hex(number * 8 + 3)}
${name} a8,s8   | ${hex(number * 8 + 4)}
${name} av,sz   | ${hex(number * 8 + 5)}
${name} rm8,s8  | 80 /${number}
${name} rmv,sz  | 81 /${number}
${name} rm8,s8  | 82 /${number} | only32`,
)}
test rm8,r8     | 84
test rmv,rv     | 85
test r8,m8      | 84 | alias
test rv,mv      | 85 | alias
test a8,s8      | A8
test av,sz      | A9
test rm8,s8     | F6 /0
test rmv,sz     | F7 /0
test rm8,s8     | F6 /1
test rmv,sz     | F7 /1
${family(
  'inc dec',
  (name, number) => `
${name} ov      | ${hex(0x40 + number * 8)} | only32
${name} rm8     | FE /${number}
${name} rmv     | FF /${number}`,
)}
${family(
  'not neg mul imul div idiv',
  (name, number) => `
${name} rm8     | F6 /${number + 2}
${name} rmv     | F7 /${number + 2}`,
)}
imul rv,rmv     | 0F AF
imul rv,rmv,s8  | 6B
imul rv,rmv,sz  | 69
${opcodes(
  'rol:/0 ror:/1 rcl:/2 rcr:/3 shl:/4 shr:/5 sar:/7 shl:/6',
  (name, digit) => `
${name} rm8,1   | D0 ${digit}
${name} rmv,1   | D1 ${digit}
${name} rm8,u8  | C0 ${digit}
${name} rmv,u8  | C1 ${digit}
${name} rm8,cl  | D2 ${digit}
${name} rmv,cl  | D3 ${digit}`,
)}
shld rmv,rv,u8  | 0F A4
shld rmv,rv,cl  | 0F A5
shrd rmv,rv,u8  | 0F AC
shrd rmv,rv,cl  | 0F AD

mov a8,moffs8   | A0 | only32
mov av,moffsv   | A1 | only32
mov moffs8,a8   | A2 | only32
mov moffsv,av   | A3 | only32
mov rmv,rv      | 89
mov rv,rmv      | 8B
mov rm8,r8      | 88
mov r8,rm8      | 8A
mov o8,s8       | B0
mov o16,s16     | o16 B8
mov o32,s32     | o32 B8
mov rm8,s8      | C6 /0
mov rmv,sz      | C7 /0
mov o64,s64     | o64 B8 | att=movabs* intel=movabs
mov rrv,sreg    | 8C | norex
mov m16,sreg    | 8C | att=movw
mov sreg,rr32   | 8E | att=movl
mov sreg,rm16   | 8E | att=movw
mov a8,moffs8   | A0 | only64 att=movabs* intel=movabs
mov av,moffsv   | A1 | only64 att=movabs* intel=movabs
mov moffs8,a8   | A2 | only64 att=movabs* intel=movabs
mov moffsv,av   | A3 | only64 att=movabs* intel=movabs
movabs o64,s64  | o64 B8 | alias
movabs a8,moffs8 | A0 | only64 alias
movabs av,moffsv | A1 | only64 alias
movabs moffs8,a8 | A2 | only64 alias
movabs moffsv,av | A3 | only64 alias
movzx rv,rm8    | 0F B6 | att=movzb*
movzx ry,rm16   | 0F B7 | att=movzw*
movsx rv,rm8    | 0F BE | att=movsb*
movsx ry,rm16   | 0F BF | att=movsw*
movsx r64,rm32  | o64 63 | alias att=movsl*
movsxd r64,rm32 | o64 63 | att=movsl*
lea rv,m        | 8D
xchg ov,av      | 90
xchg av,ov      | 90 | alias
xchg rm8,r8     | 86
xchg rmv,rv     | 87
xchg r8,m8      | 86 | alias
xchg rv,mv      | 87 | alias
xadd rm8,r8     | 0F C0
xadd rmv,rv     | 0F C1
cmpxchg rm8,r8  | 0F B0
cmpxchg rmv,rv  | 0F B1
cmpxchg8b m64   | o32 0F C7 /1 | att=cmpxchg8b
cmpxchg16b m128 | o64 0F C7 /1 | att=cmpxchg16b
bswap oy        | 0F C8
xlatb           | D7
cbw             | o16 98 | att=cbtw
cwde            | o32 98 | att=cwtl
cdqe            | o64 98 | att=cltq
cwd             | o16 99 | att=cwtd
cdq             | o32 99 | att=cltd
cqo             | o64 99 | att=cqto

${family(
  'bt bts btr btc',
  (name, number) => `
${name} rmv,rv  | 0F ${hex(0xa3 + number * 8)}
${name} rmv,u8  | 0F BA /${number + 4}`,
)}
bsf rv,rmv      | 0F BC
bsr rv,rmv      | 0F BD
tzcnt rv,rmv    | F3 0F BC
lzcnt rv,rmv    | F3 0F BD
popcnt rv,rmv   | F3 0F B8
movbe rv,mv     | 0F 38 F0
movbe mv,rv     | 0F 38 F1
crc32 ry,rm8    | F2 0F 38 F0 | att=crc32b
crc32 r32,rm16  | o16 F2 0F 38 F1
crc32 ry,rmy    | F2 0F 38 F1
andn ry,ey,rmy  | vex 0F 38 F2
${opcodes('blsr:/1 blsmsk:/2 blsi:/3', (name, digit) => `${name} ey,rmy | vex 0F 38 F3 ${digit}`)}
bzhi ry,rmy,ey  | vex 0F 38 F5
pdep ry,ey,rmy  | vex F2 0F 38 F5
pext ry,ey,rmy  | vex F3 0F 38 F5
mulx ry,ey,rmy  | vex F2 0F 38 F6
bextr ry,rmy,ey | vex 0F 38 F7
${opcodes('shlx:66 shrx:F2 sarx:F3', (name, prefix) => `${name} ry,rmy,ey | vex ${prefix} 0F 38 F7`)}
rorx ry,rmy,u8  | vex F2 0F 3A F0

push op         | 50
push rmp        | FF /6
push s8         | 6A | native
push s32        | 68 | native
pop op          | 58
pop rmp         | 8F /0
${opcodes('es:06 cs:0E ss:16 ds:1E', (name, opcode) => `push ${name} | ${opcode} | native only32`)}
${opcodes('es:07 ss:17 ds:1F', (name, opcode) => `pop ${name} | ${opcode} | native only32`)}
${opcodes('fs:A0 gs:A8', (name, opcode) => `push ${name} | 0F ${opcode} | native`)}
${opcodes('fs:A1 gs:A9', (name, opcode) => `pop ${name} | 0F ${opcode} | native`)}
pushf           | 9C | native
popf            | 9D | native
pusha           | 60 | native only32
popa            | 61 | native only32
enter u16,u8    | C8 | native att=enter
leave           | C9 | native att=leave
call rel32      | E8 | native att=call
call rmn        | FF /2 | att=call
ret             | C3 | native att=ret
ret u16         | C2 | native att=ret
jmp rel32       | E9 | native att=jmp
jmp rel8        | EB | native att=jmp
jmp rmn         | FF /4 | att=jmp
jecxz rel8      | a32 E3
jrcxz rel8      | E3 | only64
loop rel8       | E2
loope rel8      | E1
loopne rel8     | E0
${family(
  CONDITIONS,
  (name, number) => `
j${name} rel32  | 0F ${hex(0x80 + number)}
j${name} rel8   | ${hex(0x70 + number)}
set${name} rm8  | 0F ${hex(0x90 + number)} | att=set${name}
cmov${name} rv,rmv | 0F ${hex(0x40 + number)} | att=cmov${name}`,
)}

${opcodes('movs:A4 cmps:A6 stos:AA lods:AC scas:AE', (name, opcode) => {
  const wide = hex(Number.parseInt(opcode, 16) + 1);
  return `
${name}b        | o8 ${opcode} | att=${name}*
${name}w        | o16 ${wide} | att=${name}*
${name}l        | o32 ${wide} | att=${name}* intel=${name}d
${name}q        | o64 ${wide} | att=${name}*`;
})}

${opcodes('clc:F8 stc:F9 cmc:F5 cld:FC std:FD lahf:9F sahf:9E hlt:F4 int3:CC', (name, opcode) => `${name} | ${opcode}`)}
${opcodes('cli:FA sti:FB int1:F1', (name, opcode) => `${name} | ${opcode}`)}
${opcodes('daa:27 das:2F aaa:37 aas:3F into:CE', (name, opcode) => `${name} | ${opcode} | only32`)}
${opcodes('aam:D4 aad:D5', (name, opcode) => `${name} u8 | ${opcode} | only32\n${name} | ${opcode} 0A | only32 alias`)}
bound r32,m64   | o32 62 | only32 att=bound
nop             | 90
nop rmv         | 0F 1F /0
pause           | F3 90
endbr32         | F3 0F 1E FB
endbr64         | F3 0F 1E FA
rdsspd rr32     | o32 F3 0F 1E /1 | att=rdsspd
rdsspq rr64     | o64 F3 0F 1E /1 | att=rdsspq
ud2             | 0F 0B
int u8          | CD
syscall         | 0F 05
sysenter        | 0F 34
cpuid           | 0F A2
rdtsc           | 0F 31
rdtscp          | 0F 01 F9
xgetbv          | 0F 01 D0 | exact
lfence          | 0F AE E8 | exact
mfence          | 0F AE F0 | exact
sfence          | 0F AE F8 | exact
clflush m8      | 0F AE /7 | exact att=clflush
${family('prefetchnta prefetcht0 prefetcht1 prefetcht2', (name, number) => `${name} m8 | 0F 18 /${number} | att=${name}`)}
prefetchw m8    | 0F 0D /1 | att=prefetchw`;

// AT&T syntax swaps the names of fsub and fsubr, and of fdiv and fdivr, where the destination is not st0.
const x87Rows = (): string => `
fld m32         | D9 /0 | att=flds
fld m64         | DD /0 | att=fldl
fld m80         | DB /5 | att=fldt
fld sti         | D9 /0
fst m32         | D9 /2 | att=fsts
fst m64         | DD /2 | att=fstl
fst sti         | DD /2
fstp m32        | D9 /3 | att=fstps
fstp m64        | DD /3 | att=fstpl
fstp m80        | DB /7 | att=fstpt
fstp sti        | DD /3
${opcodes(
  'fild:/0 fisttp:/1 fist:/2 fistp:/3',
  (name, digit) => `
${name} m16     | DF ${digit} | att=${name}s
${name} m32     | DB ${digit} | att=${name}l`,
)}
fild m64        | DF /5 | att=fildll
fistp m64       | DF /7 | att=fistpll
fisttp m64      | DD /1 | att=fisttpll
fbld m80        | DF /4 | att=fbld
fbstp m80       | DF /6 | att=fbstp
fxch sti        | D9 /1
ffree sti       | DD /0
ffreep sti      | DF /0
${family(
  'add mul com comp sub subr div divr',
  (name, number) => `
f${name} m32    | D8 /${number} | att=f${name}s
f${name} m64    | DC /${number} | att=f${name}l
fi${name} m16   | DE /${number} | att=fi${name}s
fi${name} m32   | DA /${number} | att=fi${name}l`,
)}
${opcodes('fadd:/0 fmul:/1 fsub:/4 fsubr:/5 fdiv:/6 fdivr:/7', (name, digit) => `${name} st0,sti | D8 ${digit}`)}
fadd sti,st0    | DC /0
fmul sti,st0    | DC /1
fsubr sti,st0   | DC /4 | att=fsub
fsub sti,st0    | DC /5 | att=fsubr
fdivr sti,st0   | DC /6 | att=fdiv
fdiv sti,st0    | DC /7 | att=fdivr
faddp sti,st0   | DE /0
fmulp sti,st0   | DE /1
fsubrp sti,st0  | DE /4 | att=fsubp
fsubp sti,st0   | DE /5 | att=fsubrp
fdivrp sti,st0  | DE /6 | att=fdivp
fdivp sti,st0   | DE /7 | att=fdivrp
fcom sti        | D8 /2
fcomp sti       | D8 /3
${opcodes('fcom:/2 fcomp:/3', (name, digit) => `${name} sti | DC ${digit}`)}
${opcodes('fxch:DD fxch:DF', (name, opcode) => `${name} sti | ${opcode} /1`)}
${opcodes('fcomp:DE fstp:DF', (name, opcode) => `${name} sti | ${opcode} /2`)}
fstp sti        | DF /3
fcompp          | DE D9
fucom sti       | DD /4
fucomp sti      | DD /5
fucompp         | DA E9
fcomi st0,sti   | DB /6
fcomip st0,sti  | DF /6
fucomi st0,sti  | DB /5
fucomip st0,sti | DF /5
${family(
  'b e be u',
  (name, number) => `
fcmov${name} st0,sti  | DA /${number}
fcmovn${name} st0,sti | DB /${number}`,
)}
${opcodes(
  `fnop:D0 fchs:E0 fabs:E1 ftst:E4 fxam:E5 fld1:E8 fldl2t:E9 fldl2e:EA fldpi:EB fldlg2:EC fldln2:ED fldz:EE
   f2xm1:F0 fyl2x:F1 fptan:F2 fpatan:F3 fxtract:F4 fprem1:F5 fdecstp:F6 fincstp:F7
   fprem:F8 fyl2xp1:F9 fsqrt:FA fsincos:FB frndint:FC fscale:FD fsin:FE fcos:FF`,
  (name, opcode) => `${name} | D9 ${opcode}`,
)}
fldcw m16       | D9 /5
fnstcw m16      | D9 /7
fnstsw m16      | DD /7
fnstsw ax       | DF E0
fldenv m224     | D9 /4
fnstenv m224    | D9 /6
frstor m864     | DD /4
fnsave m864     | DD /6
fnclex          | DB E2
fninit          | DB E3
fwait           | 9B
fxsave m4096    | o32 0F AE /0 | exact att=fxsave
fxrstor m4096   | o32 0F AE /1 | exact att=fxrstor
fxsave64 m4096  | o64 0F AE /0 | exact att=fxsave64
fxrstor64 m4096 | o64 0F AE /1 | exact att=fxrstor64
xsave m         | o32 0F AE /4 | exact att=xsave
xrstor m        | o32 0F AE /5 | exact att=xrstor
xsave64 m       | o64 0F AE /4 | exact att=xsave64
xrstor64 m      | o64 0F AE /5 | exact att=xrstor64`;

/** The table as text, without AVX. */
export function tableText(): string {
  return integerRows() + x87Rows() + sseRows();
}
