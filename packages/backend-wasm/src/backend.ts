import {
  type Artifact,
  type Backend,
  type CallLocations,
  compileError,
  type DataType,
  isScalar,
  type NamedFile,
  returnsAggregate,
  type Signature,
  sizeOf,
  Type,
  type ValueLocation,
} from '@callframe/ir';
import { capabilities, layout } from './machine-model.ts';
import { compile } from './program/compile.ts';

function travelling(type: DataType, area: string, index: number, reason: string): ValueLocation {
  const size = sizeOf(layout, isScalar(type) ? type : Type.Ptr);
  return { pieces: [{ place: { kind: 'indexed', area, index }, offset: 0, size }], indirect: !isScalar(type), reason };
}

function locate(signature: Signature): CallLocations {
  const { parameters, result, variadicFrom = parameters.length } = signature;
  const first = returnsAggregate(signature) ? 1 : 0;
  return {
    convention: 'wasm',
    arguments: parameters.map(({ type }, index) => {
      if (index >= variadicFrom) {
        const reason = 'Variadic arguments lie together in memory, and one last local holds their address.';
        return { ...travelling(Type.Ptr, 'locals', first + variadicFrom, reason), indirect: true };
      }
      const reason = isScalar(type) ? 'A scalar is the next local.' : 'An aggregate is copied, and its address passed.';
      return travelling(type, 'locals', first + index, reason);
    }),
    result:
      result &&
      (isScalar(result.type)
        ? travelling(result.type, 'operands', 0, 'A scalar is left on the operand stack.')
        : travelling(result.type, 'locals', 0, 'The caller passes the address for an aggregate first.')),
    cleanup: 'callee',
    preserved: [],
  };
}

function link(files: readonly NamedFile[]): Artifact {
  if (files.length !== 1) throw compileError('mixed-inputs', 'a .wasm file is a whole program, and cannot be linked');
  return { kind: 'exe', files, frames: [] };
}

/**
 * Compiles a whole program to a WASI module. It exports its memory, its public functions and, if it has an entry,
 * `_start`. An import `from` the host is the module's own, and one named `__wasi_NAME` is WASI's function `NAME`.
 */
export const wasm: Backend = {
  name: 'wasm',
  layout,
  capabilities,
  conventions: ['wasm'],
  macros: { __wasm__: '1', __wasm32__: '1', __wasi__: '1', __STDC_NO_THREADS__: '1' },
  outputs: { exe: '.wasm', dts: '.d.ts' },
  inputs: ['.wasm'],
  locate,
  compile,
  link,
};
