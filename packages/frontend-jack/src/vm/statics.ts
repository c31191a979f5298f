import { Address, type VmCommand, type VmFile } from '@callframe/isa-hack';
import { SPARE_WORDS } from '../os/classes.ts';

function isStaticAccess(command: VmCommand): command is VmCommand & { kind: 'push' | 'pop' } {
  return 'segment' in command && command.segment === 'static';
}

function staticCount({ commands }: VmFile): number {
  return commands.filter(isStaticAccess).reduce((count, { index }) => Math.max(count, index + 1), 0);
}

/**
 * Under the official emulator a program has all 240 statics, since its built-in OS uses none. So if a program needs
 * those that our OS uses, the OS's move to spare words of the heap. Reaching them there changes THAT, which compiled
 * Jack sets before each use anyway.
 */
export function withRoomForStatics(files: readonly VmFile[], builtIn: ReadonlySet<string>): readonly VmFile[] {
  const needed = files.reduce((sum, file) => sum + staticCount(file), 0);
  if (needed <= Address.stack - Address.statics || !builtIn.has('Memory')) return files;
  const free = [...SPARE_WORDS];
  return files.map((file) => {
    if (!builtIn.has(file.className)) return file;
    const addresses = free.splice(0, staticCount(file));
    const commands = file.commands.flatMap((command): VmCommand[] => {
      if (!isStaticAccess(command)) return [command];
      const { range } = command;
      return [
        { kind: 'push', segment: 'constant', index: addresses[command.index], range },
        { kind: 'pop', segment: 'pointer', index: 1, range },
        { kind: command.kind, segment: 'that', index: 0, range },
      ];
    });
    return { ...file, commands };
  });
}
