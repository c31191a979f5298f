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
  Bt, Bts, Btr, Btc, Bsf, Bsr, Tzcnt, Lzcnt, Popcnt,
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
  Fxsave, Fxrstor, Fxsave64, Fxrstor64, Ldmxcsr, Stmxcsr,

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
