import { completeObject } from '@callframe/elf';
import type { FrameDescription, NamedFile } from '@callframe/ir';
import type { AssemblerOptions } from '@callframe/object/assembler';
import type { Toolchain } from './toolchain.ts';

/** For each symbol in an assembly file's code, the source line of each instruction from there to the next symbol. */
export function describeAssembly(
  { name: file, bytes }: NamedFile,
  toolchain: Toolchain,
  options: AssemblerOptions,
): FrameDescription[] {
  const stream = toolchain.createObjectStream();
  const statements: { label: number; line: number }[] = [];
  const onStatement = (line: number): void => {
    const label = stream.newLabel();
    stream.label(label);
    statements.push({ label, line });
  };
  toolchain.assemble(bytes, stream, { ...options, onStatement });
  const names = completeObject(stream.finish()).symbols.map(({ name }) => name);
  const placeOf = (label: number | string): string => `${stream.sectionOf(label)} ${stream.offsetOf(label)}`;
  const symbols = new Map<string, string[]>();
  for (const name of names)
    if (stream.sectionOf(name)) symbols.set(placeOf(name), [...(symbols.get(placeOf(name)) ?? []), name]);
  // Several statements may have one address. The last of them is the one that makes code there.
  const placed = new Map(statements.map((statement) => [placeOf(statement.label), statement]));
  const descriptions: FrameDescription[] = [];
  let [start, lines]: [number, FrameDescription['lines'][number][]] = [0, []];
  for (const [place, { label, line }] of placed) {
    if (!place.startsWith('.text')) continue;
    const starting = symbols.get(place);
    if (starting) [start, lines] = [stream.offsetOf(label), []];
    for (const symbol of starting ?? [])
      descriptions.push({ function: symbol, symbol, slots: [], bodyOffset: 0, lines });
    lines.push({ offset: stream.offsetOf(label) - start, position: { file, line, column: 1 } });
  }
  return descriptions;
}
