/*
 * The class library has two parts. What needs the host or the emulator's insides is written here, as tables of
 * JavaScript functions. What can be written in Java is, in `library/java`, and runs as the guest's own code does.
 */
import { readClass } from '@callframe/isa-jvm';
import type { ClassDeclaration } from '../classes/runtime-class.ts';
import type { ClassLibrary, Runtime } from '../runtime.ts';
import { arrays } from './arrays.ts';
import { boxes } from './boxes.ts';
import { linkCallSite } from './call-sites.ts';
import { COMPILED_CLASSES } from './compiled-classes.ts';
import { type Definitions, declare } from './definition.ts';
import { attributes } from './io/attributes.ts';
import { channels } from './io/channels.ts';
import { directories } from './io/directories.ts';
import { files } from './io/files.ts';
import { paths } from './io/paths.ts';
import { readAhead } from './io/read-ahead.ts';
import { streams } from './io/streams.ts';
import { language } from './language.ts';
import { mathematics } from './mathematics.ts';
import { reflection } from './reflection.ts';
import { system } from './system.ts';
import { strings } from './text/strings.ts';
import { threads } from './threads.ts';
import { throwables } from './throwables.ts';

const PARTS = [
  ...[language, reflection, throwables, strings, boxes, mathematics, arrays, system, threads],
  ...[streams, files, paths, attributes, directories, channels, readAhead],
];

export const classLibrary: ClassLibrary = { declarations: declarationsFor, linkCallSite };

function compiledClass(name: string): ClassDeclaration | undefined {
  if (!Object.hasOwn(COMPILED_CLASSES, name)) return undefined;
  const bytes = Uint8Array.from(atob(COMPILED_CLASSES[name]), (character) => character.charCodeAt(0));
  return { ...readClass(bytes), isLibrary: true };
}

function declarationsFor(runtime: Runtime): (name: string) => ClassDeclaration | undefined {
  const definitions = new Map(PARTS.flatMap((part) => Object.entries<Definitions[string]>(part(runtime))));
  const names = [...Object.keys(COMPILED_CLASSES), ...definitions.keys()];
  const fullNames = new Map(names.map((name) => [name.replace(/.*[/$]/, ''), name]));
  const declarations = new Map<string, ClassDeclaration | undefined>();
  const make = (name: string): ClassDeclaration | undefined => {
    const [definition, compiled] = [definitions.get(name), compiledClass(name)];
    const declared = definition && declare(runtime, name, definition, (simple) => fullNames.get(simple) ?? simple);
    // A class may be in both parts. The table's methods then supply those that Java declares native.
    return compiled && declared
      ? { ...compiled, methods: [...compiled.methods, ...declared.methods] }
      : (compiled ?? declared);
  };
  return (name) => {
    if (!declarations.has(name)) declarations.set(name, make(name));
    return declarations.get(name);
  };
}
