// AVX, AVX2, FMA and F16C. Most of their rows are derived from those of SSE, and the rest are listed here.

import { family, hex, opcodes } from './families.ts';
import { SHIFTS_BY_REGISTER } from './sse-rows.ts';

/** The operands with every vector twice as wide: `x,xv,xm128` becomes `y,yv,ym256`, and `x,xm32` becomes `y,xm64`. */
function doubled(operands: string): string {
  return operands.replace(/\b(x[rvi]?|xm\d+|m128)\b/g, (operand) => {
    if (operand.endsWith('128')) return operand.replace('x', 'y').replace('128', '256');
    return operand.startsWith('xm') ? `xm${2 * Number(operand.slice(2))}` : `y${operand.slice(1)}`;
  });
}

/** A row for 128 bits and one for 256. */
function bothWidths(name: string, operands: string, encoding: string): string {
  return `${name} ${operands} | vex ${encoding}\n${name} ${doubled(operands)} | vex256 ${encoding}`;
}

/** The AVX rows that a row of SSE stands for. */
export function deriveAvxRows(row: string): string[] {
  const [head, encoding, notes = ''] = row.split('|');
  if (/\bsse\b/.test(notes)) return [];
  const [name, sseOperands] = head.split(/ +/);
  // VEX.vvvv holds the first source, except that a shift by a constant has its destination there.
  const operands = sseOperands.replace(/(\w+)\+/, encoding.includes('/') ? 'xv,$1' : '$1,xv');
  const rest = `${encoding}|${notes.replace('att=', 'att=v')}`;
  return (notes.includes('ymm') ? bothWidths(`v${name}`, operands, rest) : `v${name} ${operands} | vex ${rest}`).split(
    '\n',
  );
}

/** The digits of a fused multiply-add's name say which operands are multiplied and which is added. */
const fmaRows = (): string =>
  family('132 213 231', (order, number) => {
    const opcode = (low: string): string => `66 0F 38 ${hex(0x90 + 0x10 * number + Number.parseInt(low, 16))}`;
    return `
${opcodes(
  'fmaddsub:06 fmsubadd:07 fmadd:08 fmsub:0A fnmadd:0C fnmsub:0E',
  (name, low) => `
${bothWidths(`v${name}${order}ps`, 'x,xv,xm128', `w0 ${opcode(low)}`)}
${bothWidths(`v${name}${order}pd`, 'x,xv,xm128', `w1 ${opcode(low)}`)}`,
)}
${opcodes(
  'fmadd:09 fmsub:0B fnmadd:0D fnmsub:0F',
  (name, low) => `
v${name}${order}ss x,xv,xm32 | vex w0 ${opcode(low)}
v${name}${order}sd x,xv,xm64 | vex w1 ${opcode(low)}`,
)}`;
  });

/** A gather has as many lanes as fit both its indexes and its elements into a register. */
const gatherRows = (): string =>
  family('vpgather vgather', (name, isFloat) => {
    const [narrow, wide] = isFloat ? ['ps', 'pd'] : ['d', 'q'];
    const [byDoublewords, byQuadwords] = [0x90, 0x91].map((opcode) => `66 0F 38 ${hex(opcode + 2 * isFloat)}`);
    return `
${name}d${narrow} x,mx32,xv | vex w0 ${byDoublewords}
${name}d${narrow} y,my32,yv | vex256 w0 ${byDoublewords}
${name}q${narrow} x,mx32,xv | vex w0 ${byQuadwords}
${name}q${narrow} x,my32,xv | vex256 w0 ${byQuadwords}
${name}d${wide} x,mx64,xv   | vex w1 ${byDoublewords}
${name}d${wide} y,mx64,yv   | vex256 w1 ${byDoublewords}
${name}q${wide} x,mx64,xv   | vex w1 ${byQuadwords}
${name}q${wide} y,my64,yv   | vex256 w1 ${byQuadwords}`;
  });

/** The rows that no row of SSE stands for. */
export function avxRows(): string {
  return `
vzeroupper | vex 0F 77
vzeroall   | vex256 0F 77
vmovddup y,ym256 | vex256 F2 0F 12
${opcodes(SHIFTS_BY_REGISTER, (name, opcode) => `v${name} y,yv,xm128 | vex256 66 0F ${opcode}`)}
${family('vcvtpd2ps vcvtpd2dq vcvttpd2dq', (name, number) => {
  const encoding = ['66 0F 5A', 'F2 0F E6', '66 0F E6'][number];
  return `
${name} x,xm128 | vex ${encoding} | att=${name}x
${name} x,ym256 | vex256 ${encoding} | att=${name}y`;
})}
${bothWidths('vcvtph2ps', 'x,xm64', 'w0 66 0F 38 13')}
${bothWidths('vcvtps2ph', 'xm64,x,u8', 'w0 66 0F 3A 1D')}
${opcodes('vtestps:0E vtestpd:0F', (name, opcode) => bothWidths(name, 'x,xm128', `w0 66 0F 38 ${opcode}`))}

${opcodes('vblendvps:4A vblendvpd:4B vpblendvb:4C', (name, opcode) => bothWidths(name, 'x,xv,xm128,xi', `w0 66 0F 3A ${opcode}`))}
${bothWidths('vpblendd', 'x,xv,xm128,u8', 'w0 66 0F 3A 02')}
${opcodes('vpermilps:0C vpermilpd:0D', (name, opcode) => bothWidths(name, 'x,xv,xm128', `w0 66 0F 38 ${opcode}`))}
${opcodes('vpermilps:04 vpermilpd:05', (name, opcode) => bothWidths(name, 'x,xm128,u8', `w0 66 0F 3A ${opcode}`))}
${opcodes('vpermps:16 vpermd:36', (name, opcode) => `${name} y,yv,ym256 | vex256 w0 66 0F 38 ${opcode}`)}
${opcodes('vpermq:00 vpermpd:01', (name, opcode) => `${name} y,ym256,u8 | vex256 w1 66 0F 3A ${opcode}`)}
${opcodes('vperm2f128:06 vperm2i128:46', (name, opcode) => `${name} y,yv,ym256,u8 | vex256 w0 66 0F 3A ${opcode}`)}
${opcodes('vinsertf128:18 vinserti128:38', (name, opcode) => `${name} y,yv,xm128,u8 | vex256 w0 66 0F 3A ${opcode}`)}
${opcodes('vextractf128:19 vextracti128:39', (name, opcode) => `${name} xm128,y,u8 | vex256 w0 66 0F 3A ${opcode}`)}

${family('vpbroadcastb vpbroadcastw vpbroadcastd vpbroadcastq vbroadcastss', (name, number) => {
  const [bits, opcode] = [[8, 16, 32, 64, 32][number], ['78', '79', '58', '59', '18'][number]];
  return `
${name} x,xm${bits} | vex w0 66 0F 38 ${opcode}
${name} y,xm${bits} | vex256 w0 66 0F 38 ${opcode}`;
})}
vbroadcastsd y,xm64 | vex256 w0 66 0F 38 19
${opcodes('vbroadcastf128:1A vbroadcasti128:5A', (name, opcode) => `${name} y,m128 | vex256 w0 66 0F 38 ${opcode}`)}
${opcodes('vmaskmovps:2C vmaskmovpd:2D vpmaskmovd:8C', (name, opcode) => bothWidths(name, 'x,xv,m128', `w0 66 0F 38 ${opcode}`))}
${opcodes('vmaskmovps:2E vmaskmovpd:2F vpmaskmovd:8E', (name, opcode) => bothWidths(name, 'm128,xv,x', `w0 66 0F 38 ${opcode}`))}
${bothWidths('vpmaskmovq', 'x,xv,m128', 'w1 66 0F 38 8C')}
${bothWidths('vpmaskmovq', 'm128,xv,x', 'w1 66 0F 38 8E')}
${opcodes('vpsrlvd:45 vpsravd:46 vpsllvd:47', (name, opcode) => bothWidths(name, 'x,xv,xm128', `w0 66 0F 38 ${opcode}`))}
${opcodes('vpsrlvq:45 vpsllvq:47', (name, opcode) => bothWidths(name, 'x,xv,xm128', `w1 66 0F 38 ${opcode}`))}
${gatherRows()}
${fmaRows()}`;
}
