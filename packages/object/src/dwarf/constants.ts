// The numbers of DWARF's tags, attributes and forms (DWARF 5, section 7), for the writer and the reader.

// biome-ignore format: a table
export enum Tag {
  Array = 0x01, Class = 0x02, Enumeration = 0x04, Parameter = 0x05, Block = 0x0b, Member = 0x0d, Pointer = 0x0f,
  Reference = 0x10, Unit = 0x11, Struct = 0x13, FunctionType = 0x15, Typedef = 0x16, Union = 0x17, MoreParameters = 0x18,
  Inlined = 0x1d, Subrange = 0x21, Basic = 0x24, Const = 0x26, Enumerator = 0x28, Function = 0x2e, Variable = 0x34,
  Volatile = 0x35, Restrict = 0x37, Namespace = 0x39, Atomic = 0x47,
}

// biome-ignore format: a table
export enum Attribute {
  Location = 0x02, Name = 0x03, ByteSize = 0x0b, BitsFromTop = 0x0c, BitSize = 0x0d, Lines = 0x10, LowPc = 0x11,
  HighPc = 0x12, Language = 0x13, Directory = 0x1b, Value = 0x1c, Inline = 0x20, Producer = 0x25, Prototyped = 0x27,
  UpperBound = 0x2f, Origin = 0x31, Count = 0x37, MemberOffset = 0x38, File = 0x3a, Line = 0x3b, Declaration = 0x3c,
  Encoding = 0x3e, External = 0x3f, FrameBase = 0x40, Specification = 0x47, Type = 0x49, Ranges = 0x55, CallColumn = 0x57,
  CallFile = 0x58, CallLine = 0x59, BitOffset = 0x6b, StringOffsetsBase = 0x72, AddressBase = 0x73, RangeListsBase = 0x74,
  LocationListsBase = 0x8c, GnuVector = 0x2107,
}

// biome-ignore format: a table
export enum Form {
  Address = 0x01, Block2 = 0x03, Block4, Data2, Data4, Data8, String, Block, Block1, Data1, FlagByte, Signed,
  StringOffset, Unsigned, GlobalReference, Reference1, Reference2, Reference, Reference8, ReferenceUnsigned, Indirect,
  SectionOffset, Expression, Flag, StringIndex, AddressIndex, Data16 = 0x1e, LineStringOffset, Signature, ImplicitConstant,
  LocationListIndex, RangeListIndex, StringIndex1 = 0x25, StringIndex2, StringIndex3, StringIndex4,
  AddressIndex1, AddressIndex2, AddressIndex3, AddressIndex4,
}

export const ENCODINGS = {
  boolean: 2,
  float: 4,
  signed: 5,
  'signed-char': 6,
  unsigned: 7,
  'unsigned-char': 8,
} as const;
