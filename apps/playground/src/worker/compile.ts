import { type BuildOptions, build, type Cache, type Target } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { jack } from '@callframe/frontend-jack';
import { irText, listModule, type Module, type ModuleSymbol, type NamedFile } from '@callframe/ir';
import type { Project, Stage } from '../protocol.ts';

/** Keeps the compiled C libraries in the browser's storage, since each takes some seconds to make. */
async function openCache(): Promise<Cache | undefined> {
  if (!isSecureContext) return undefined;
  const stored = await caches.open('callframe-libraries');
  const known = new Map<string, Uint8Array>();
  const read = async (request: Request): Promise<void> => {
    const bytes = await (await stored.match(request))?.arrayBuffer();
    if (bytes) known.set(request.url, new Uint8Array(bytes));
  };
  await Promise.all((await stored.keys()).map(read));
  return {
    get: (key) => known.get(new URL(key, location.href).href),
    set: (key, bytes) => void stored.put(key, new Response(bytes.slice())),
  };
}

const cache = openCache();

function filesOf({ files }: Project): NamedFile[] {
  return files.map(({ name, text }) => ({ name, bytes: new TextEncoder().encode(text) }));
}

export async function compile(project: Project, target: Target, more: Partial<BuildOptions>): ReturnType<typeof build> {
  const files = filesOf(project);
  return build(
    files.filter(({ name }) => !name.endsWith('.h')),
    {
      target,
      frontends: [c, jack, irText],
      convention: project.conventions[target.backend.name] || undefined,
      settings: project.settings?.[target.backend.name],
      level: project.level,
      sourceTypes: true,
      readFile: (path) => files.find(({ name }) => name === path)?.bytes,
      cache: await cache,
      ...more,
    },
  );
}

/** The user's part of a module, without the functions that a front end adds from its own library. */
function linesOf(module: Module, { files }: Project): Stage['lines'] {
  const isOwn = (symbol: ModuleSymbol): boolean =>
    symbol.kind !== 'function' || !symbol.origin || files.some(({ name }) => name === symbol.origin?.file);
  return listModule(module, isOwn).map(({ text, position }) => ({ text, line: position?.line }));
}

/** The IR as the front end leaves it, and after each pass that changes it. */
export async function stagesOf(project: Project, target: Target): Promise<Stage[]> {
  const stages: Stage[] = [];
  const afterPass = (pass: string, module: Module): void => {
    const lines = linesOf(module, project);
    if (JSON.stringify(lines) !== JSON.stringify(stages.at(-1)?.lines)) stages.push({ pass, lines });
  };
  await compile(project, target, { emit: 'ir', afterPass });
  return stages;
}
