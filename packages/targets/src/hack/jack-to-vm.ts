import { vmInput } from '@callframe/backend-hack';
import type { DirectCompiler } from '@callframe/driver';
import { compileJackToVm, type JackVmResult } from '@callframe/frontend-jack';
import { CompileError, type NamedFile } from '@callframe/ir';
import { parseVmFile } from '@callframe/isa-hack';
import { OS_FILE_COMMENT } from './programs.ts';

/** The errors that any class has when it is compiled apart from its program. */
const MISSING_CLASS = ['unknown-class', 'no-main'];

function withEnding(inputs: readonly NamedFile[], ending: string): NamedFile[] {
  return inputs.filter(({ name }) => name.endsWith(ending));
}

/**
 * Builds Jack and VM code by way of VM code, as the course does, and adds the classes of the OS that the program needs.
 * Optimised machine code from Jack alone is left to the IR, which makes it smaller and faster.
 */
export const jackToVm: DirectCompiler = {
  takes(inputs, { emit = 'exe', level }) {
    const [sources, given] = [withEnding(inputs, '.jack'), withEnding(inputs, '.vm')];
    if (emit === 'ir' || emit === 'obj' || sources.length + given.length < Math.max(1, inputs.length)) return false;
    return given.length > 0 || emit === 'vm' || level === 0;
  },

  compile(inputs, { emit }) {
    const { files, systemClasses, diagnostics } = vmProgramOf(inputs, emit === 'vm' && inputs.length === 1);
    const marked = files.map((file) =>
      systemClasses.includes(file.className) ? { ...file, comment: OS_FILE_COMMENT } : file,
    );
    return { files: marked.map(vmInput), warnings: diagnostics };
  },
};

/** Compiles the Jack among the inputs, and joins it with their VM code and the OS. Throws a `CompileError`. */
export function vmProgramOf(inputs: readonly NamedFile[], mayBePartial = false): JackVmResult {
  const sources = withEnding(inputs, '.jack');
  const others = inputs.filter((file) => !sources.includes(file));
  const whole = compileJackToVm(
    sources,
    others.map(({ name, bytes }) => parseVmFile({ name, content: bytes })),
  );
  const result = mayBePartial ? orAlone(whole, sources) : whole;
  if (result.files.length === 0) throw new CompileError(result.diagnostics);
  return result;
}

/** One class may be compiled without the rest of its program. */
function orAlone(whole: JackVmResult, sources: readonly NamedFile[]): JackVmResult {
  if (!whole.diagnostics.some(({ code }) => MISSING_CLASS.includes(code))) return whole;
  const alone = compileJackToVm(sources, [], { partial: true });
  const message = 'the class is compiled alone: its calls of other classes are unchecked, and no OS is added';
  return { ...alone, diagnostics: [{ severity: 'warning', code: 'partial-program', message }, ...alone.diagnostics] };
}
