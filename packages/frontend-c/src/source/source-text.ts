import { IntList } from './int-list.ts';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const BACKSLASH = 92;
const QUESTION_MARK = 63;
const TRIGRAPH_ENDINGS = "=(/)'<!>-";
const TRIGRAPH_MEANINGS = '#[\\]^{|}~';

/**
 * A file after translation phases 1 and 2 (C11 5.1.1.2): no BOM, a line feed at the end of every line, and no line
 * splices, so that the lexer never has to look for them.
 */
export class SourceText {
  /** A line feed and a zero byte follow the text, to stop the lexer's loops. */
  readonly bytes: Uint8Array;
  /** The offset of that zero byte. */
  readonly end: number;
  /** The offsets at which a spliced line carries on. */
  private readonly splices: number[] = [];
  private starts: IntList | undefined;

  constructor(content: Uint8Array, trigraphs: boolean) {
    const text = content[0] === 0xef && content[1] === 0xbb && content[2] === 0xbf ? content.subarray(3) : content;
    const bytes = new Uint8Array(text.length + 4);
    bytes.set(text);
    for (let at = bytes.indexOf(CARRIAGE_RETURN); at >= 0; at = bytes.indexOf(CARRIAGE_RETURN, at + 1)) {
      if (bytes[at + 1] !== LINE_FEED) bytes[at] = LINE_FEED;
    }
    const length = this.splice(bytes, trigraphs ? replaceTrigraphs(bytes, text.length) : text.length);
    bytes.fill(0, length);
    bytes[length] = LINE_FEED;
    this.bytes = bytes;
    this.end = length + 1;
  }

  /** Where each physical line begins. */
  get lineStarts(): IntList {
    this.starts ??= this.findLineStarts();
    return this.starts;
  }

  /** Like gcc, this allows blanks between the backslash and the end of the line. */
  private splice(bytes: Uint8Array, length: number): number {
    let kept = 0;
    let from = 0;
    for (let at = bytes.indexOf(BACKSLASH); at >= 0 && at < length; at = bytes.indexOf(BACKSLASH, at + 1)) {
      let after = at + 1;
      while (bytes[after] === 32 || bytes[after] === 9 || bytes[after] === CARRIAGE_RETURN) after++;
      if (bytes[after] !== LINE_FEED || after >= length) continue;
      bytes.copyWithin(kept, from, at);
      kept += at - from;
      from = after + 1;
      this.splices.push(kept);
    }
    bytes.copyWithin(kept, from, length);
    return kept + length - from;
  }

  private findLineStarts(): IntList {
    const { bytes, splices } = this;
    const starts = new IntList();
    starts.push(0);
    let splice = 0;
    const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
    for (let word = nextWithLineFeed(words, 0); word < words.length; word = nextWithLineFeed(words, word + 1)) {
      for (let at = 4 * word; at < 4 * word + 4; at++) {
        if (bytes[at] !== LINE_FEED) continue;
        while (splice < splices.length && splices[splice] <= at) starts.push(splices[splice++]);
        starts.push(at + 1);
      }
    }
    return starts;
  }
}

/** Searches four bytes at a time. Subtracting 1 from each byte borrows only in a word that has a zero byte. */
function nextWithLineFeed(words: Int32Array, from: number): number {
  let index = from;
  for (; index < words.length; index++) {
    const differences = words[index] ^ 0x0a0a0a0a;
    if ((differences - 0x01010101) & ~differences & 0x80808080) break;
  }
  return index;
}

function replaceTrigraphs(bytes: Uint8Array, length: number): number {
  let kept = 0;
  for (let at = 0; at < length; at++) {
    const opens = bytes[at] === QUESTION_MARK && bytes[at + 1] === QUESTION_MARK;
    const trigraph = opens ? TRIGRAPH_ENDINGS.indexOf(String.fromCharCode(bytes[at + 2])) : -1;
    bytes[kept++] = trigraph < 0 ? bytes[at] : TRIGRAPH_MEANINGS.charCodeAt(trigraph);
    if (trigraph >= 0) at += 2;
  }
  return kept;
}
