import type { Diagnostic, NamedFile } from '@callframe/ir';
import { parseVmFile, type VmFile } from '@callframe/isa-hack';
import { Declarations } from '../check/declarations.ts';
import { checkProgram, hasErrors } from '../check/program.ts';
import { isSystemClass } from '../os/classes.ts';
import { withRoomForStatics } from './statics.ts';
import { writeVmFile } from './writer.ts';

/** A program's VM code. `files` is empty if any diagnostic is an error. */
export interface JackVmResult {
  readonly files: readonly VmFile[];
  /** The names of the classes among them that came from the OS. */
  readonly systemClasses: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Compiles Jack classes to standard VM code, one file each, and joins them with a program's other VM code and the
 * classes of the OS that either needs. A class in Jack replaces a VM file of its name, which is its earlier output.
 *
 * With `partial`, the classes are only a part of a program: any other class may exist, and no OS is added.
 */
export function compileJackToVm(
  sources: readonly NamedFile[],
  otherFiles: readonly VmFile[] = [],
  { partial = false }: { readonly partial?: boolean } = {},
): JackVmResult {
  const classOf = (name: string): string => name.replace(/\..*/s, '');
  const own = new Set(sources.map(({ name }) => classOf(name.replace(/^.*[/\\]/s, ''))));
  const kept = otherFiles.filter(({ className }) => !own.has(className));
  const commands = kept.flatMap((file) => file.commands);
  const namesIn = (kind: 'function' | 'call'): string[] =>
    commands.flatMap((command) => (command.kind === kind ? [command.name] : []));
  const defined = new Set(namesIn('function').map(classOf));
  const boots = !partial && (sources.length > 0 || namesIn('function').includes('Main.main'));
  const { classes, builtIn, diagnostics } = checkProgram(sources, {
    defines: (name) => defined.has(name) || (partial && !isSystemClass(name)),
    calls: namesIn('call'),
    boots,
  });
  if (hasErrors(diagnostics)) return { files: [], systemClasses: [], diagnostics };
  const written = [...classes].filter(([name]) => !(partial && builtIn.has(name)));
  const declarations = new Declarations({ classes, builtIn });
  const files = [...kept, ...written.map(([, each]) => writeVmFile(each, declarations))];
  if (partial) return { files, systemClasses: [], diagnostics };
  const lacksError = builtIn.size > 0 && defined.has('Sys') && !namesIn('function').includes('Sys.error');
  return {
    files: withRoomForStatics(lacksError ? files.map(withError) : files, builtIn),
    systemClasses: [...builtIn],
    diagnostics,
  };
}

/** Adds a `Sys.error` that only halts, since the OS calls it and a handwritten `Sys.vm` seldom has one. */
function withError(file: VmFile): VmFile {
  if (file.className !== 'Sys') return file;
  const { commands } = parseVmFile({ name: '<os>/Sys.vm', content: 'function Sys.error 0\nlabel halt\ngoto halt' });
  return { ...file, commands: [...file.commands, ...commands] };
}
