// Calls that map memory.
import { Access, type AddressSpace } from '../../memory/address-space.ts';
import {
  lowestAddress,
  mappingsEnd,
  mappingsStart,
  offsetOf,
  pageSize,
  roundUpToPage,
  stackBottom,
  stackTop,
} from '../../memory/layout.ts';
import type { Call } from '../call.ts';
import { fail, orFail } from '../errors.ts';
import type { Handler, Handlers, Process } from '../process.ts';

enum MapFlag {
  Shared = 0x1,
  Private = 0x2,
  Fixed = 0x10,
  Anonymous = 0x20,
  FixedIfFree = 0x10_0000,
}

const mayMove = 1;
/** `MADV_DONTNEED`, and the other advice that would change what a program sees. The rest are hints. */
const discard = 4;
const unsupportedAdvice = [9, 24, 100, 101, 102];
const anyAccess = Access.Read | Access.Write | Access.Execute;

/** Only these addresses have a place in the WebAssembly memory. */
function isMappable(address: number, size: number): boolean {
  const end = address + size;
  return (address >= lowestAddress && end <= mappingsEnd) || (address >= stackBottom && end <= stackTop);
}

function everyPage(address: number, size: number, test: (address: number) => boolean): boolean {
  if (!isMappable(address, size)) return false;
  for (let at = address; at < address + size; at += pageSize) if (!test(at)) return false;
  return true;
}

function isFree(memory: AddressSpace, address: number, size: number): boolean {
  return everyPage(address, size, (at) => !memory.isMapped(at));
}

function findRoom(memory: AddressSpace, size: number): number {
  let start = mappingsStart;
  for (let at = start; at < start + size; at += pageSize) {
    if (start + size > mappingsEnd) fail('ENOMEM');
    if (memory.isMapped(at)) start = at + pageSize;
  }
  return start;
}

/** The first two arguments, as whole pages. */
function rangeIn(call: Call): [address: number, size: number] {
  if (call.unsigned(0) % pageSize !== 0) fail('EINVAL');
  return [call.unsigned(0), roundUpToPage(call.unsigned(1))];
}

function mappedRangeIn(call: Call): [address: number, size: number] {
  const range = rangeIn(call);
  return everyPage(...range, (at) => call.memory.isMapped(at)) ? range : fail('ENOMEM');
}

function protect(memory: AddressSpace, address: number, size: number, access: Access): undefined {
  if (!memory.protect(address, size, access)) fail('ENOMEM');
}

function contentOf(memory: AddressSpace, address: number, size: number): Uint8Array {
  return memory.bytes.subarray(offsetOf(address), offsetOf(address) + size);
}

/** A file is copied in. A shared mapping would have to follow the file's changes, and so is refused. */
function map(call: Call, process: Process, position: number): number {
  const { memory } = call;
  const [size, access, flags] = [roundUpToPage(call.unsigned(1)), call.int(2) & anyAccess, call.int(3)];
  const source = flags & MapFlag.Anonymous ? undefined : process.descriptors.get(call.int(4));
  if (size === 0 || position % pageSize !== 0 || !(flags & (MapFlag.Shared | MapFlag.Private))) fail('EINVAL');
  if (source && !source.canRead) fail('EACCES');
  const file = source?.status().kind === 'file' ? source.file : undefined;
  if (source && (!file || flags & MapFlag.Shared)) fail('ENODEV');
  let address = roundUpToPage(call.unsigned(0));
  if (flags & (MapFlag.Fixed | MapFlag.FixedIfFree)) {
    if (!isMappable(...rangeIn(call))) fail('ENOMEM');
    if (flags & MapFlag.FixedIfFree && !isFree(memory, address, size)) fail('EEXIST');
    memory.unmap(address, size);
  } else if (!isFree(memory, address, size)) {
    address = findRoom(memory, size);
  }
  if (file) {
    protect(memory, address, size, Access.Read);
    orFail(file.read(contentOf(memory, address, size), position));
  }
  protect(memory, address, size, access);
  if (file && access & Access.Execute) process.libraries.mapped(file, position, address);
  if (file || flags & MapFlag.Shared) memory.markBacked(address, size);
  return address;
}

function remap(call: Call): number {
  const { memory } = call;
  const [address, size] = rangeIn(call);
  const wanted = roundUpToPage(call.unsigned(2));
  const access = memory.accessAt(address);
  if (size === 0 || wanted === 0 || call.int(3) & ~mayMove) fail('EINVAL');
  if (!everyPage(address, size, (at) => memory.isMapped(at) && memory.accessAt(at) === access)) fail('EFAULT');
  if (wanted <= size) {
    memory.unmap(address + wanted, size - wanted);
  } else if (memory.isBacked(address)) {
    // The file is no longer at hand to fill the new pages.
    fail('ENOMEM');
  } else if (isFree(memory, address + size, wanted - size)) {
    protect(memory, address + size, wanted - size, access);
  } else {
    const moved = call.int(3) && access ? findRoom(memory, wanted) : fail('ENOMEM');
    protect(memory, moved, wanted, access);
    contentOf(memory, moved, size).set(contentOf(memory, address, size));
    memory.unmap(address, size);
    return moved;
  }
  return address;
}

const advise: Handler = (call) => {
  const { memory } = call;
  const [address, size] = mappedRangeIn(call);
  if (call.int(2) !== discard) return unsupportedAdvice.includes(call.int(2)) ? 'EINVAL' : 0;
  // Only private, anonymous pages go back to zeros. The others would have to be read again.
  if (!everyPage(address, size, (at) => !memory.isBacked(at))) return 'EINVAL';
  memory.discard(address, size);
  return 0;
};

export const memoryCalls: Handlers = {
  brk: (call, process) => {
    const { memory } = call;
    const wanted = call.unsigned(0);
    if (wanted < process.heapStart) return process.heapEnd;
    const [before, after] = [roundUpToPage(process.heapEnd), roundUpToPage(wanted)];
    if (after <= before) memory.unmap(after, before - after);
    else if (!isFree(memory, before, after - before) || !memory.protect(before, after - before, Access.Write))
      return process.heapEnd;
    process.heapEnd = wanted;
    return wanted;
  },
  mmap: (call, process) => map(call, process, call.unsigned(5)),
  mmap2: (call, process) => map(call, process, call.unsigned(5) * pageSize),
  munmap: (call) => {
    const [address, size] = rangeIn(call);
    if (size === 0) return 'EINVAL';
    call.memory.unmap(address, Math.min(size, stackTop - address));
    return 0;
  },
  mprotect: (call) => protect(call.memory, ...mappedRangeIn(call), call.int(2) & anyAccess),
  mremap: remap,
  madvise: advise,
  // No mapping is shared with a file, so there is nothing to write back.
  msync: (call) => void mappedRangeIn(call),
};
