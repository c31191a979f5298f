// Checks the Hack toolchain against the public nand2tetris projects and the official Java tools.
import { resolve } from 'node:path';
import { Command } from 'commander';
import { checkInOfficialEmulators } from './course/interchange.ts';
import { OfficialTools } from './course/official-tools.ts';
import { measurePong } from './course/pong.ts';
import { checkAssembler, checkPrograms, checkScripts } from './course/projects.ts';
import { measureSpeed } from './course/speed.ts';
import type { Course } from './course/workspace.ts';

const PARTS: Readonly<Record<string, (course: Course) => void | Promise<void>>> = {
  scripts: checkScripts,
  assembler: checkAssembler,
  programs: checkPrograms,
  official: checkInOfficialEmulators,
  pong: measurePong,
  speed: measureSpeed,
};

const [projects, suite, ...names] = new Command('course')
  .argument('<projects>', 'the folder `projects` of the repository nand2tetris/projects')
  .argument('<tools>', "the official tools' folder, with `bin` and `OS` in it")
  .argument('[part...]', `${Object.keys(PARTS).join(', ')}; all by default`)
  .parse().args;

for (const name of names.length > 0 ? names : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, name)) throw new Error(`there is no part '${name}'`);
  await PARTS[name]({ projects: resolve(projects), official: new OfficialTools(resolve(suite)) });
}
