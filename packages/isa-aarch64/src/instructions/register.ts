/** How an operand views a register: as a general one, as the low bits of a vector, or as a vector's lanes. */
export enum View {
  W,
  X,
  B,
  H,
  S,
  D,
  Q,
  V8B,
  V16B,
  V4H,
  V8H,
  V2S,
  V4S,
  V1D,
  V2D,
}

/** A register in one view, such as `w3` or `v3.4s`. Make one with `register`. */
export type Register = number & { readonly brand: 'Register' };

/** The numbers of the zero register and of the stack pointer. Instructions encode both as 31. */
export const ZERO_NUMBER = 31;
export const STACK_NUMBER = 32;

/** The register with this number, in this view: `register(View.W, 3)` is `w3`. */
export function register(view: View, number: number): Register {
  return ((view << 6) | number) as Register;
}

export const WZR: Register = register(View.W, ZERO_NUMBER);
export const XZR: Register = register(View.X, ZERO_NUMBER);
export const SP: Register = register(View.X, STACK_NUMBER);

export function registerView(register: Register): View {
  return register >> 6;
}

export function registerNumber(register: Register): number {
  return register & 63;
}

/** The view of the low `bytes` of a vector register: 1, 2, 4, 8 or 16. */
export function scalarView(bytes: number): View {
  return View.B + 31 - Math.clz32(bytes);
}

/** The view of `totalBytes`, 8 or 16, as lanes of `laneBytes` each. */
export function vectorView(laneBytes: number, totalBytes: number = 16): View {
  return View.V8B + 2 * (31 - Math.clz32(laneBytes)) + (totalBytes >> 4);
}

/** How many bytes of a register a view covers. */
export function viewBytes(view: View): number {
  if (view >= View.V8B) return (view - View.V8B) & 1 ? 16 : 8;
  return view >= View.B ? 1 << (view - View.B) : 4 << view;
}

/** The size of a view's lanes. A scalar is its own only lane. */
export function laneBytes(view: View): number {
  return view >= View.V8B ? 1 << ((view - View.V8B) >> 1) : viewBytes(view);
}

/** A view as assembly spells it: the `w` of `w3`, or the `4s` of `v3.4s`. */
export function viewName(view: View): string {
  return View[view].replace('V', '').toLowerCase();
}

export function registerName(register: Register): string {
  const view = registerView(register);
  const number = registerNumber(register);
  if (view >= View.V8B) return `v${number}.${viewName(view)}`;
  if (number === STACK_NUMBER) return view === View.X ? 'sp' : 'wsp';
  return viewName(view) + (view <= View.X && number === ZERO_NUMBER ? 'zr' : number);
}

/** A register's number in DWARF: 0 to 30 for the general ones, 31 for `sp`, and from 64 for the vectors. */
export function dwarfNumber(register: Register): number {
  return registerView(register) <= View.X ? Math.min(registerNumber(register), 31) : 64 + registerNumber(register);
}
