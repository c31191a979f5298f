/** A register. The low four bits are its number in an encoding, and the bits above them its `RegisterClass`. */
// biome-ignore format: one class to a line
export enum Register {
  None = 0,
  Al = 0x10, Cl, Dl, Bl, Spl, Bpl, Sil, Dil, R8b, R9b, R10b, R11b, R12b, R13b, R14b, R15b,
  Ah = 0x24, Ch, Dh, Bh,
  Ax = 0x30, Cx, Dx, Bx, Sp, Bp, Si, Di, R8w, R9w, R10w, R11w, R12w, R13w, R14w, R15w,
  Eax = 0x40, Ecx, Edx, Ebx, Esp, Ebp, Esi, Edi, R8d, R9d, R10d, R11d, R12d, R13d, R14d, R15d,
  Rax = 0x50, Rcx, Rdx, Rbx, Rsp, Rbp, Rsi, Rdi, R8, R9, R10, R11, R12, R13, R14, R15,
  Xmm0 = 0x60, Xmm1, Xmm2, Xmm3, Xmm4, Xmm5, Xmm6, Xmm7, Xmm8, Xmm9, Xmm10, Xmm11, Xmm12, Xmm13, Xmm14, Xmm15,
  Ymm0 = 0x70, Ymm1, Ymm2, Ymm3, Ymm4, Ymm5, Ymm6, Ymm7, Ymm8, Ymm9, Ymm10, Ymm11, Ymm12, Ymm13, Ymm14, Ymm15,
  St0 = 0x80, St1, St2, St3, St4, St5, St6, St7,
  Es = 0x90, Cs, Ss, Ds, Fs, Gs,
  Rip = 0xa0,
}

/** The families of registers. */
export enum RegisterClass {
  None,
  Byte,
  /** `ah`, `ch`, `dh` and `bh`: numbered 4 to 7, they are bits 8 to 15 of registers 0 to 3. */
  HighByte,
  Word,
  Doubleword,
  Quadword,
  Xmm,
  Ymm,
  X87,
  Segment,
  InstructionPointer,
}

const CLASS_SIZES = [0, 1, 1, 2, 4, 8, 16, 32, 10, 2, 8];

/** The family that a register belongs to. */
export function registerClass(register: Register): RegisterClass {
  return register >> 4;
}

/** The number that encodes a register, 0 to 15. */
export function registerNumber(register: Register): number {
  return register & 15;
}

/** The width of a register in bytes. */
export function registerSize(register: Register): number {
  return CLASS_SIZES[register >> 4];
}

/** The low 1, 2, 4 or 8 bytes of the general register with this number. */
export function generalRegister(number: number, size: number): Register {
  return (size === 8 ? Register.Rax : size === 4 ? Register.Eax : size === 2 ? Register.Ax : Register.Al) + number;
}

/** The XMM register with this number, or the YMM register if `size` is 32. */
export function vectorRegister(number: number, size: number): Register {
  return (size === 32 ? Register.Ymm0 : Register.Xmm0) + number;
}

export function isVectorRegister(register: Register): boolean {
  return register >= Register.Xmm0 && register <= Register.Ymm15;
}

/** A register's name in Intel syntax, such as `rax` or `st(1)`. */
export function registerName(register: Register): string {
  if (registerClass(register) === RegisterClass.X87) return `st(${registerNumber(register)})`;
  return Register[register].toLowerCase();
}

let registersByName: Map<string, Register> | undefined;

/** The register with this lower-case name, where the x87's are `st0` to `st7`. */
export function namedRegister(name: string): Register | undefined {
  registersByName ??= new Map(
    Object.entries(Register).flatMap(([key, value]) =>
      typeof value === 'number' && value !== Register.None ? [[key.toLowerCase(), value]] : [],
    ),
  );
  return registersByName.get(name);
}
