// The tree of entries that makes up .debug_info, and its encoding (DWARF 4, section 7.5).
import { addressOf, difference, type Immediate, immediate, type Label } from '../model/immediate.ts';
import type { Stream } from '../stream/stream.ts';
import { type Attribute, Form, type Tag } from './constants.ts';

/** An attribute's value that writes itself, such as an address or an expression. */
export interface EncodedValue {
  readonly form: Form;
  readonly write: (stream: Stream) => void;
}

/** A number is unsigned, a bigint signed. An attribute that is `undefined` or `false` is left out. */
type Content = string | number | bigint | boolean | Entry | EncodedValue | undefined;

export class Entry {
  readonly tag: Tag;
  readonly attributes: [Attribute, Exclude<Content, undefined>][] = [];
  readonly children: Entry[] = [];

  constructor(tag: Tag) {
    this.tag = tag;
  }

  with(attribute: Attribute, content: Content): this {
    if (content !== undefined && content !== false) this.attributes.push([attribute, content]);
    return this;
  }

  addChild(tag: Tag): Entry {
    const child = new Entry(tag);
    this.children.push(child);
    return child;
  }
}

export function address(value: Immediate): EncodedValue {
  return { form: Form.Address, write: (stream) => stream.data(stream.processor.wordSize, value) };
}

export function distance(end: Label, start: Label): EncodedValue {
  return { form: Form.Data4, write: (stream) => stream.data(4, difference(end, start)) };
}

export function sectionOffset(label: Label): EncodedValue {
  return { form: Form.SectionOffset, write: (stream) => stream.data(4, addressOf(label)) };
}

/** A program for DWARF's stack machine: some bytes, then perhaps an operand the size of an address and more bytes. */
export function expression(bytes: readonly number[], operand?: Immediate, after: readonly number[] = []): EncodedValue {
  const write = (stream: Stream): void => {
    const { wordSize } = stream.processor;
    stream.bytes(Uint8Array.of(bytes.length + (operand ? wordSize : 0) + after.length, ...bytes));
    if (operand) stream.data(wordSize, operand);
    if (after.length > 0) stream.bytes(Uint8Array.from(after));
  };
  return { form: Form.Expression, write };
}

function formOf(content: Exclude<Content, undefined>): Form {
  if (typeof content === 'object') return content instanceof Entry ? Form.Reference : content.form;
  if (typeof content === 'string') return Form.String;
  return typeof content === 'boolean' ? Form.Flag : typeof content === 'bigint' ? Form.Signed : Form.Unsigned;
}

/** Writes .debug_info and .debug_abbrev for one unit. Entries of the same shape share an abbreviation. */
export function writeEntries(stream: Stream, unit: Entry): void {
  const [start, afterLength, end, abbreviationsStart] = Array.from({ length: 4 }, () => stream.newLabel());
  const encoder = new TextEncoder();
  const abbreviations = new Map<string, number>();
  const labels = new Map<Entry, number>();
  const labelOf = (entry: Entry): number => {
    const label = labels.get(entry) ?? stream.newLabel();
    labels.set(entry, label);
    return label;
  };
  const writeEntry = (entry: Entry): void => {
    const forms = entry.attributes.flatMap(([attribute, content]) => [attribute, formOf(content)]);
    const shape = String.fromCharCode(entry.tag, Number(entry.children.length > 0), ...forms, 0, 0);
    if (!abbreviations.has(shape)) abbreviations.set(shape, abbreviations.size + 1);
    stream.label(labelOf(entry));
    stream.leb128(false, immediate(abbreviations.get(shape) as number));
    for (const [, content] of entry.attributes) {
      if (content instanceof Entry) stream.data(4, difference(labelOf(content), start));
      else if (typeof content === 'object') content.write(stream);
      else if (typeof content === 'string') stream.bytes(encoder.encode(`${content}\0`));
      else if (typeof content !== 'boolean') stream.leb128(typeof content === 'bigint', immediate(content));
    }
  };

  stream.section('.debug_info');
  stream.label(start);
  stream.data(4, difference(end, afterLength));
  stream.label(afterLength);
  stream.data(2, immediate(4));
  stream.data(4, addressOf(abbreviationsStart));
  stream.data(1, immediate(stream.processor.wordSize));
  // An `undefined` stands for the zero that ends a list of children.
  for (const pending: (Entry | undefined)[] = [unit]; pending.length > 0; ) {
    const entry = pending.pop();
    if (entry) writeEntry(entry);
    else stream.zeros(1);
    if (entry?.children.length) for (const child of [undefined, ...entry.children.toReversed()]) pending.push(child);
  }
  stream.label(end);

  stream.section('.debug_abbrev');
  stream.label(abbreviationsStart);
  for (const [shape, code] of abbreviations) {
    stream.leb128(false, immediate(code));
    for (const number of shape) stream.leb128(false, immediate(number.charCodeAt(0)));
  }
  stream.zeros(1);
}
