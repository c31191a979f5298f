// The cases under `cases/`: FEATURE/NAME.c, FEATURE/NAME.ir, or a folder FEATURE/NAME of files that make one program.
import { frontendOptions, type Target } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { CompileError, irText, type Module } from '@callframe/ir';
import { cLibrary } from '@callframe/libc';
import type { FaultKind } from '@callframe/machine';
import type { Case } from './case.ts';
import { files } from './files.generated.ts';

const PATH = /^([^/]+)\/([^/.]+)(\/[^/]+)?\.(c|ir)$/;

export function fileCases(target: Target): Case[] {
  const pathsByCase = new Map<string, string[]>();
  for (const path of Object.keys(files).filter((each) => PATH.test(each))) {
    const key = path.replace(PATH, '$1/$2');
    pathsByCase.set(key, [...(pathsByCase.get(key) ?? []), path]);
  }
  return [...pathsByCase].map(([key, paths]) => {
    const [feature, name] = key.split('/');
    const main = paths.find((path) => /\bmain\(/.test(files[path])) ?? paths[0];
    return {
      feature,
      name,
      fault: /expect fault: ([a-z-]+)/.exec(files[main])?.[1] as FaultKind | undefined,
      needsLibrary: feature === 'library',
      modules: () => paths.flatMap((path) => translate(path, target)),
      describe: (check) =>
        main.endsWith('.c') ? `line ${check}: ${files[main].split('\n')[check - 1]?.trim()}` : `check ${check}`,
    };
  });
}

function translate(path: string, target: Target): readonly Module[] {
  const readFile = (name: string): Uint8Array | undefined =>
    Object.hasOwn(files, name) ? new TextEncoder().encode(files[name]) : undefined;
  // A target without a library still gets the headers that belong to the compiler.
  const withHeaders = { ...target, library: target.library ?? cLibrary('imported') };
  const options = frontendOptions({ target: withHeaders, readFile, includeDirectories: ['support'] });
  const source = { name: path, bytes: new TextEncoder().encode(files[path]) };
  const { modules, diagnostics } = (path.endsWith('.c') ? c : irText).compile([source], options);
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new CompileError(diagnostics);
  return modules;
}
