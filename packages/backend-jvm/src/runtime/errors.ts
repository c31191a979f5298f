/** Linux's error numbers, negated, as the system layer returns them. */
export const ERRORS = {
  noSuchFile: -2,
  inputOutput: -5,
  badDescriptor: -9,
  denied: -13,
  exists: -17,
  notDirectory: -20,
  isDirectory: -21,
  invalid: -22,
  tooManyFiles: -24,
  notSeekable: -29,
  range: -34,
  notEmpty: -39,
};

/** For each error, a label of its name that returns it. */
export function failures(result: 'I' | 'J', ...names: (keyof typeof ERRORS)[]): string {
  const [push, leave] = result === 'I' ? ['bipush', 'ireturn'] : ['ldc2_w', 'lreturn'];
  return names.map((name) => `${name}:\n    ${push} ${ERRORS[name]}\n    ${leave}`).join('\n');
}

/** Ends a method whose `IOException`s since the label `Try` become an error. */
export function catchInputOutput(result: 'I' | 'J', error: keyof typeof ERRORS = 'inputOutput'): string {
  return `.catch java/io/IOException from Try to Failed using Failed
Failed:
    pop
${failures(result, error)}`;
}
