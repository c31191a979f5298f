import type { CodeGenerator } from '@callframe/codegen';
import { type CodeStream, ObjectStream } from '@callframe/isa-x86';
import { X86FunctionWriter } from '../emit/function-writer.ts';
import { selectX86 } from '../select/rules.ts';
import type { Selector } from '../select/selector.ts';
import { writePropertyNote } from './property-note.ts';
import { writeRoutines } from './routines.ts';
import type { X86Unit } from './unit.ts';

/** What x86 adds to the kit to compile a module. */
export function generatorFor(unit: X86Unit): CodeGenerator<Selector, CodeStream> {
  return {
    unit,
    select: (inputs) => selectX86(unit, inputs),
    createWriter: (compiled, output) => new X86FunctionWriter(compiled, output),
    createBinaryStream: () => new ObjectStream(unit.machine.mode),
    finishCode(output) {
      writeRoutines(output);
      writePropertyNote(unit, output.stream);
    },
  };
}
