import type { DirectoryEntry, OpenFile } from '@callframe/machine';
import { fail } from './errors.ts';

export enum OpenFlag {
  WriteOnly = 0o1,
  ReadWrite = 0o2,
  AccessMode = 0o3,
  Create = 0o100,
  Exclusive = 0o200,
  Truncate = 0o1000,
  Append = 0o2000,
  NonBlocking = 0o4000,
  Directory = 0o200000,
  CloseOnExecute = 0o2000000,
  Nameless = 0o20000000,
}

export type Stream = 'stdin' | 'stdout' | 'stderr' | 'null';

/** What `open` makes, and duplicated descriptors share. */
export type Description = { flags: number; position: number } & (
  | { readonly kind: 'stream'; readonly stream: Stream }
  | { readonly kind: 'file'; readonly file: OpenFile }
  | { readonly kind: 'directory'; readonly path: string; entries?: readonly DirectoryEntry[] }
);

export const descriptorLimit = 1024;

export function openStream(stream: Stream, flags: number): Description {
  return { kind: 'stream', stream, flags, position: 0 };
}

/** A process's open files, by number. */
export class Descriptors {
  /** Only remembered, as no other program can be started. */
  closeOnExecute = new Set<number>();
  private table: (Description | undefined)[] = [
    openStream('stdin', 0),
    openStream('stdout', OpenFlag.WriteOnly),
    openStream('stderr', OpenFlag.WriteOnly),
  ];

  find(descriptor: number): Description | undefined {
    return this.table[descriptor];
  }

  get(descriptor: number): Description {
    return this.table[descriptor] ?? fail('EBADF');
  }

  firstFree(lowest: number = 0): number {
    let descriptor = lowest;
    while (this.table[descriptor]) descriptor++;
    return descriptor < descriptorLimit ? descriptor : fail('EMFILE');
  }

  /** Closes what the descriptor was, and gives it back. */
  set(descriptor: number, description: Description | undefined, closeOnExecute: boolean = false): number {
    if (descriptor < 0 || descriptor >= descriptorLimit) fail('EBADF');
    const before = this.table[descriptor];
    this.table[descriptor] = description;
    if (before?.kind === 'file' && !this.table.includes(before)) before.file.close();
    if (closeOnExecute) this.closeOnExecute.add(descriptor);
    else this.closeOnExecute.delete(descriptor);
    return descriptor;
  }

  closeAll(): void {
    for (const descriptor of this.table.keys()) this.set(descriptor, undefined);
  }

  /** The copy has its own positions in the same host files. */
  copy(): Descriptors {
    const copies = new Map(this.table.map((entry) => [entry, entry && { ...entry }] as const).filter(Boolean));
    const copy = new Descriptors();
    copy.table = Array.from(this.table, (entry) => copies.get(entry));
    copy.closeOnExecute = new Set(this.closeOnExecute);
    return copy;
  }
}
