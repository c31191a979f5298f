import type { CodeGenerator } from '@callframe/codegen';
import type { IrFunction } from '@callframe/ir';
import { type CodeStream, ObjectStream } from '@callframe/isa-x86';
import { X86FunctionWriter } from '../emit/function-writer.ts';
import { selectX86 } from '../select/rules.ts';
import type { Selector } from '../select/selector.ts';
import { writePropertyNote } from './property-note.ts';
import { writeRoutines } from './routines.ts';
import { X86Unit } from './unit.ts';

/** What x86 adds to the kit to compile a module. */
export function generatorFor(unit: X86Unit): CodeGenerator<Selector, CodeStream> {
  const ofTargets = new Map<string, X86Unit>();
  const unitFor = ({ attributes: { target }, origin }: IrFunction): X86Unit => {
    if (target === undefined) return unit;
    const known =
      ofTargets.get(target) ?? new X86Unit(unit.machine.forTarget(target, origin), unit.module, unit.options);
    ofTargets.set(target, known);
    return known;
  };
  return {
    unit,
    select: (inputs) => selectX86(unitFor(inputs.fn), inputs),
    createWriter: (compiled, output) => new X86FunctionWriter(compiled, output),
    createBinaryStream: () => new ObjectStream(unit.machine.mode),
    finishCode(output) {
      writeRoutines(output);
      writePropertyNote(unit, output.stream);
    },
  };
}
