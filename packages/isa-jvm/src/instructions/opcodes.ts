/** How an instruction's operands follow its opcode byte. */
export type Encoding =
  | 'none'
  | 'byte'
  | 'short'
  | 'constant'
  | 'wide-constant'
  | 'local'
  | 'implied-local'
  | 'increment'
  | 'branch'
  | 'wide-branch'
  | 'table'
  | 'lookup'
  | 'field'
  | 'method'
  | 'interface-method'
  | 'call-site'
  | 'class'
  | 'element'
  | 'dimensions'
  | 'prefix';

type Row = readonly [code: number, encoding: Encoding, effect?: `${string}>${string}`];

/**
 * Every instruction of the JVM (Java Virtual Machine Specification, chapter 6). An effect lists the types popped and
 * pushed, with `A` for any reference; it is absent where they depend on the operands or on the types found.
 */
const TABLE = {
  nop: [0x00, 'none', '>'],
  aconst_null: [0x01, 'none'],
  iconst_m1: [0x02, 'none', '>I'],
  iconst_0: [0x03, 'none', '>I'],
  iconst_1: [0x04, 'none', '>I'],
  iconst_2: [0x05, 'none', '>I'],
  iconst_3: [0x06, 'none', '>I'],
  iconst_4: [0x07, 'none', '>I'],
  iconst_5: [0x08, 'none', '>I'],
  lconst_0: [0x09, 'none', '>J'],
  lconst_1: [0x0a, 'none', '>J'],
  fconst_0: [0x0b, 'none', '>F'],
  fconst_1: [0x0c, 'none', '>F'],
  fconst_2: [0x0d, 'none', '>F'],
  dconst_0: [0x0e, 'none', '>D'],
  dconst_1: [0x0f, 'none', '>D'],
  bipush: [0x10, 'byte', '>I'],
  sipush: [0x11, 'short', '>I'],
  ldc: [0x12, 'constant'],
  ldc_w: [0x13, 'wide-constant'],
  ldc2_w: [0x14, 'wide-constant'],
  iload: [0x15, 'local'],
  lload: [0x16, 'local'],
  fload: [0x17, 'local'],
  dload: [0x18, 'local'],
  aload: [0x19, 'local'],
  iload_0: [0x1a, 'implied-local'],
  iload_1: [0x1b, 'implied-local'],
  iload_2: [0x1c, 'implied-local'],
  iload_3: [0x1d, 'implied-local'],
  lload_0: [0x1e, 'implied-local'],
  lload_1: [0x1f, 'implied-local'],
  lload_2: [0x20, 'implied-local'],
  lload_3: [0x21, 'implied-local'],
  fload_0: [0x22, 'implied-local'],
  fload_1: [0x23, 'implied-local'],
  fload_2: [0x24, 'implied-local'],
  fload_3: [0x25, 'implied-local'],
  dload_0: [0x26, 'implied-local'],
  dload_1: [0x27, 'implied-local'],
  dload_2: [0x28, 'implied-local'],
  dload_3: [0x29, 'implied-local'],
  aload_0: [0x2a, 'implied-local'],
  aload_1: [0x2b, 'implied-local'],
  aload_2: [0x2c, 'implied-local'],
  aload_3: [0x2d, 'implied-local'],
  iaload: [0x2e, 'none'],
  laload: [0x2f, 'none'],
  faload: [0x30, 'none'],
  daload: [0x31, 'none'],
  aaload: [0x32, 'none'],
  baload: [0x33, 'none'],
  caload: [0x34, 'none'],
  saload: [0x35, 'none'],
  istore: [0x36, 'local'],
  lstore: [0x37, 'local'],
  fstore: [0x38, 'local'],
  dstore: [0x39, 'local'],
  astore: [0x3a, 'local'],
  istore_0: [0x3b, 'implied-local'],
  istore_1: [0x3c, 'implied-local'],
  istore_2: [0x3d, 'implied-local'],
  istore_3: [0x3e, 'implied-local'],
  lstore_0: [0x3f, 'implied-local'],
  lstore_1: [0x40, 'implied-local'],
  lstore_2: [0x41, 'implied-local'],
  lstore_3: [0x42, 'implied-local'],
  fstore_0: [0x43, 'implied-local'],
  fstore_1: [0x44, 'implied-local'],
  fstore_2: [0x45, 'implied-local'],
  fstore_3: [0x46, 'implied-local'],
  dstore_0: [0x47, 'implied-local'],
  dstore_1: [0x48, 'implied-local'],
  dstore_2: [0x49, 'implied-local'],
  dstore_3: [0x4a, 'implied-local'],
  astore_0: [0x4b, 'implied-local'],
  astore_1: [0x4c, 'implied-local'],
  astore_2: [0x4d, 'implied-local'],
  astore_3: [0x4e, 'implied-local'],
  iastore: [0x4f, 'none'],
  lastore: [0x50, 'none'],
  fastore: [0x51, 'none'],
  dastore: [0x52, 'none'],
  aastore: [0x53, 'none'],
  bastore: [0x54, 'none'],
  castore: [0x55, 'none'],
  sastore: [0x56, 'none'],
  pop: [0x57, 'none'],
  pop2: [0x58, 'none'],
  dup: [0x59, 'none'],
  dup_x1: [0x5a, 'none'],
  dup_x2: [0x5b, 'none'],
  dup2: [0x5c, 'none'],
  dup2_x1: [0x5d, 'none'],
  dup2_x2: [0x5e, 'none'],
  swap: [0x5f, 'none'],
  iadd: [0x60, 'none', 'II>I'],
  ladd: [0x61, 'none', 'JJ>J'],
  fadd: [0x62, 'none', 'FF>F'],
  dadd: [0x63, 'none', 'DD>D'],
  isub: [0x64, 'none', 'II>I'],
  lsub: [0x65, 'none', 'JJ>J'],
  fsub: [0x66, 'none', 'FF>F'],
  dsub: [0x67, 'none', 'DD>D'],
  imul: [0x68, 'none', 'II>I'],
  lmul: [0x69, 'none', 'JJ>J'],
  fmul: [0x6a, 'none', 'FF>F'],
  dmul: [0x6b, 'none', 'DD>D'],
  idiv: [0x6c, 'none', 'II>I'],
  ldiv: [0x6d, 'none', 'JJ>J'],
  fdiv: [0x6e, 'none', 'FF>F'],
  ddiv: [0x6f, 'none', 'DD>D'],
  irem: [0x70, 'none', 'II>I'],
  lrem: [0x71, 'none', 'JJ>J'],
  frem: [0x72, 'none', 'FF>F'],
  drem: [0x73, 'none', 'DD>D'],
  ineg: [0x74, 'none', 'I>I'],
  lneg: [0x75, 'none', 'J>J'],
  fneg: [0x76, 'none', 'F>F'],
  dneg: [0x77, 'none', 'D>D'],
  ishl: [0x78, 'none', 'II>I'],
  lshl: [0x79, 'none', 'JI>J'],
  ishr: [0x7a, 'none', 'II>I'],
  lshr: [0x7b, 'none', 'JI>J'],
  iushr: [0x7c, 'none', 'II>I'],
  lushr: [0x7d, 'none', 'JI>J'],
  iand: [0x7e, 'none', 'II>I'],
  land: [0x7f, 'none', 'JJ>J'],
  ior: [0x80, 'none', 'II>I'],
  lor: [0x81, 'none', 'JJ>J'],
  ixor: [0x82, 'none', 'II>I'],
  lxor: [0x83, 'none', 'JJ>J'],
  iinc: [0x84, 'increment'],
  i2l: [0x85, 'none', 'I>J'],
  i2f: [0x86, 'none', 'I>F'],
  i2d: [0x87, 'none', 'I>D'],
  l2i: [0x88, 'none', 'J>I'],
  l2f: [0x89, 'none', 'J>F'],
  l2d: [0x8a, 'none', 'J>D'],
  f2i: [0x8b, 'none', 'F>I'],
  f2l: [0x8c, 'none', 'F>J'],
  f2d: [0x8d, 'none', 'F>D'],
  d2i: [0x8e, 'none', 'D>I'],
  d2l: [0x8f, 'none', 'D>J'],
  d2f: [0x90, 'none', 'D>F'],
  i2b: [0x91, 'none', 'I>I'],
  i2c: [0x92, 'none', 'I>I'],
  i2s: [0x93, 'none', 'I>I'],
  lcmp: [0x94, 'none', 'JJ>I'],
  fcmpl: [0x95, 'none', 'FF>I'],
  fcmpg: [0x96, 'none', 'FF>I'],
  dcmpl: [0x97, 'none', 'DD>I'],
  dcmpg: [0x98, 'none', 'DD>I'],
  ifeq: [0x99, 'branch', 'I>'],
  ifne: [0x9a, 'branch', 'I>'],
  iflt: [0x9b, 'branch', 'I>'],
  ifge: [0x9c, 'branch', 'I>'],
  ifgt: [0x9d, 'branch', 'I>'],
  ifle: [0x9e, 'branch', 'I>'],
  if_icmpeq: [0x9f, 'branch', 'II>'],
  if_icmpne: [0xa0, 'branch', 'II>'],
  if_icmplt: [0xa1, 'branch', 'II>'],
  if_icmpge: [0xa2, 'branch', 'II>'],
  if_icmpgt: [0xa3, 'branch', 'II>'],
  if_icmple: [0xa4, 'branch', 'II>'],
  if_acmpeq: [0xa5, 'branch', 'AA>'],
  if_acmpne: [0xa6, 'branch', 'AA>'],
  goto: [0xa7, 'branch', '>'],
  jsr: [0xa8, 'branch'],
  ret: [0xa9, 'local'],
  tableswitch: [0xaa, 'table', 'I>'],
  lookupswitch: [0xab, 'lookup', 'I>'],
  ireturn: [0xac, 'none'],
  lreturn: [0xad, 'none'],
  freturn: [0xae, 'none'],
  dreturn: [0xaf, 'none'],
  areturn: [0xb0, 'none'],
  return: [0xb1, 'none'],
  getstatic: [0xb2, 'field'],
  putstatic: [0xb3, 'field'],
  getfield: [0xb4, 'field'],
  putfield: [0xb5, 'field'],
  invokevirtual: [0xb6, 'method'],
  invokespecial: [0xb7, 'method'],
  invokestatic: [0xb8, 'method'],
  invokeinterface: [0xb9, 'interface-method'],
  invokedynamic: [0xba, 'call-site'],
  new: [0xbb, 'class'],
  newarray: [0xbc, 'element'],
  anewarray: [0xbd, 'class'],
  arraylength: [0xbe, 'none'],
  athrow: [0xbf, 'none'],
  checkcast: [0xc0, 'class'],
  instanceof: [0xc1, 'class'],
  monitorenter: [0xc2, 'none', 'A>'],
  monitorexit: [0xc3, 'none', 'A>'],
  wide: [0xc4, 'prefix'],
  multianewarray: [0xc5, 'dimensions'],
  ifnull: [0xc6, 'branch', 'A>'],
  ifnonnull: [0xc7, 'branch', 'A>'],
  goto_w: [0xc8, 'wide-branch', '>'],
  jsr_w: [0xc9, 'wide-branch'],
} as const satisfies Record<string, Row>;

/** An instruction's name. */
export type Mnemonic = keyof typeof TABLE;

/** What the table says about one instruction. */
export interface Opcode {
  readonly mnemonic: Mnemonic;
  readonly code: number;
  readonly encoding: Encoding;
  /** One letter for the type of each value that it pops, deepest first, if these types are fixed. */
  readonly pops: string | undefined;
  readonly pushes: string | undefined;
  /** `iload` for `iload_0`, `goto` for `goto_w`, and so on; otherwise the mnemonic itself. */
  readonly general: Mnemonic;
  /** Whether the next instruction can follow this one. */
  readonly continues: boolean;
}

function describe([mnemonic, [code, encoding, effect]]: [string, Row]): Opcode {
  const [pops, pushes] = effect?.split('>') ?? [];
  const general = encoding === 'implied-local' || mnemonic.endsWith('_w') ? mnemonic.slice(0, -2) : mnemonic;
  return {
    mnemonic: mnemonic as Mnemonic,
    code,
    encoding,
    pops,
    pushes,
    general: (general === 'ldc2' ? 'ldc' : general) as Mnemonic,
    continues: !/^(goto|jsr|ret$|athrow)|(switch|return)$/.test(mnemonic),
  };
}

export const OPCODES_BY_CODE: readonly Opcode[] = Object.entries<Row>(TABLE).map(describe);

/** The table's rows by mnemonic. */
export const OPCODES = Object.fromEntries(OPCODES_BY_CODE.map((opcode) => [opcode.mnemonic, opcode])) as Readonly<
  Record<Mnemonic, Opcode>
>;

/** The element types of `newarray`, whose operand counts them from 4. */
export const ELEMENT_TYPES = 'ZCFDBSIJ';
export const FIRST_ELEMENT_CODE = 4;
