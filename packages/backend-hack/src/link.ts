import { type Artifact, type CompileOptions, compileError, type NamedFile } from '@callframe/ir';
import { assemble, disassemble, parseHackFile, parseVmFile, printVmFile, type VmFile } from '@callframe/isa-hack';
import { imageArtifact, vmArtifact } from './artifacts.ts';
import { type HackImage, lineTable } from './assembly/image.ts';
import { declaredTypes, describeStatics, type NamedFrame, standardSlots } from './frames.ts';
import { translateVm } from './translate/translate.ts';

/** The labels that VM translators write for `function Class.name`. */
const FUNCTION_LABEL = /^[A-Za-z_]\w*\.[A-Za-z_]\w*$/;

interface ParsedVmInput extends NamedFile {
  readonly parsed: VmFile;
}

/**
 * VM code as an input for `link`. Unlike its text, this keeps the positions and names of the source that it came from.
 */
export function vmInput(parsed: VmFile): NamedFile {
  const input: ParsedVmInput = {
    name: `${parsed.className}.vm`,
    parsed,
    get bytes(): Uint8Array {
      return new TextEncoder().encode(printVmFile(parsed));
    },
  };
  return input;
}

function readVmFile(input: NamedFile | ParsedVmInput): VmFile {
  return 'parsed' in input ? input.parsed : parseVmFile({ name: input.name, content: input.bytes });
}

/** Makes a program from `.vm` files, or from one `.asm` or `.hack` file. */
export function link(inputs: readonly NamedFile[], { emit = 'exe' }: CompileOptions = {}): Artifact {
  const other = inputs.find(({ name }) => !name.endsWith('.vm'));
  if (!other) return linkVmFiles(inputs.map(readVmFile), emit);
  if (inputs.length > 1)
    throw compileError('bad-input', `'${other.name}' is a whole program, and cannot be joined with other files`);
  if (emit === 'vm') throw compileError('bad-input', `'${other.name}' cannot be turned back into VM code`);
  const image = other.name.endsWith('.asm') ? assembled(other) : disassembled(other);
  return imageArtifact(emit, image, new Map(image.functions.map(({ name }) => [name, { name, slots: [] }])));
}

/**
 * Makes one of the backend's outputs, `exe` by default, from VM code that is already parsed. Throws a `CompileError`.
 */
export function linkVmFiles(files: readonly VmFile[], emit = 'exe'): Artifact {
  const commands = files.flatMap((file) => file.commands);
  const argumentCounts = new Map(
    commands.flatMap((each) => (each.kind === 'call' ? [[each.name, each.arguments]] : [])),
  );
  const frames = new Map<string, NamedFrame>();
  // Commands that are outside any function are reported under their file's name.
  const loose = files.filter((file) => emit !== 'vm' || (file.commands[0]?.kind ?? 'function') !== 'function');
  for (const { className } of loose) frames.set(className, { name: className, slots: [] });
  for (const command of commands) {
    if (command.kind !== 'function') continue;
    const { name } = command;
    frames.set(name, { name, ...declaredTypes(command), slots: standardSlots(command, argumentCounts.get(name) ?? 0) });
  }
  if (emit !== 'vm') return imageArtifact(emit, translateVm(files), frames);
  return { ...vmArtifact(files, frames), globals: files.flatMap(describeStatics) };
}

/** Code before the first function, which is usually all, is named after the file. */
function assembled({ name: file, bytes }: NamedFile): HackImage {
  const { words, labels, lines } = assemble({ name: file, content: bytes });
  const starts = [
    [file.replace(/^.*[/\\]/s, ''), 0] as const,
    ...[...labels].filter(([label]) => FUNCTION_LABEL.test(label)),
  ];
  const functions = starts.map(([name, address], index) => {
    const end = starts[index + 1]?.[1] ?? words.length;
    const ranges = lines.slice(address, end).map((line) => ({ file, line, column: 1 }));
    return { name, address, size: end - address, bodyOffset: 0, lines: lineTable(ranges) };
  });
  return { assembly: new TextDecoder().decode(bytes), words, functions: functions.filter(({ size }) => size > 0) };
}

function disassembled({ name, bytes }: NamedFile): HackImage {
  const words = parseHackFile({ name, content: bytes });
  return { assembly: Array.from(words, (word) => `    ${disassemble(word)}\n`).join(''), words, functions: [] };
}
