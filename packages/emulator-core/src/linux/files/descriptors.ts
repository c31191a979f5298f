import type { Host } from '@callframe/machine';
import { fail } from '../errors.ts';
import { type Description, shallowCopy } from './description.ts';
import { StreamDescription, streamNames } from './stream.ts';

export const descriptorLimit = 1024;

/** A process's open files, by number. */
export class Descriptors {
  /** Only remembered, as no other program can be started. */
  closeOnExecute = new Set<number>();
  /** Stands for the process as the owner of POSIX locks, once it has taken one. */
  lockOwner: object | undefined;
  private table: (Description | undefined)[];

  constructor(host: Host) {
    this.table = streamNames.map((stream) => new StreamDescription(host, stream));
  }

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

  /** Closes what the descriptor was, and returns its number. */
  set(descriptor: number, description: Description | undefined, closeOnExecute: boolean = false): number {
    if (descriptor < 0 || descriptor >= descriptorLimit) fail('EBADF');
    const before = this.table[descriptor];
    this.table[descriptor] = description;
    // POSIX: closing any descriptor of a file releases all of the process's locks on that file.
    if (this.lockOwner) before?.file?.lock({ kind: 'none', start: 0, end: Infinity }, this.lockOwner);
    if (before && !this.table.includes(before)) before.close();
    this.setCloseOnExecute(descriptor, closeOnExecute);
    return descriptor;
  }

  setCloseOnExecute(descriptor: number, closes: boolean): undefined {
    if (closes) this.closeOnExecute.add(descriptor);
    else this.closeOnExecute.delete(descriptor);
  }

  /** Releases the host's files and locks. The streams stay, for functions that are called after the program's end. */
  closeFiles(): void {
    for (const [descriptor, description] of this.table.entries())
      this.set(descriptor, description instanceof StreamDescription ? description : undefined);
  }

  /** The copy has its own positions and pipes, but the same host files. */
  copy(): Descriptors {
    const copies = new Map<object, object>();
    const once = <Shared extends object>(shared: Shared, make: (shared: Shared) => Shared = shallowCopy): Shared => {
      if (!copies.has(shared)) copies.set(shared, make(shared));
      return copies.get(shared) as Shared;
    };
    const copy = shallowCopy(this);
    copy.table = Array.from(this.table, (entry) => entry && once(entry, () => entry.copy(once)));
    copy.closeOnExecute = new Set(this.closeOnExecute);
    return copy;
  }
}
