import type { ClassDeclaration } from '../classes/runtime-class.ts';
import type { ClassLibrary, Runtime } from '../runtime.ts';
import { arrays } from './arrays.ts';
import { boxes } from './boxes.ts';
import { linkCallSite } from './call-sites.ts';
import { collections } from './collections.ts';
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
import { throwables } from './throwables.ts';

const PARTS = [
  language,
  reflection,
  throwables,
  strings,
  boxes,
  mathematics,
  arrays,
  collections,
  system,
  streams,
  files,
  paths,
  attributes,
  directories,
  channels,
  readAhead,
];

export const classLibrary: ClassLibrary = { declarations: declarationsFor, linkCallSite };

function declarationsFor(runtime: Runtime): (name: string) => ClassDeclaration | undefined {
  const definitions = new Map(PARTS.flatMap((part) => Object.entries<Definitions[string]>(part(runtime))));
  const fullNames = new Map([...definitions.keys()].map((name) => [name.replace(/.*[/$]/, ''), name]));
  const declarations = new Map<string, ClassDeclaration>();
  return (name) => {
    const definition = definitions.get(name);
    if (definition && !declarations.has(name))
      declarations.set(
        name,
        declare(runtime, name, definition, (simple) => fullNames.get(simple) ?? simple),
      );
    return declarations.get(name);
  };
}
