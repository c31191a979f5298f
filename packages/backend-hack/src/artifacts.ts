import type { Artifact, NamedFile } from '@callframe/ir';
import { printHackFile, printVmFile, type VmCommand, type VmFile } from '@callframe/isa-hack';
import { type HackImage, lineTable } from './assembly/image.ts';
import { describeFrame, type NamedFrame } from './frames.ts';

/** The frames of a program's functions, by each function's name in the artifact. */
export type Frames = ReadonlyMap<string, NamedFrame>;

function textFile(name: string, text: string): NamedFile {
  return { name, bytes: new TextEncoder().encode(text) };
}

export function imageArtifact(kind: string, { assembly, words, functions }: HackImage, frames: Frames): Artifact {
  return {
    kind,
    files: [kind === 'asm' ? textFile('Program.asm', assembly) : textFile('Program.hack', printHackFile(words))],
    frames: functions.flatMap((placed) => {
      const frame = frames.get(placed.name);
      return frame ? [describeFrame(frame, placed)] : [];
    }),
    symbols: functions.map(({ name, address, size }) => ({ name, address, size })),
  };
}

export function vmArtifact(files: readonly VmFile[], frames: Frames): Artifact {
  const bodies = new Map<string, VmCommand[]>();
  for (const { className, commands } of files) {
    let body: VmCommand[] = [];
    bodies.set(className, body);
    for (const command of commands) {
      if (command.kind === 'function') body = [];
      if (command.kind === 'function') bodies.set(command.name, body);
      body.push(command);
    }
  }
  return {
    kind: 'vm',
    files: files.map((file) => textFile(`${file.className}.vm`, printVmFile(file))),
    frames: [...frames].map(([symbol, frame]) => {
      const lines = lineTable((bodies.get(symbol) ?? []).map(({ range }) => range));
      return describeFrame(frame, { name: symbol, bodyOffset: 1, lines });
    }),
  };
}
