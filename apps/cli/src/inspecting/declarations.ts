import { frontendOptions, type Target } from '@callframe/driver';
import { type CallDescription, describeCall } from '@callframe/frames';
import { declaredFunctions } from '@callframe/frontend-c';
import { compileError } from '@callframe/ir';
import { localOptions, report } from '../compile.ts';
import { UsageError } from '../report.ts';

/** How each declared function is called on each target: by the convention that it names, or else by each there is. */
export async function callsIn(
  declarations: string,
  targets: readonly Target[],
  only?: string,
): Promise<CallDescription[]> {
  const source = {
    name: '<declarations>',
    bytes: new TextEncoder().encode(declarations.replace(/(?<![;}\s])\s*$/, ';')),
  };
  const known = targets.flatMap(({ backend }) => backend.conventions);
  if (only && !known.includes(only))
    throw new UsageError(`unknown convention '${only}': give one of ${known.join(', ')}`);
  const calls: CallDescription[] = [];
  for (const target of targets) {
    const options = await localOptions(target);
    const given = { ...frontendOptions(options), conventions: known, flags: ['-w'] };
    const { functions, diagnostics } = declaredFunctions(source, given);
    report(diagnostics, options, (path) => (path === source.name ? source.bytes : given.readFile?.(path)));
    if (functions.length === 0) throw compileError('no-function', 'the text declares no function');
    for (const declared of functions) {
      const wanted = declared.signature.convention ?? only;
      const conventions = target.backend.conventions.filter((name) => name === (wanted ?? name));
      calls.push(...conventions.map((convention) => describeCall(target.backend, declared, convention)));
    }
  }
  return calls;
}
