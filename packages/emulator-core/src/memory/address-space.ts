import { LoadError } from '@callframe/machine';
import { GuestFault, hexadecimal } from './guest-fault.ts';
import { guestBias, mappingsEnd, offsetOf, pageSize, roundDownToPage, stackBottom, stackTop, Table } from './layout.ts';

/** What may be done with a page. The first three are numbered as `mmap` numbers them. */
export enum Access {
  None = 0,
  Read = 1,
  Write = 2,
  Execute = 4,
}

const accessBits = Access.Read | Access.Write | Access.Execute;
const mappedBit = 8;
/** Set while a page may hold something other than zeros. It counts against the memory limit. */
const committedBit = 16;
/** Set while instructions decoded from a page are cached. */
const watchedBit = 32;
/** Set on a page that was filled from a file, or is shared: discarding it must not turn it into zeros. */
const backedBit = 64;

const pageCount = 1 << 20;
const groupPages = 1 << 10;
const wasmPageSize = 0x1_0000;
const stackStride = 32 * pageSize;

/** Told when something that was derived from memory, such as translated code, goes out of date. */
export interface MemoryListener {
  /** These bytes, in a watched page, are about to change or to stop being executable. */
  codeChanging(address: number, size: number): void;
  /** A page can no longer be read, or written, as freely as before. */
  accessRevoked(page: number, access: Access): void;
  /** Instructions are about to mean something else, though their bytes stay the same. */
  meaningsChanging(): void;
  /** An access to a hooked page is about to be made. */
  hookedAccess(address: number, size: number, write: boolean): void;
}

/** The mapped pages, by number. Those that hold only zeros have no content. */
export type MemoryImage = Map<number, { readonly flags: number; readonly content: Uint8Array | undefined }>;

/** Engines reserve some 10 GiB of address space for a WebAssembly memory, however small it is. */
function reserveMemory(): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: guestBias / wasmPageSize });
  } catch (thrown) {
    if (!(thrown instanceof RangeError)) throw thrown;
    throw new LoadError("the emulator cannot reserve address space for the program's memory: is `ulimit -v` too low?");
  }
}

/** The guest's memory: its pages, their permissions, and a stack that grows on demand. */
export class AddressSpace {
  readonly wasmMemory = reserveMemory();
  /** Views of the whole WebAssembly memory. Mapping may replace them. */
  bytes = new Uint8Array(this.wasmMemory.buffer);
  view = new DataView(this.wasmMemory.buffer);
  listener: MemoryListener | undefined;
  /** Told of each access that the interpreter or the kernel makes. */
  onAccess: ((address: number, size: number, write: boolean) => void) | undefined;
  stackAccess: Access = Access.Read | Access.Write;
  private readonly pages = new Uint8Array(pageCount);
  /** For each group of pages, 1 if any has ever been mapped. Most groups never are. */
  private readonly usedGroups = new Uint8Array(pageCount / groupPages);
  /** The pages, mapped or not, on which every access must be reported. */
  private readonly hookedPages = new Set<number>();
  readonly pageLimit: number;
  committedPages = 0;

  constructor(limit: number) {
    this.pageLimit = Math.min(Math.floor(limit / pageSize), pageCount);
  }

  /** Gives whole pages these permissions, mapping those that are not. False if the limit or the host forbids it. */
  protect(address: number, size: number, access: Access): boolean {
    const first = address / pageSize;
    const end = first + size / pageSize;
    let flags = mappedBit;
    if (access !== Access.None) {
      let added = 0;
      for (let page = first; page < end; page++) if (!(this.pages[page] & committedBit)) added++;
      if (this.committedPages + added > this.pageLimit || !this.reach(address + size)) return false;
      // As on most processors, a page that can be written or run can be read.
      flags |= committedBit | access | Access.Read;
    }
    for (let page = first; page < end; page++)
      this.setFlags(page, flags | (this.pages[page] & (committedBit | backedBit)));
    return true;
  }

  unmap(address: number, size: number): void {
    for (let page = address / pageSize; page < (address + size) / pageSize; page++) {
      const committed = this.pages[page] & committedBit;
      this.setFlags(page, 0);
      if (committed) this.clear(page);
    }
  }

  /** Notes that mapped pages hold something other than private, anonymous memory. */
  markBacked(address: number, size: number): void {
    for (let page = address / pageSize; page < (address + size) / pageSize; page++) this.pages[page] |= backedBit;
  }

  isBacked(address: number): boolean {
    return (this.pages[address >>> 12] & backedBit) !== 0;
  }

  /** Turns mapped pages into zeros, whatever their permissions. */
  discard(address: number, size: number): void {
    for (let page = address / pageSize; page < (address + size) / pageSize; page++) {
      if (this.pages[page] & watchedBit) this.listener?.codeChanging(page * pageSize, pageSize);
      if (this.pages[page] & committedBit) this.clear(page);
    }
  }

  isMapped(address: number): boolean {
    return address >= 0 && address < stackTop && this.pages[address >>> 12] !== 0;
  }

  accessAt(address: number): Access {
    return address >= 0 && address < stackTop ? this.pages[address >>> 12] & accessBits : Access.None;
  }

  allows(address: number, size: number, access: Access): boolean {
    if (!(address < stackTop)) return false;
    for (let at = roundDownToPage(address); at < address + size; at += pageSize) {
      if (!(this.accessAt(at) & access)) return false;
    }
    return true;
  }

  /** Whether an access of at most a page needs nothing done first. Translated code makes the same test. */
  admits(address: number, size: number, write: boolean): boolean {
    const table = write ? Table.WriteLimits : Table.ReadLimits;
    return address >= 0 && address + size <= this.view.getUint32(table + (address >>> 12) * 4, true);
  }

  /** Prepares for an access and gives its offset in `bytes`, or throws its fault. */
  require(address: number, size: number, write: boolean): number {
    if (size > 0 && !this.admits(address, size, write)) {
      if (address >= stackTop || address < 0) throw this.accessFault(address, write);
      let isHooked = false;
      for (let at = address; at < address + size; at = roundDownToPage(at) + pageSize) {
        isHooked ||= this.hookedPages.has(at >>> 12);
        if (!(this.accessAt(at) & (write ? Access.Write : Access.Read))) this.growStackOrFault(at, write);
        if (write && this.pages[at >>> 12] & watchedBit) {
          this.listener?.codeChanging(at, Math.min(address + size - at, pageSize - (at % pageSize)));
        }
      }
      if (isHooked) this.listener?.hookedAccess(address, size, write);
    }
    this.onAccess?.(address, size, write);
    return offsetOf(address);
  }

  /** A view of guest memory, good until the next mapping. It throws as `require` does. */
  span(address: number, size: number, write: boolean): Uint8Array {
    const offset = this.require(address, size, write);
    return this.bytes.subarray(offset, offset + size);
  }

  /** The same as `span`, for fields. */
  record(address: number, size: number, write: boolean): DataView {
    const offset = this.require(address, size, write);
    return new DataView(this.bytes.buffer, offset, size);
  }

  /** Sets whether the listener hears of writes to a page. */
  watch(page: number, watched: boolean): void {
    if (watched && this.pages[page] & Access.Write) this.listener?.accessRevoked(page, Access.Write);
    this.pages[page] = (this.pages[page] & ~watchedBit) | (watched ? watchedBit : 0);
    this.updateLimits(page);
  }

  setHooked(page: number, isHooked: boolean): void {
    if (isHooked) this.hookedPages.add(page);
    else this.hookedPages.delete(page);
    this.updateLimits(page);
  }

  /** Whether a range can be read, once the stack has grown to hold it if it lies there. */
  reveal(address: number, size: number): boolean {
    for (
      let at = roundDownToPage(address);
      at >= stackBottom && at < Math.min(address + size, stackTop);
      at += pageSize
    )
      if (!this.isMapped(at)) this.protect(at, pageSize, this.stackAccess);
    return this.allows(address, size, Access.Read);
  }

  /** Visits the mapped pages by number, in order. */
  forEachMapped(visit: (page: number) => void): void {
    for (const [group, isUsed] of this.usedGroups.entries()) {
      for (let page = group * groupPages; isUsed && page < (group + 1) * groupPages; page++)
        if (this.pages[page] !== 0) visit(page);
    }
  }

  /** Copies the memory, sharing the pages that have not changed since an earlier image. */
  save(earlier: MemoryImage | undefined): MemoryImage {
    const image: MemoryImage = new Map();
    this.forEachMapped((page) => {
      const flags = this.pages[page] & ~watchedBit;
      let content = earlier?.get(page)?.content;
      if (flags & committedBit && !this.holds(page, content)) content = this.pageContent(page).slice();
      image.set(page, { flags, content: flags & committedBit ? content : undefined });
    });
    return image;
  }

  restore(image: MemoryImage): void {
    this.forEachMapped((page) => {
      if (!((image.get(page)?.flags ?? 0) & committedBit)) this.unmap(page * pageSize, pageSize);
    });
    for (const [page, { flags, content }] of image) {
      if (flags & committedBit && !this.holds(page, content)) {
        if (this.pages[page] & watchedBit) this.listener?.codeChanging(page * pageSize, pageSize);
        if (content) this.pageContent(page).set(content);
        else this.pageContent(page).fill(0);
      }
      this.setFlags(page, flags);
    }
  }

  /** Reading first keeps the host from giving real memory to a page that the guest never touched. */
  private clear(page: number): void {
    if (!this.holds(page, undefined)) this.pageContent(page).fill(0);
  }

  private holds(page: number, content: Uint8Array | undefined): boolean {
    const words = new Int32Array(this.bytes.buffer, offsetOf(page * pageSize), pageSize / 4);
    const expected = content && new Int32Array(content.buffer);
    for (let index = 0; index < words.length; index++) {
      if (words[index] !== (expected ? expected[index] : 0)) return false;
    }
    return true;
  }

  private pageContent(page: number): Uint8Array {
    const offset = offsetOf(page * pageSize);
    return this.bytes.subarray(offset, offset + pageSize);
  }

  private growStackOrFault(address: number, write: boolean): void {
    if (address >= stackBottom && address < stackTop && !this.isMapped(address)) {
      let end = roundDownToPage(address);
      while (end < stackTop && !this.isMapped(end)) end += pageSize;
      for (const lowest of [Math.max(stackBottom, address - stackStride), address]) {
        let start = roundDownToPage(address);
        while (start > lowest && !this.isMapped(start - pageSize)) start -= pageSize;
        if (this.protect(start, end - start, this.stackAccess)) return;
      }
      throw new GuestFault('out-of-memory', 'the stack has outgrown the memory limit', { address });
    }
    throw this.accessFault(address, write);
  }

  /** The fault for an access that is not allowed. */
  accessFault(address: number | bigint, write: boolean): GuestFault {
    const near = Number(address);
    const state = !this.isMapped(near) ? 'unmapped' : this.accessAt(near) ? 'read-only' : 'protected';
    const message = `${write ? 'write to' : 'read of'} ${state} address ${hexadecimal(address)}`;
    return new GuestFault('bad-address', message, { address: near });
  }

  private setFlags(page: number, flags: number): void {
    const before = this.pages[page];
    if (before & watchedBit && !(flags & Access.Execute)) this.listener?.codeChanging(page * pageSize, pageSize);
    if (before & ~flags & accessBits) this.listener?.accessRevoked(page, before & ~flags & accessBits);
    this.committedPages += ((flags & committedBit) - (before & committedBit)) / committedBit;
    this.pages[page] = flags | (this.pages[page] & watchedBit);
    if (flags !== 0) this.usedGroups[Math.floor(page / groupPages)] = 1;
    if ((before | flags) & accessBits) this.updateLimits(page);
  }

  private updateLimits(changed: number): void {
    for (let page = Math.max(changed - 1, 0); page <= changed; page++) {
      this.setLimit(Table.ReadLimits, page, Access.Read, Access.Read);
      this.setLimit(Table.WriteLimits, page, Access.Write | watchedBit, Access.Write);
    }
  }

  private setLimit(table: Table, page: number, mask: number, wanted: number): void {
    const reach = this.isOpen(page + 1, mask, wanted) ? 2 : 1;
    this.view.setUint32(table + page * 4, this.isOpen(page, mask, wanted) ? (page + reach) * pageSize : 0, true);
  }

  private isOpen(page: number, mask: number, wanted: number): boolean {
    return (this.pages[page] & mask) === wanted && !(this.hookedPages.size > 0 && this.hookedPages.has(page));
  }

  /** Grows the WebAssembly memory to hold guest addresses below `end`. */
  private reach(end: number): boolean {
    if (end > mappingsEnd || end + guestBias <= this.bytes.length) return true;
    // Each growth costs the host a system call and perhaps a collection, so take some to spare.
    const spare = Math.max(2 ** 22, this.committedPages * pageSize);
    const wanted = Math.min(end + spare, mappingsEnd) + guestBias;
    try {
      this.wasmMemory.grow(Math.ceil((wanted - this.bytes.length) / wasmPageSize));
    } catch {
      return false;
    }
    this.bytes = new Uint8Array(this.wasmMemory.buffer);
    this.view = new DataView(this.wasmMemory.buffer);
    return true;
  }
}
