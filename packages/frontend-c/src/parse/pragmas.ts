/**
 * The pragmas that the preprocessor passes on. Each is honoured, or harmless for a stated reason, or an error because
 * ignoring it would give wrong code. Any other draws a warning.
 */

import type { Mark } from '../preprocess/preprocessor.ts';
import { changesMeaning } from '../source/attribute-names.ts';
import { type Visibility, visibilityNamed } from '../source/options.ts';
import type { Position } from '../source/source-map.ts';
import type { Unit } from '../source/unit.ts';

/** `#pragma weak name` or `#pragma weak name = target`. */
export interface WeakPragma {
  readonly name: string;
  readonly target: string | undefined;
  readonly position: Position;
}

const HARMLESS: readonly (readonly [RegExp, reason: string])[] = [
  [/^GCC (diagnostic|target|(push|pop|reset)_options)\b/, 'The preprocessor has carried it out.'],
  [/^(GCC (unroll|ivdep|novector)|clang loop|(no)?unroll)\b/, 'These are hints on optimising a loop.'],
  [/^GCC optimize\b/, 'What `changesMeaning` lets through only tunes.'],
  [/^STDC (FP_CONTRACT|CX_LIMITED_RANGE)\b/, 'These permit inexact optimisations or forbid them, and we make none.'],
  [/^(clang diagnostic|warning)\b/, "These control another compiler's warnings."],
  [/^(mark|region|endregion|ident)\b|^$/, 'These are comments.'],
  [/^(scalar_storage_order (default|little)|ms_struct off)/, 'These name the default.'],
];
const REFUSED = /^(scalar_storage_order|ms_struct|redefine_extname|STDC FENV_(DEC_)?ROUND|clang (attribute|section))\b/;

export class Pragmas {
  readonly weakNames: WeakPragma[] = [];
  /** The greatest alignment that `#pragma pack` allows, or 0. */
  packing = 0;
  /** Whether `#pragma STDC FENV_ACCESS ON` is in force. */
  accessesFloatEnvironment = false;
  /** How often it has been switched on, by which the parser sees whether a function's body did so. */
  floatAccessCount = 0;
  /** The options of `#pragma GCC target`. */
  target = '';
  private readonly unit: Unit;
  private readonly marks: readonly Mark[];
  private nextMark = 0;
  private readonly savedPackings: { packing: number; label: string | undefined }[] = [];
  private readonly visibilities: Visibility[] = [];

  constructor(unit: Unit, marks: readonly Mark[]) {
    this.unit = unit;
    this.marks = marks.filter(({ kind }) => kind === 'pragma');
  }

  /** From `#pragma GCC visibility push`. */
  get visibility(): Visibility | undefined {
    return this.visibilities.at(-1);
  }

  /** Carries out the pragmas that come before a token. Tokens must be asked about in order. */
  at(index: number): this {
    while (this.nextMark < this.marks.length && this.marks[this.nextMark].index <= index) {
      const mark = this.marks[this.nextMark++];
      this.target = mark.target;
      if (!this.run(mark))
        this.unit.reporter.warning(mark.position, 'pragma', 'this #pragma is malformed, and is ignored');
    }
    return this;
  }

  /** Returns false if the pragma is malformed. */
  private run({ text, position }: Mark): boolean {
    const { reporter } = this.unit;
    const [, name = '', operands = ''] = /^((?:GCC |STDC )?\w+)(.*)/s.exec(text) ?? [];
    const compact = operands.replaceAll(' ', '');
    switch (name) {
      case 'pack':
        return this.pack(compact);
      case 'weak': {
        const [, weak, target] = /^([\w$]+)(?:=([\w$]+))?$/.exec(compact) ?? [];
        if (weak) this.weakNames.push({ name: weak, target, position });
        return weak !== undefined;
      }
      case 'GCC visibility': {
        if (compact === 'pop') return this.visibilities.pop() !== undefined;
        const visibility = visibilityNamed(/^push\((\w+)\)$/.exec(compact)?.[1] ?? '');
        if (visibility) this.visibilities.push(visibility);
        return visibility !== undefined;
      }
      case 'STDC FENV_ACCESS':
        this.accessesFloatEnvironment = compact === 'ON';
        if (this.accessesFloatEnvironment) this.floatAccessCount++;
        return /^(ON|OFF|DEFAULT)$/.test(compact);
      case 'message':
        reporter.add('warning', position, 'pragma-message', `#pragma ${text}`);
        return true;
    }
    const isOptionList = name === 'GCC optimize' || name === 'GCC target';
    const isHarmless = HARMLESS.some(([pattern]) => pattern.test(text));
    if (isOptionList ? changesMeaning(operands) : !isHarmless && REFUSED.test(text))
      reporter.error(position, 'unsupported', `#pragma ${text} is not supported`);
    else if (!isHarmless) reporter.warning(position, 'unknown-pragmas', `#pragma ${name} is unknown, and is ignored`);
    return true;
  }

  /** pack = "(" (("push" | "pop") ("," name)? ","?)? number? ")" */
  private pack(operands: string): boolean {
    const match = /^\((?:(push|pop)(?:,([A-Za-z_]\w*))?,?)?(0|1|2|4|8|16)?\)$/.exec(operands);
    if (!match) return false;
    const [, action, label, amount] = match;
    const saved = this.savedPackings;
    if (action === 'push') saved.push({ packing: this.packing, label });
    if (action === 'pop') {
      const labeled = label === undefined ? -1 : saved.findLastIndex((entry) => entry.label === label);
      this.packing = saved.splice(labeled)[0]?.packing ?? this.packing;
    }
    if (amount !== undefined || action === undefined) this.packing = Number(amount ?? 0);
    return true;
  }
}
