import { type CallLocations, type DataType, type Place, Type } from '@callframe/ir';
import type { ProgramInfo } from '../program.ts';

/** The registers of a backend's default convention, found by asking how it would make some calls. */
export interface ConventionRegisters {
  readonly preserved: readonly string[];
  /** In order, the integer ones first. */
  readonly arguments: readonly string[];
  /** For integers and for floats: the register of a result, and that of its second half. */
  readonly results: readonly (readonly string[])[];
  readonly floats: ReadonlySet<string>;
}

/** By their names in `Machine.registers`, which have none of the brackets that a listing may put around a number. */
export function registersIn(pieces: readonly { readonly place: Place }[] = []): string[] {
  return pieces.flatMap(({ place }) => (place.kind === 'register' ? [place.register.replace(/[()]/g, '')] : []));
}

export function registersOf(backend: ProgramInfo['backend']): ConventionRegisters {
  const call = (type: DataType): CallLocations =>
    backend.locate({ parameters: new Array(8).fill({ type }), result: { type } });
  const passing = (type: Type): string[] => registersIn(call(type).arguments.flatMap(({ pieces }) => pieces));
  const returning = (...types: DataType[]): string[] => {
    const results = types.map((type) => call(type).result);
    return [...new Set(results.flatMap((result) => (result?.indirect ? [] : registersIn(result?.pieces))))];
  };
  const pair = (type: Type): DataType => ({ kind: 'struct', fields: [type, type] });
  const results = [returning(Type.Ptr, Type.I64, pair(Type.Ptr)), returning(Type.F64, pair(Type.F64))];
  const general = [...passing(Type.Ptr), ...results[0]];
  return {
    preserved: call(Type.Ptr).preserved,
    arguments: [...new Set([...passing(Type.Ptr), ...passing(Type.F64)])],
    results,
    floats: new Set([...passing(Type.F64), ...results[1]].filter((name) => !general.includes(name))),
  };
}
