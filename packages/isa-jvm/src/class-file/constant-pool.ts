import { compileError } from '@callframe/ir/diagnostics';
import { isClassName, isFieldDescriptor, isMethodDescriptor } from '../instructions/descriptors.ts';
import type { Constant, DynamicSite, Member, MethodHandle } from '../instructions/instruction.ts';
import { type ByteReader, ByteWriter, malformed } from './bytes.ts';

enum Tag {
  Text = 1,
  Integer = 3,
  Float,
  Long,
  Double,
  Class,
  String,
  Field,
  Method,
  InterfaceMethod,
  NameAndType,
  MethodHandle = 15,
  MethodType,
  Dynamic,
  InvokeDynamic,
  Module,
  Package,
}

/** A method handle whose reference kind is at most this one names a field, not a method. */
const LAST_FIELD_BEHAVIOR = 4;
const DEEPEST_DYNAMIC_CONSTANT = 16;

interface Entry {
  readonly tag: Tag;
  readonly first: number;
  readonly second: number;
  readonly text?: string;
}

const scratch = new DataView(new ArrayBuffer(8));

/** The constant pool of a file being read. Every look-up checks the entry's kind. */
export class PoolReader {
  /** Each bootstrap method's handle, then its arguments, as indices. */
  bootstrapMethods: readonly (readonly number[])[] = [];
  private readonly entries: (Entry | undefined)[] = [undefined];
  private readonly members = new Map<number, Member>();
  private readonly sites = new Map<number, DynamicSite>();

  constructor(input: ByteReader) {
    for (const count = input.short(); this.entries.length < count; ) {
      const entry = readEntry(input);
      this.entries.push(entry);
      if (entry.tag === Tag.Long || entry.tag === Tag.Double) this.entries.push(undefined);
    }
  }

  private entry(index: number, what: string, ...tags: Tag[]): Entry {
    const entry = this.entries[index];
    if (!entry || !tags.includes(entry.tag)) throw malformed(`constant #${index} should be ${what}`);
    return entry;
  }

  text(index: number): string {
    return this.entry(index, 'text', Tag.Text).text ?? '';
  }

  descriptor(index: number, of: 'field' | 'method'): string {
    const text = this.text(index);
    if (of === 'field' ? isFieldDescriptor(text) : isMethodDescriptor(text)) return text;
    throw malformed(`${JSON.stringify(text)} is not a ${of} descriptor`);
  }

  className(index: number): string {
    const name = this.text(this.entry(index, 'a class', Tag.Class).first);
    if (!isClassName(name)) throw malformed(`${JSON.stringify(name)} is not a class name`);
    return name;
  }

  private nameAndType(index: number, of: 'field' | 'method'): { name: string; descriptor: string } {
    const { first, second } = this.entry(index, 'a name and type', Tag.NameAndType);
    return { name: this.text(first), descriptor: this.descriptor(second, of) };
  }

  member(index: number, of: 'field' | 'method'): Member {
    const { tag, first, second } =
      of === 'field'
        ? this.entry(index, 'a field', Tag.Field)
        : this.entry(index, 'a method', Tag.Method, Tag.InterfaceMethod);
    let member = this.members.get(index);
    if (!member) {
      member = { owner: this.className(first), ...this.nameAndType(second, of) };
      if (tag === Tag.InterfaceMethod) member = { ...member, isInterface: true };
      this.members.set(index, member);
    }
    return member;
  }

  private methodHandle(index: number): MethodHandle {
    const { first, second } = this.entry(index, 'a method handle', Tag.MethodHandle);
    const member = this.member(second, first <= LAST_FIELD_BEHAVIOR ? 'field' : 'method');
    return { kind: 'method-handle', behavior: first, member };
  }

  callSite(index: number): DynamicSite {
    this.entry(index, 'a call site', Tag.InvokeDynamic);
    return this.dynamicSite(index, 0);
  }

  private dynamicSite(index: number, depth: number): DynamicSite {
    const known = this.sites.get(index);
    if (known) return known;
    const { tag, first, second } = this.entry(index, 'dynamic', Tag.Dynamic, Tag.InvokeDynamic);
    if (first >= this.bootstrapMethods.length) throw malformed(`bootstrap method ${first} is missing`);
    if (depth > DEEPEST_DYNAMIC_CONSTANT) throw malformed('dynamic constants are nested too deeply');
    const [handle, ...rest] = this.bootstrapMethods[first];
    const site: DynamicSite = {
      kind: 'dynamic',
      ...this.nameAndType(second, tag === Tag.Dynamic ? 'field' : 'method'),
      bootstrap: this.methodHandle(handle),
      arguments: rest.map((each) => this.constant(each, depth + 1)),
    };
    this.sites.set(index, site);
    return site;
  }

  constant(index: number, depth = 0): Constant {
    const { tag, first, second } = this.entries[index] ?? { tag: Tag.Text, first: 0, second: 0 };
    scratch.setInt32(0, first);
    scratch.setInt32(4, second);
    switch (tag) {
      case Tag.Integer:
        return { kind: 'int', value: first };
      case Tag.Float:
        return { kind: 'float', value: scratch.getFloat32(0) };
      case Tag.Long:
        return { kind: 'long', value: scratch.getBigInt64(0) };
      case Tag.Double:
        return { kind: 'double', value: scratch.getFloat64(0) };
      case Tag.String:
        return { kind: 'string', value: this.text(first) };
      case Tag.Class:
        return { kind: 'class', value: this.className(index) };
      case Tag.MethodType:
        return { kind: 'method-type', value: this.descriptor(first, 'method') };
      case Tag.MethodHandle:
        return this.methodHandle(index);
      case Tag.Dynamic:
        return this.dynamicSite(index, depth);
      default:
        throw malformed(`constant #${index} should be a loadable value`);
    }
  }
}

function readEntry(input: ByteReader): Entry {
  const tag: Tag = input.byte();
  switch (tag) {
    case Tag.Text:
      return { tag, first: 0, second: 0, text: decodeText(input.take(input.short())) };
    case Tag.Integer:
    case Tag.Float:
      return { tag, first: input.signedInt(), second: 0 };
    case Tag.Long:
    case Tag.Double:
      return { tag, first: input.signedInt(), second: input.signedInt() };
    case Tag.Class:
    case Tag.String:
    case Tag.MethodType:
    case Tag.Module:
    case Tag.Package:
      return { tag, first: input.short(), second: 0 };
    case Tag.MethodHandle:
      return { tag, first: input.byte(), second: input.short() };
    case Tag.Field:
    case Tag.Method:
    case Tag.InterfaceMethod:
    case Tag.NameAndType:
    case Tag.Dynamic:
    case Tag.InvokeDynamic:
      return { tag, first: input.short(), second: input.short() };
    default:
      throw malformed(`the constant pool has an entry of unknown kind ${tag}`);
  }
}

/** Class files hold "modified UTF-8": each UTF-16 unit is encoded alone, and zero takes two bytes. */
function decodeText(bytes: Uint8Array): string {
  const units: number[] = [];
  for (let index = 0; index < bytes.length; ) {
    let unit = bytes[index++];
    if (unit === 0 || unit >> 6 === 2 || unit >= 0xf0) throw malformed('text in the constant pool is badly encoded');
    if (unit >= 0x80) {
      let following = unit >= 0xe0 ? 2 : 1;
      for (unit &= 0x3f >> following; following > 0; following--) {
        if (bytes[index] >> 6 !== 2) throw malformed('text in the constant pool is badly encoded');
        unit = (unit << 6) | (bytes[index++] & 0x3f);
      }
    }
    units.push(unit);
  }
  return String.fromCharCode(...units);
}

function encodeText(text: string): Uint8Array {
  const bytes = new Uint8Array(3 * text.length);
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit > 0 && unit < 0x80) {
      bytes[length++] = unit;
      continue;
    }
    if (unit >= 0x800) bytes[length++] = 0xe0 | (unit >> 12);
    bytes[length++] = unit >= 0x800 ? 0x80 | ((unit >> 6) & 0x3f) : 0xc0 | (unit >> 6);
    bytes[length++] = 0x80 | (unit & 0x3f);
  }
  if (length > 0xffff) throw compileError('class-limit', 'a name or string in a class file has at most 65,535 bytes');
  return bytes.subarray(0, length);
}

/** The constant pool of a file being written. Each method gives the index of an entry, adding it if it is new. */
export class PoolWriter {
  readonly bootstrapMethods: number[][] = [];
  private readonly output = new ByteWriter();
  private readonly texts = new Map<string, number>();
  private readonly pairs = new Map<number | string, number>();
  private readonly members = new Map<Member, number>();
  private readonly sites = new Map<DynamicSite, number>();
  private count = 1;

  private allocate(slots: number): number {
    this.count += slots;
    if (this.count > 0xffff) throw compileError('class-limit', 'a class has room for at most 65,534 constants');
    return this.count - slots;
  }

  text(text: string): number {
    let index = this.texts.get(text);
    if (index === undefined) {
      const bytes = encodeText(text);
      this.output.byte(Tag.Text).short(bytes.length).bytes(bytes);
      index = this.allocate(1);
      this.texts.set(text, index);
    }
    return index;
  }

  /** An entry whose content is `size` bytes: those of `bits`, and beyond four those of `moreBits`. */
  private fixed(tag: Tag, size: number, bits: number, moreBits = 0): number {
    const key = size === 8 ? `${tag} ${bits} ${moreBits}` : tag * 2 ** 32 + (bits >>> 0);
    let index = this.pairs.get(key);
    if (index === undefined) {
      this.output.byte(tag);
      for (let shift = 8 * Math.min(size, 4) - 8; shift >= 0; shift -= 8) this.output.byte(bits >> shift);
      if (size === 8) this.output.int(moreBits);
      index = this.allocate(size === 8 ? 2 : 1);
      this.pairs.set(key, index);
    }
    return index;
  }

  className(name: string): number {
    return this.fixed(Tag.Class, 2, this.text(name));
  }

  private typed(tag: Tag, first: number, { name, descriptor }: Member | DynamicSite): number {
    const nameAndType = this.fixed(Tag.NameAndType, 4, (this.text(name) << 16) | this.text(descriptor));
    return this.fixed(tag, 4, (first << 16) | nameAndType);
  }

  member(member: Member): number {
    let index = this.members.get(member);
    if (index === undefined) {
      const methodTag = member.isInterface ? Tag.InterfaceMethod : Tag.Method;
      index = this.typed(member.descriptor[0] === '(' ? methodTag : Tag.Field, this.className(member.owner), member);
      this.members.set(member, index);
    }
    return index;
  }

  constant(constant: Constant): number {
    switch (constant.kind) {
      case 'int':
        return this.fixed(Tag.Integer, 4, constant.value);
      case 'float':
        scratch.setFloat32(0, constant.value);
        return this.fixed(Tag.Float, 4, scratch.getInt32(0));
      case 'long':
        scratch.setBigInt64(0, constant.value);
        return this.fixed(Tag.Long, 8, scratch.getInt32(0), scratch.getInt32(4));
      case 'double':
        scratch.setFloat64(0, constant.value);
        return this.fixed(Tag.Double, 8, scratch.getInt32(0), scratch.getInt32(4));
      case 'string':
        return this.fixed(Tag.String, 2, this.text(constant.value));
      case 'class':
        return this.className(constant.value);
      case 'method-type':
        return this.fixed(Tag.MethodType, 2, this.text(constant.value));
      case 'method-handle':
        return this.fixed(Tag.MethodHandle, 3, (constant.behavior << 16) | this.member(constant.member));
      case 'dynamic':
        return this.dynamicSite(constant);
    }
  }

  private dynamicSite(site: DynamicSite): number {
    let index = this.sites.get(site);
    if (index === undefined) {
      const parts = [site.bootstrap, ...site.arguments].map((each) => this.constant(each));
      const tag = site.descriptor[0] === '(' ? Tag.InvokeDynamic : Tag.Dynamic;
      index = this.typed(tag, this.bootstrapMethods.push(parts) - 1, site);
      this.sites.set(site, index);
    }
    return index;
  }

  writeTo(output: ByteWriter): void {
    output.short(this.count).bytes(this.output.finish());
  }
}
