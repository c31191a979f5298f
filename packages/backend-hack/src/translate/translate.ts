import { Address, BOOTSTRAP_FUNCTION, linkVm, reachableFrom, type VmCommand, type VmFile } from '@callframe/isa-hack';
import { buildImage, type HackImage, START } from '../assembly/image.ts';
import { routine, type Section, symbolFor } from '../assembly/listing.ts';
import { outline } from '../assembly/outliner.ts';
import { translateRoutine } from './routine-translator.ts';
import { FRAME_SIZE, StandardFrames } from './standard-frames.ts';

/** A program of more than half the ROM is outlined, which makes it shorter and a little slower. */
const COMFORTABLE_SIZE = 16384;
const HALT = '($halt) @$halt 0;JMP';

/**
 * Translates any VM code to Hack assembly and machine code, with the standard five-word frame. A program with
 * the `entry` function gets the bootstrap and loses the functions that it never calls. Throws a `CompileError`.
 */
export function translateVm(files: readonly VmFile[], entry: string = BOOTSTRAP_FUNCTION): HackImage {
  const linked = linkVm(files);
  const boots = linked.some(({ name }) => name === entry);
  const routines = boots ? reachableFrom(entry, linked) : linked;
  const frames = new StandardFrames();
  const sections: Section[] = routines.map((each, index) => ({
    name: each.name ?? each.className,
    lines: translateRoutine(each, each.name === undefined ? `$${index}` : symbolFor(each.name), frames),
  }));
  if (boots) {
    const bootstrap = routine('Bootstrap', `@${Address.stack} D=A @SP M=D`, frames.call(entry, 0, false), HALT);
    sections.unshift({ ...bootstrap, name: entry === START ? undefined : START });
  } else sections.push(routine('The end', HALT));
  const headroom = routines.reduce((most, { commands }) => Math.max(most, stackNeed(commands)), 0);
  return buildImage(outline([...sections, ...frames.routines(headroom)], COMFORTABLE_SIZE));
}

/** The most words that a function keeps above its LCL, if each of its loops leaves the stack as it found it. */
function stackNeed(commands: readonly VmCommand[]): number {
  let depth = 0;
  let most = 0;
  for (const command of commands) {
    if (command.kind === 'function') depth += command.locals;
    else if (command.kind === 'push') depth++;
    else if (command.kind === 'call') {
      most = Math.max(most, depth + FRAME_SIZE);
      depth += 1 - command.arguments;
    } else if (!['neg', 'not', 'label', 'goto'].includes(command.kind)) depth--;
    most = Math.max(most, depth);
  }
  return most;
}
