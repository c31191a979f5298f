// What a debugger needs to know of the source language. None of it affects the code, and IR text keeps only a
// `VariableDeclaration`.

import type { SourceRange } from '../diagnostics/diagnostic.ts';
import type { Type } from './types.ts';

/** A type as the source has it. Where one is absent it is `void`. Sizes count units; a struct may refer to itself. */
export type SourceType =
  | {
      readonly kind: 'basic';
      readonly name: string;
      readonly size: number;
      readonly encoding: 'signed' | 'unsigned' | 'signed-char' | 'unsigned-char' | 'boolean' | 'float';
      /**
       * Present if the integer stands for an object. It is the object's address, or its index in the global array
       * `within`, whose elements are as large as the integer.
       */
      readonly object?: { readonly type: SourceType; readonly within?: string };
    }
  | { readonly kind: 'pointer' | 'const' | 'volatile'; readonly of?: SourceType }
  | { readonly kind: 'alias'; readonly name: string; readonly of?: SourceType }
  | { readonly kind: 'array'; readonly of?: SourceType; readonly length?: number; readonly isVector?: boolean }
  | {
      readonly kind: 'struct' | 'union';
      readonly name?: string;
      /** Absent if it is only declared. */
      readonly size?: number;
      readonly members: readonly SourceMember[];
    }
  | {
      readonly kind: 'enum';
      readonly name?: string;
      readonly size: number;
      readonly values: readonly { readonly name: string; readonly value: bigint }[];
    }
  | {
      readonly kind: 'function';
      readonly result?: SourceType;
      readonly parameters: readonly (SourceType | undefined)[];
      readonly isVariadic: boolean;
    };

/** A field of a struct or union. */
export interface SourceMember {
  readonly name?: string;
  readonly type?: SourceType;
  /** From the start of the whole: in units, but in bits if it has a `width`. */
  readonly offset: number;
  /** The bits of a bit-field. */
  readonly width?: number;
  /** For an array with no length of its own: the earlier member that holds the number of elements. */
  readonly countedBy?: string;
}

/** The stretch of source in which a variable can be named, both ends included. Two either nest or lie apart. */
export interface SourceScope {
  readonly start: SourceRange;
  readonly end: SourceRange;
}

/** The declaration behind a slot, a global or a function. */
export interface SourceDeclaration {
  readonly name: string;
  readonly type?: SourceType;
  readonly position?: SourceRange;
  /** For a variable of an inner block. Without it, a variable belongs to the whole of its function. */
  readonly scope?: SourceScope;
  /**
   * For a variable: the function that declares it. This tells which function a static variable, or one of inlined code,
   * belongs to.
   */
  readonly owner?: SourceDeclaration;
}

/**
 * A variable's type as a portable module gives it, without sizes or offsets. `bind` makes a `SourceType` of it. A bare
 * `Type` is shown by its name in the IR. A record is laid out like a struct of its fields, and may point to itself.
 */
export type VariableType =
  | Type
  | { readonly kind: 'basic'; readonly name: string; readonly type: Type; readonly encoding: VariableEncoding }
  | { readonly kind: 'pointer'; readonly of: VariableType }
  | { readonly kind: 'array'; readonly of: VariableType; readonly length: number }
  | {
      readonly kind: 'record';
      readonly name: string;
      readonly fields: { readonly name: string; readonly type: VariableType }[];
    };

/** How a debugger shows a scalar. */
export const VARIABLE_ENCODINGS = ['signed', 'unsigned', 'boolean', 'character', 'float'] as const;
export type VariableEncoding = (typeof VARIABLE_ENCODINGS)[number];

/** What a portable module says of a named slot, for `bind` to make its `source` from. */
export interface VariableDeclaration {
  readonly type: VariableType;
  readonly position?: SourceRange;
  scope?: SourceScope;
}
