/** The kinds of token. Order matters: the comments name the ranges that other code tests for. */
export enum Token {
  // Markers, which have no text.
  End,
  Newline,
  /** A `#` that opens a line. */
  Directive,
  /** Stands for an empty macro argument beside `##`. */
  Placemarker,

  // Punctuators, in the order of PUNCTUATORS. The compound assignments are in the order of Star to Bar.
  LeftParenthesis,
  RightParenthesis,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Semicolon,
  Comma,
  Colon,
  Question,
  Dot,
  Ellipsis,
  Arrow,
  Hash,
  HashHash,
  Tilde,
  Bang,
  Increment,
  Decrement,
  Star,
  Slash,
  Percent,
  Plus,
  Minus,
  ShiftLeft,
  ShiftRight,
  Ampersand,
  Caret,
  Bar,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  And,
  Or,
  Assign,
  StarAssign,
  SlashAssign,
  PercentAssign,
  PlusAssign,
  MinusAssign,
  ShiftLeftAssign,
  ShiftRightAssign,
  AmpersandAssign,
  CaretAssign,
  BarAssign,

  Number,
  Character,
  String,
  /** A byte that begins no token, or a quotation that is not closed. */
  Stray,

  // From here on, all are identifiers to the preprocessor.
  Identifier,
  If,
  Else,
  While,
  Do,
  For,
  Switch,
  Case,
  Default,
  Goto,
  Break,
  Continue,
  Return,
  Sizeof,
  Alignof,
  PreferredAlignof,
  Generic,
  StaticAssert,
  Asm,
  Label,
  Extension,
  VaArg,
  ConvertVector,
  Offsetof,
  TypesCompatible,
  ComplexPart,

  // From here on, all begin declaration specifiers.
  Typedef,
  Extern,
  Static,
  Auto,
  Register,
  ThreadLocal,
  Constexpr,
  Inline,
  Noreturn,
  Alignas,
  Attribute,
  Convention,
  Const,
  Volatile,
  Restrict,
  Atomic,
  Struct,
  Union,
  Enum,
  Typeof,
  TypeofUnqual,
  AutoType,
  Void,
  Bool,
  Char,
  Short,
  Int,
  Long,
  Float,
  Double,
  Signed,
  Unsigned,
  Complex,
  Int128,
}

/** The text of each punctuator, from `Token.LeftParenthesis` on. */
export const PUNCTUATORS: readonly string[] = (
  '( ) [ ] { } ; , : ? . ... -> # ## ~ ! ++ -- * / % + - << >> & ^ | ' +
  '< > <= >= == != && || = *= /= %= += -= <<= >>= &= ^= |='
).split(' ');

export const DIGRAPHS: Readonly<Record<string, Token>> = {
  '<:': Token.LeftBracket,
  ':>': Token.RightBracket,
  '<%': Token.LeftBrace,
  '%>': Token.RightBrace,
  '%:': Token.Hash,
  '%:%:': Token.HashHash,
};

export function punctuatorText(kind: Token): string {
  return PUNCTUATORS[kind - Token.LeftParenthesis];
}

/** How tightly a binary operator binds, from 1 for `||` to 10 for `*`; 0 for any other token. */
export function binaryPrecedence(kind: Token): number {
  switch (kind) {
    case Token.Star:
    case Token.Slash:
    case Token.Percent:
      return 10;
    case Token.Plus:
    case Token.Minus:
      return 9;
    case Token.ShiftLeft:
    case Token.ShiftRight:
      return 8;
    case Token.Less:
    case Token.Greater:
    case Token.LessEqual:
    case Token.GreaterEqual:
      return 7;
    case Token.Equal:
    case Token.NotEqual:
      return 6;
    case Token.Ampersand:
      return 5;
    case Token.Caret:
      return 4;
    case Token.Bar:
      return 3;
    case Token.And:
      return 2;
    case Token.Or:
      return 1;
    default:
      return 0;
  }
}
