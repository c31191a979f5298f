import type { Target } from '@callframe/driver';
import { readExecutable } from '@callframe/elf';
import type { ProgramInfo } from '@callframe/frames';
import type { Artifact } from '@callframe/ir';
import type { Machine } from '@callframe/machine';
import { DebugReader } from '@callframe/object/dwarf';

/** All that is known of a loaded program: what its build described, and any DWARF that another compiler left in it. */
export function programInfo(
  { files: [{ bytes }], frames, globals }: Artifact,
  { backend }: Target,
  machine: Machine,
  sources: readonly string[],
): ProgramInfo {
  const isElf = new TextDecoder().decode(bytes.subarray(0, 4)) === '\x7fELF';
  const debug = isElf ? new DebugReader(readExecutable(bytes), machine.loadBias) : undefined;
  return { backend, frames, globals, debug, sources };
}
