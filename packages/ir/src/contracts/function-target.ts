// A function's attribute `target` lists the extensions of the instruction set that it may use, in place of the module's.
import type { IrFunction } from '../model/function.ts';
import type { Capabilities } from './backend.ts';

/** What a backend can do in one function. */
export function capabilitiesFor(ofModule: Capabilities, { attributes: { target }, origin }: IrFunction): Capabilities {
  return (target === undefined ? undefined : ofModule.forTarget?.(target, origin)) ?? ofModule;
}

/** Whether one function may use all the extensions that another asks for, so that it can take that one's code. */
export function coversTarget(caller: IrFunction, callee: IrFunction): boolean {
  const offered = caller.attributes.target?.split(',') ?? [];
  return callee.attributes.target?.split(',').every((extension) => offered.includes(extension)) ?? true;
}
