import { fault, type Interruption } from './devices.ts';

/** The codes that the Jack OS passes to `Sys.error`. */
const MEANINGS: Readonly<Record<number, string>> = {
  1: 'Sys.wait was given a negative duration',
  2: 'Array.new was given a size that is not positive',
  3: 'division by zero',
  4: 'Math.sqrt was given a negative number',
  5: 'Memory.alloc was given a size that is not positive',
  6: 'the heap is full',
  7: 'Screen.drawPixel was given a point off the screen',
  8: 'Screen.drawLine was given a point off the screen',
  9: 'Screen.drawRectangle was given corners off the screen or out of order',
  12: 'Screen.drawCircle was given a centre off the screen',
  13: 'Screen.drawCircle was given a radius that does not fit',
  14: 'String.new was given a negative length',
  15: 'String.charAt was given an index outside the string',
  16: 'String.setCharAt was given an index outside the string',
  17: 'String.appendChar was called on a full string',
  18: 'String.eraseLastChar was called on an empty string',
  19: 'String.setInt was called on a string too short for the number',
  20: 'Output.moveCursor was given a place off the text grid',
};

export function systemError(code: number): Interruption & { kind: 'fault' } {
  const kind = code === 3 ? 'division-by-zero' : code === 6 ? 'out-of-memory' : 'abort';
  return fault(kind, `Sys.error(${code})${code in MEANINGS ? `: ${MEANINGS[code]}` : ''}`);
}
