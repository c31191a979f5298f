import { type Artifact, type CompileOptions, compileError, legalize, type Module, readSettings } from '@callframe/ir';
import { Address, BOOTSTRAP_FUNCTION, ROM_SIZE, type VmCommand, type VmFile } from '@callframe/isa-hack';
import { type Allocation, allocate } from './allocate/allocate.ts';
import { type Frames, imageArtifact, vmArtifact } from './artifacts.ts';
import { buildImage, largest, START } from './assembly/image.ts';
import { outline } from './assembly/outliner.ts';
import { writeFixedFrames } from './emit/fixed-frames.ts';
import { writeVmFunction } from './emit/vm-code.ts';
import { compiledResult, compiledSlots } from './frames.ts';
import { lowerProgram } from './lower/program.ts';
import { SETTINGS } from './settings.ts';
import { systemOf } from './system.ts';
import { CAPABILITIES, LAYOUT } from './target.ts';
import { translateVm } from './translate/translate.ts';

/** `temp 4` to `temp 7`. */
const FREE_TEMPS = [9, 10, 11, 12];
/** The official VM emulator counts commands in a signed word. */
const MOST_COMMANDS = 32760;

function addresses(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
}

export function compile(module: Module, options: CompileOptions = {}): Artifact {
  const { emit = 'exe', level = 2 } = options;
  if (options.isLibrary)
    throw compileError('no-library', 'a Hack program fills the whole ROM, and cannot be a library');
  const settings = readSettings('hack', SETTINGS, options.settings);
  const system = systemOf(module, options.entry ?? 'main', settings.console === 'screen');
  const { entry, ownsHeap, watched } = system;
  const fixedFrames = level > 0 && emit !== 'vm' && settings.frames !== 'standard';
  legalize(module, { layout: LAYOUT, capabilities: CAPABILITIES });
  const program = lowerProgram(module, LAYOUT, { ...system, fixedFrames });
  const { procedures, plan } = program;
  const cells = fixedFrames
    ? addresses(plan.nextStatic, ownsHeap ? plan.stackTop : Address.heap)
    : [...FREE_TEMPS, ...addresses(plan.nextStatic, Address.stack)];
  const { allocations, cellsUsed } = allocate(procedures, cells, fixedFrames);
  const framesBy = (symbolOf: (name: string) => string): Frames =>
    new Map(
      allocations.map((each) => [
        symbolOf(each.procedure.name),
        {
          name: each.procedure.name,
          slots: compiledSlots(module, each),
          result: compiledResult(module, each.procedure.name),
        },
      ]),
    );
  const { dataSymbols } = plan;
  if (emit === 'vm') {
    const className = /^(\w+)\./.exec(entry)?.[1] ?? 'Main';
    const symbolOf = vmNames(className, watched);
    return { ...vmArtifact(vmProgram(allocations, symbolOf, className), framesBy(symbolOf)), dataSymbols };
  }
  if (fixedFrames) {
    const sections = writeFixedFrames(
      allocations,
      ownsHeap ? Math.max(plan.nextStatic + cellsUsed, Address.stack) : plan.stackLimit,
    );
    return { ...imageArtifact(emit, buildImage(outline(sections, ROM_SIZE - 1)), framesBy(String)), dataSymbols };
  }
  const commands = allocations.flatMap((allocation) => writeVmFunction(allocation, String));
  const image = translateVm([{ className: 'Main', commands }], START);
  return { ...imageArtifact(emit, image, framesBy(String)), dataSymbols };
}

/**
 * Statics belong to a file, and the official emulator finds that file from a function's name. So the whole program is
 * one class: the entry function's if its name has one, and otherwise `Main`.
 */
function vmNames(className: string, watched: readonly string[]): (name: string) => string {
  return (name: string): string => {
    if (watched.includes(name)) return name;
    return `${className}.${name.replace(/[^\w.]/g, (character) => `:${character.charCodeAt(0).toString(16)}:`)}`;
  };
}

function vmProgram(
  allocations: readonly Allocation[],
  symbolOf: (name: string) => string,
  className: string,
): VmFile[] {
  const bodies = allocations.map((allocation) => writeVmFunction(allocation, symbolOf));
  const commands = bodies.flat();
  if (commands.length > MOST_COMMANDS) {
    const sizes = bodies.map((body, index) => ({ name: allocations[index].procedure.name, size: body.length }));
    const message = `the program has ${commands.length} VM commands, but the official emulator holds ${MOST_COMMANDS}`;
    throw compileError('rom-overflow', message, undefined, largest(sizes, 'commands'));
  }
  const boot: VmCommand[] = [
    { kind: 'function', name: BOOTSTRAP_FUNCTION, locals: 0 },
    { kind: 'call', name: symbolOf(START), arguments: 0 },
    { kind: 'return' },
  ];
  if (className === 'Sys') return [{ className, commands: [...boot, ...commands] }];
  return [
    { className, commands },
    { className: 'Sys', commands: boot },
  ];
}
