import { linkVmFiles } from '@callframe/backend-hack';
import type { Build, BuildOptions } from '@callframe/driver';
import { compileJackToVm, type JackVmResult } from '@callframe/frontend-jack';
import { CompileError, type NamedFile } from '@callframe/ir';
import { parseVmFile } from '@callframe/isa-hack';
import { OS_FILE_MARK } from './folders.ts';

/** What a class that is compiled apart from its program cannot help. */
const MISSING_CLASS = ['unknown-class', 'no-main'];

/**
 * Builds by way of VM code, as the course does, and adds the classes of the OS that the program needs. Gives undefined
 * for what the IR serves better: other languages, and an optimised whole program in Jack.
 */
export function buildThroughVm(inputs: readonly NamedFile[], { emit = 'exe', level }: BuildOptions): Build | undefined {
  const [sources, given] = ['.jack', '.vm'].map((ending) => inputs.filter(({ name }) => name.endsWith(ending)));
  if (emit === 'ir' || sources.length + given.length < Math.max(1, inputs.length)) return undefined;
  if (given.length === 0 && emit !== 'vm' && level !== 0) return undefined;
  const parsed = given.map(({ name, bytes }) => parseVmFile({ name, content: bytes }));
  const whole = compileJackToVm(sources, parsed);
  const { files, systemClasses, diagnostics } = emit === 'vm' && inputs.length === 1 ? orAlone(whole, sources) : whole;
  if (files.length === 0) throw new CompileError(diagnostics);
  const artifact = linkVmFiles(files, emit);
  const marked = (file: NamedFile): NamedFile => {
    if (emit !== 'vm' || !systemClasses.includes(file.name.replace(/\.vm$/, ''))) return file;
    return { ...file, bytes: new TextEncoder().encode(OS_FILE_MARK + new TextDecoder().decode(file.bytes)) };
  };
  return { artifact: { ...artifact, files: artifact.files.map(marked) }, warnings: diagnostics, dependencies: [] };
}

/** One class may be compiled without the rest of its program. */
function orAlone(whole: JackVmResult, sources: readonly NamedFile[]): JackVmResult {
  const missing = whole.diagnostics.filter(({ code }) => MISSING_CLASS.includes(code));
  if (missing.length === 0) return whole;
  const alone = compileJackToVm(sources, [], { partial: true });
  const message = 'the class is compiled alone: its calls of other classes are unchecked, and no OS is added';
  return { ...alone, diagnostics: [{ severity: 'warning', code: 'partial-program', message }, ...alone.diagnostics] };
}
