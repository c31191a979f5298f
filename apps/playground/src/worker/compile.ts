import { type BuildOptions, build, type PrecompiledLibrary, type Target } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { jack } from '@callframe/frontend-jack';
import { irText, isCompileError, listModule, type Module, type ModuleSymbol, type NamedFile } from '@callframe/ir';
import type { Project, Stage } from '../protocol.ts';
import { OFFERED_TARGETS } from '../targets.ts';

const targets = new Map<string, Promise<Target>>();
const libraries = new Map<string, Promise<PrecompiledLibrary>>();

/** A target, with the C library that precompile.js made for it. */
export function targetNamed(name: string): Promise<Target> {
  const target = targets.get(name) ?? loadTarget(name);
  targets.set(name, target);
  return target;
}

/** Whether a target's compiler has been asked for before, so that a build will not have to wait for it. */
export function isLoaded(name: string): boolean {
  return targets.has(name);
}

/** Starts the downloads that some targets need. One that fails is reported when its target is built. */
export function prefetch({ files }: Project, names: readonly string[]): void {
  const hasC = files.some(({ name }) => name.endsWith('.c'));
  for (const name of names) void Promise.allSettled([targetNamed(name), hasC && libraryOf(name)]);
}

function libraryOf(name: string): Promise<PrecompiledLibrary> {
  const library =
    libraries.get(name) ??
    fetch(new URL(`library-${name}.bin`, import.meta.url))
      .then((response) => response.arrayBuffer())
      .then((buffer) => ({ bytes: new Uint8Array(buffer) }));
  libraries.set(name, library);
  return library;
}

async function loadTarget(name: string): Promise<Target> {
  const { load } = OFFERED_TARGETS.find((target) => target.name === name) ?? OFFERED_TARGETS[0];
  return { ...(await load()), precompiled: () => libraryOf(name) };
}

function filesOf({ files }: Project): NamedFile[] {
  return files.map(({ name, text }) => ({ name, bytes: new TextEncoder().encode(text) }));
}

export function compile(project: Project, target: Target, more: Partial<BuildOptions>): ReturnType<typeof build> {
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
  try {
    await compile(project, target, { emit: 'ir', afterPass });
  } catch (thrown) {
    if (!isCompileError(thrown)) throw thrown;
  }
  return stages;
}

/** The finished program, as `callframe build` would write it. It is named after the first file. */
export async function programOf(project: Project, target: Target): Promise<NamedFile> {
  const { artifact } = await compile(project, target, {});
  const stem = project.files[0].name.replace(/^.*\/|\.\w+$/g, '');
  return { name: stem + target.backend.outputs.exe, bytes: artifact.files[0].bytes };
}
