/**
 * An operation, under its Intel name. String instructions take no operands and end in their size (`Movsl` and `Cmpsl`
 * are the doubleword ones, as `Movsd` and `Cmpsd` belong to SSE2). The three conditional families each run in the
 * order of `Condition`. `Movabs` forces the 64-bit encoding of a `Mov`, and decodes as `Mov`.
 */
// biome-ignore format: one family to a line
export enum Mnemonic {
  Add, Or, Adc, Sbb, And, Sub, Xor, Cmp, Test, Inc, Dec, Not, Neg, Mul, Imul, Div, Idiv,
  Rol, Ror, Rcl, Rcr, Shl, Shr, Sar, Shld, Shrd,
  Mov, Movabs, Movzx, Movsx, Movsxd, Lea, Xchg, Xadd, Cmpxchg, Cmpxchg8b, Cmpxchg16b, Bswap, Xlatb,
  Cbw, Cwde, Cdqe, Cwd, Cdq, Cqo,
  Bt, Bts, Btr, Btc, Bsf, Bsr, Tzcnt, Lzcnt, Popcnt, Movbe, Crc32,
  Andn, Bextr, Blsi, Blsmsk, Blsr, Bzhi, Mulx, Pdep, Pext, Rorx, Sarx, Shlx, Shrx,
  Push, Pop, Pushf, Popf, Pusha, Popa, Enter, Leave,
  Call, Ret, Jmp, Jecxz, Jrcxz, Loop, Loope, Loopne,
  Jo, Jno, Jb, Jae, Je, Jne, Jbe, Ja, Js, Jns, Jp, Jnp, Jl, Jge, Jle, Jg,
  Seto, Setno, Setb, Setae, Sete, Setne, Setbe, Seta, Sets, Setns, Setp, Setnp, Setl, Setge, Setle, Setg,
  Cmovo, Cmovno, Cmovb, Cmovae, Cmove, Cmovne, Cmovbe, Cmova,
  Cmovs, Cmovns, Cmovp, Cmovnp, Cmovl, Cmovge, Cmovle, Cmovg,
  Movsb, Movsw, Movsl, Movsq, Cmpsb, Cmpsw, Cmpsl, Cmpsq, Stosb, Stosw, Stosl, Stosq,
  Lodsb, Lodsw, Lodsl, Lodsq, Scasb, Scasw, Scasl, Scasq,
  Clc, Stc, Cmc, Cld, Std, Cli, Sti, Lahf, Sahf,
  Daa, Das, Aaa, Aas, Aam, Aad, Bound, Into, Int1,
  Nop, Pause, Endbr32, Endbr64, Rdsspd, Rdsspq, Hlt, Ud2, Int3, Int, Syscall, Sysenter, Cpuid, Rdtsc, Rdtscp, Xgetbv,
  Lfence, Mfence, Sfence, Clflush, Prefetchnta, Prefetcht0, Prefetcht1, Prefetcht2, Prefetchw,

  Fld, Fst, Fstp, Fild, Fist, Fistp, Fisttp, Fbld, Fbstp, Fxch, Ffree, Ffreep,
  Fld1, Fldl2t, Fldl2e, Fldpi, Fldlg2, Fldln2, Fldz,
  Fadd, Fmul, Fsub, Fsubr, Fdiv, Fdivr, Faddp, Fmulp, Fsubp, Fsubrp, Fdivp, Fdivrp,
  Fiadd, Fimul, Fisub, Fisubr, Fidiv, Fidivr,
  Fcom, Fcomp, Fcompp, Fucom, Fucomp, Fucompp, Fcomi, Fcomip, Fucomi, Fucomip, Ficom, Ficomp, Ftst, Fxam,
  Fcmovb, Fcmove, Fcmovbe, Fcmovu, Fcmovnb, Fcmovne, Fcmovnbe, Fcmovnu,
  Fchs, Fabs, Fsqrt, Frndint, Fscale, Fxtract, Fprem, Fprem1,
  F2xm1, Fyl2x, Fyl2xp1, Fsin, Fcos, Fsincos, Fptan, Fpatan,
  Fldcw, Fnstcw, Fnstsw, Fldenv, Fnstenv, Fnsave, Frstor, Fnclex, Fninit, Fdecstp, Fincstp, Fnop, Fwait,
  Fxsave, Fxrstor, Fxsave64, Fxrstor64, Xsave, Xrstor, Xsave64, Xrstor64, Ldmxcsr, Stmxcsr,

  Movups, Movupd, Movaps, Movapd, Movss, Movsd, Movdqa, Movdqu, Movd, Movq,
  Movlps, Movlpd, Movhps, Movhpd, Movhlps, Movlhps, Movmskps, Movmskpd, Pmovmskb,
  Movntps, Movntpd, Movntdq, Movnti, Maskmovdqu,
  Addps, Addpd, Addss, Addsd, Subps, Subpd, Subss, Subsd, Mulps, Mulpd, Mulss, Mulsd, Divps, Divpd, Divss, Divsd,
  Minps, Minpd, Minss, Minsd, Maxps, Maxpd, Maxss, Maxsd, Sqrtps, Sqrtpd, Sqrtss, Sqrtsd, Cmpps, Cmppd, Cmpss, Cmpsd,
  Rcpps, Rcpss, Rsqrtps, Rsqrtss, Comiss, Comisd, Ucomiss, Ucomisd,
  Andps, Andpd, Andnps, Andnpd, Orps, Orpd, Xorps, Xorpd,
  Shufps, Shufpd, Unpcklps, Unpcklpd, Unpckhps, Unpckhpd,
  Cvtsi2ss, Cvtsi2sd, Cvtss2si, Cvtsd2si, Cvttss2si, Cvttsd2si, Cvtss2sd, Cvtsd2ss,
  Cvtps2pd, Cvtpd2ps, Cvtdq2ps, Cvtps2dq, Cvttps2dq, Cvtdq2pd, Cvtpd2dq, Cvttpd2dq,
  Paddb, Paddw, Paddd, Paddq, Paddsb, Paddsw, Paddusb, Paddusw,
  Psubb, Psubw, Psubd, Psubq, Psubsb, Psubsw, Psubusb, Psubusw,
  Pmullw, Pmulhw, Pmulhuw, Pmuludq, Pmaddwd, Psadbw, Pavgb, Pavgw, Pminub, Pminsw, Pmaxub, Pmaxsw,
  Pand, Pandn, Por, Pxor, Pcmpeqb, Pcmpeqw, Pcmpeqd, Pcmpgtb, Pcmpgtw, Pcmpgtd,
  Psllw, Pslld, Psllq, Pslldq, Psrlw, Psrld, Psrlq, Psrldq, Psraw, Psrad,
  Packsswb, Packssdw, Packuswb, Pshufd, Pshufhw, Pshuflw, Pextrw, Pinsrw,
  Punpcklbw, Punpcklwd, Punpckldq, Punpcklqdq, Punpckhbw, Punpckhwd, Punpckhdq, Punpckhqdq,

  Addsubps, Addsubpd, Haddps, Haddpd, Hsubps, Hsubpd, Movddup, Movshdup, Movsldup, Lddqu,
  Pshufb, Palignr, Phaddw, Phaddd, Phaddsw, Phsubw, Phsubd, Phsubsw, Pmaddubsw, Pmulhrsw,
  Psignb, Psignw, Psignd, Pabsb, Pabsw, Pabsd,
  Blendps, Blendpd, Pblendw, Blendvps, Blendvpd, Pblendvb, Roundps, Roundpd, Roundss, Roundsd, Dpps, Dppd,
  Pinsrb, Pinsrd, Pinsrq, Insertps, Pextrb, Pextrd, Pextrq, Extractps, Movntdqa, Ptest,
  Pmovsxbw, Pmovsxbd, Pmovsxbq, Pmovsxwd, Pmovsxwq, Pmovsxdq,
  Pmovzxbw, Pmovzxbd, Pmovzxbq, Pmovzxwd, Pmovzxwq, Pmovzxdq,
  Pminsb, Pminsd, Pminuw, Pminud, Pmaxsb, Pmaxsd, Pmaxuw, Pmaxud, Pmuldq, Pmulld, Packusdw, Mpsadbw, Phminposuw,
  Pcmpeqq, Pcmpgtq, Pcmpestri, Pcmpestrm, Pcmpistri, Pcmpistrm,
  Aesenc, Aesenclast, Aesdec, Aesdeclast, Aesimc, Aeskeygenassist, Pclmulqdq,

  // The AVX forms of the SSE instructions above.
  Vmovups, Vmovupd, Vmovaps, Vmovapd, Vmovss, Vmovsd, Vmovdqa, Vmovdqu, Vmovd, Vmovq, Vmovlps, Vmovlpd, Vmovhps,
  Vmovhpd, Vmovhlps, Vmovlhps, Vmovmskps, Vmovmskpd, Vpmovmskb, Vmovntps, Vmovntpd, Vmovntdq, Vmaskmovdqu, Vaddps,
  Vaddpd, Vaddss, Vaddsd, Vsubps, Vsubpd, Vsubss, Vsubsd, Vmulps, Vmulpd, Vmulss, Vmulsd, Vdivps, Vdivpd, Vdivss,
  Vdivsd, Vminps, Vminpd, Vminss, Vminsd, Vmaxps, Vmaxpd, Vmaxss, Vmaxsd, Vsqrtps, Vsqrtpd, Vsqrtss, Vsqrtsd, Vcmpps,
  Vcmppd, Vcmpss, Vcmpsd, Vrcpps, Vrcpss, Vrsqrtps, Vrsqrtss, Vcomiss, Vcomisd, Vucomiss, Vucomisd, Vandps, Vandpd,
  Vandnps, Vandnpd, Vorps, Vorpd, Vxorps, Vxorpd, Vshufps, Vshufpd, Vunpcklps, Vunpcklpd, Vunpckhps, Vunpckhpd,
  Vcvtsi2ss, Vcvtsi2sd, Vcvtss2si, Vcvtsd2si, Vcvttss2si, Vcvttsd2si, Vcvtss2sd, Vcvtsd2ss, Vcvtps2pd, Vcvtpd2ps,
  Vcvtdq2ps, Vcvtps2dq, Vcvttps2dq, Vcvtdq2pd, Vcvtpd2dq, Vcvttpd2dq, Vpaddb, Vpaddw, Vpaddd, Vpaddq, Vpaddsb, Vpaddsw,
  Vpaddusb, Vpaddusw, Vpsubb, Vpsubw, Vpsubd, Vpsubq, Vpsubsb, Vpsubsw, Vpsubusb, Vpsubusw, Vpmullw, Vpmulhw, Vpmulhuw,
  Vpmuludq, Vpmaddwd, Vpsadbw, Vpavgb, Vpavgw, Vpminub, Vpminsw, Vpmaxub, Vpmaxsw, Vpand, Vpandn, Vpor, Vpxor, Vpcmpeqb,
  Vpcmpeqw, Vpcmpeqd, Vpcmpgtb, Vpcmpgtw, Vpcmpgtd, Vpsllw, Vpslld, Vpsllq, Vpslldq, Vpsrlw, Vpsrld, Vpsrlq, Vpsrldq,
  Vpsraw, Vpsrad, Vpacksswb, Vpackssdw, Vpackuswb, Vpshufd, Vpshufhw, Vpshuflw, Vpextrw, Vpinsrw, Vpunpcklbw,
  Vpunpcklwd, Vpunpckldq, Vpunpcklqdq, Vpunpckhbw, Vpunpckhwd, Vpunpckhdq, Vpunpckhqdq, Vaddsubps, Vaddsubpd, Vhaddps,
  Vhaddpd, Vhsubps, Vhsubpd, Vmovddup, Vmovshdup, Vmovsldup, Vlddqu, Vpshufb, Vpalignr, Vphaddw, Vphaddd, Vphaddsw,
  Vphsubw, Vphsubd, Vphsubsw, Vpmaddubsw, Vpmulhrsw, Vpsignb, Vpsignw, Vpsignd, Vpabsb, Vpabsw, Vpabsd, Vblendps,
  Vblendpd, Vpblendw, Vblendvps, Vblendvpd, Vpblendvb, Vroundps, Vroundpd, Vroundss, Vroundsd, Vdpps, Vdppd, Vpinsrb,
  Vpinsrd, Vpinsrq, Vinsertps, Vpextrb, Vpextrd, Vpextrq, Vextractps, Vmovntdqa, Vptest, Vpmovsxbw, Vpmovsxbd,
  Vpmovsxbq, Vpmovsxwd, Vpmovsxwq, Vpmovsxdq, Vpmovzxbw, Vpmovzxbd, Vpmovzxbq, Vpmovzxwd, Vpmovzxwq, Vpmovzxdq, Vpminsb,
  Vpminsd, Vpminuw, Vpminud, Vpmaxsb, Vpmaxsd, Vpmaxuw, Vpmaxud, Vpmuldq, Vpmulld, Vpackusdw, Vmpsadbw, Vphminposuw,
  Vpcmpeqq, Vpcmpgtq, Vpcmpestri, Vpcmpestrm, Vpcmpistri, Vpcmpistrm, Vaesenc, Vaesenclast, Vaesdec, Vaesdeclast,
  Vaesimc, Vaeskeygenassist, Vpclmulqdq, Vldmxcsr, Vstmxcsr,

  Vzeroupper, Vzeroall, Vtestps, Vtestpd, Vcvtph2ps, Vcvtps2ph, Vpblendd,
  Vpermilps, Vpermilpd, Vpermps, Vpermpd, Vpermd, Vpermq, Vperm2f128, Vperm2i128,
  Vinsertf128, Vinserti128, Vextractf128, Vextracti128, Vbroadcastf128, Vbroadcasti128,
  Vbroadcastss, Vbroadcastsd, Vpbroadcastb, Vpbroadcastw, Vpbroadcastd, Vpbroadcastq,
  Vmaskmovps, Vmaskmovpd, Vpmaskmovd, Vpmaskmovq, Vpsllvd, Vpsllvq, Vpsrlvd, Vpsrlvq, Vpsravd,
  Vpgatherdd, Vpgatherdq, Vpgatherqd, Vpgatherqq, Vgatherdps, Vgatherdpd, Vgatherqps, Vgatherqpd,
  Vfmadd132ps, Vfmadd132pd, Vfmadd132ss, Vfmadd132sd, Vfmadd213ps, Vfmadd213pd, Vfmadd213ss, Vfmadd213sd, Vfmadd231ps,
  Vfmadd231pd, Vfmadd231ss, Vfmadd231sd,
  Vfmsub132ps, Vfmsub132pd, Vfmsub132ss, Vfmsub132sd, Vfmsub213ps, Vfmsub213pd, Vfmsub213ss, Vfmsub213sd, Vfmsub231ps,
  Vfmsub231pd, Vfmsub231ss, Vfmsub231sd,
  Vfnmadd132ps, Vfnmadd132pd, Vfnmadd132ss, Vfnmadd132sd, Vfnmadd213ps, Vfnmadd213pd, Vfnmadd213ss, Vfnmadd213sd,
  Vfnmadd231ps, Vfnmadd231pd, Vfnmadd231ss, Vfnmadd231sd,
  Vfnmsub132ps, Vfnmsub132pd, Vfnmsub132ss, Vfnmsub132sd, Vfnmsub213ps, Vfnmsub213pd, Vfnmsub213ss, Vfnmsub213sd,
  Vfnmsub231ps, Vfnmsub231pd, Vfnmsub231ss, Vfnmsub231sd,
  Vfmaddsub132ps, Vfmaddsub132pd, Vfmaddsub213ps, Vfmaddsub213pd, Vfmaddsub231ps, Vfmaddsub231pd,
  Vfmsubadd132ps, Vfmsubadd132pd, Vfmsubadd213ps, Vfmsubadd213pd, Vfmsubadd231ps, Vfmsubadd231pd,
}

/** A test of the flags, numbered as the processor numbers it: `condition ^ 1` is its opposite. */
export enum Condition {
  Overflow,
  NoOverflow,
  Below,
  AboveOrEqual,
  Equal,
  NotEqual,
  BelowOrEqual,
  Above,
  Sign,
  NoSign,
  Parity,
  NoParity,
  Less,
  GreaterOrEqual,
  LessOrEqual,
  Greater,
}

/** The `jcc` that tests a condition. */
export function jumpIf(condition: Condition): Mnemonic {
  return Mnemonic.Jo + condition;
}

/** The `setcc` that tests a condition. */
export function setIf(condition: Condition): Mnemonic {
  return Mnemonic.Seto + condition;
}

/** The `cmovcc` that tests a condition. */
export function moveIf(condition: Condition): Mnemonic {
  return Mnemonic.Cmovo + condition;
}

/** What a `jcc`, `setcc` or `cmovcc` tests; nothing for other operations. */
export function conditionOf(mnemonic: Mnemonic): Condition | undefined {
  return mnemonic >= Mnemonic.Jo && mnemonic <= Mnemonic.Cmovg ? (mnemonic - Mnemonic.Jo) & 15 : undefined;
}

export function isStringOperation(mnemonic: Mnemonic): boolean {
  return mnemonic >= Mnemonic.Movsb && mnemonic <= Mnemonic.Scasq;
}

/** Whether an instruction belongs to AVX or to one of its extensions, all of whose names start with `v`. */
export function isAvx(mnemonic: Mnemonic): boolean {
  return mnemonic >= Mnemonic.Vmovups;
}

/** The mnemonic with this lower-case name. */
export function namedMnemonic(name: string): Mnemonic | undefined {
  return Mnemonic[(name[0].toUpperCase() + name.slice(1)) as keyof typeof Mnemonic];
}

const counterparts: (Mnemonic | undefined)[] = [];

/** The AVX form of an SSE instruction, as `vpaddd` is of `paddd`; nothing for other operations. */
export function avxMnemonic(sse: Mnemonic): Mnemonic | undefined {
  if (isAvx(sse)) return undefined;
  counterparts[sse] ??= namedMnemonic(`v${Mnemonic[sse].toLowerCase()}`);
  return counterparts[sse];
}

/** The SSE instruction that an AVX instruction is a form of; nothing for other operations. */
export function sseMnemonic(avx: Mnemonic): Mnemonic | undefined {
  if (!isAvx(avx)) return undefined;
  counterparts[avx] ??= namedMnemonic(Mnemonic[avx].slice(1));
  return counterparts[avx];
}
