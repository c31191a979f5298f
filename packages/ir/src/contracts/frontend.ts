import type { Diagnostic, SourceRange } from '../diagnostics/diagnostic.ts';
import type { DataLayout } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import type { TargetExtensions } from './backend.ts';

/** A file's path and content. */
export interface NamedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** What a front end is told. It ignores the options that its language has no use for. */
export interface FrontendOptions {
  readonly layout: DataLayout;
  /** The names of the target's calling conventions, the default first. Any name is accepted if this is absent. */
  readonly conventions?: readonly string[];
  /** The backend's, if its instruction set has extensions. */
  readonly extensionsFor?: (options: string) => TargetExtensions;
  /** Gives undefined if there is no such file. */
  readonly readFile?: (path: string) => Uint8Array | undefined;
  /** Searched in order, ahead of the system's. */
  readonly includeDirectories?: readonly string[];
  /** Searched in order. Their files draw no warnings. */
  readonly systemIncludeDirectories?: readonly string[];
  /** Macros as by `-DNAME=TEXT`, where the name may have parameters; undefined as by `-UNAME`. */
  readonly macros?: Readonly<Record<string, string | undefined>>;
  /** Whether to give functions, globals and slots their `source`, for a debugger. */
  readonly debug?: boolean;
  /** Options of the language in gcc's spelling, such as `-std=c99`, `-fwrapv` or `-w`. C refuses those that it lacks. */
  readonly flags?: readonly string[];
}

/** A diagnostic that is given only if a call is still there after optimisation. */
export interface CallDiagnostic {
  readonly callee: string;
  /** The position of the call's instruction. */
  readonly position: SourceRange;
  readonly diagnostic: Diagnostic;
}

/** What a front end made of its sources. */
export interface FrontendResult {
  /** Portable, or bound to the given layout. They are not to be used if any diagnostic is an error. */
  readonly modules: readonly Module[];
  readonly diagnostics: readonly Diagnostic[];
  readonly callDiagnostics?: readonly CallDiagnostic[];
  /** The other files that were read. */
  readonly dependencies?: readonly string[];
}

/** A source language. */
export interface Frontend {
  readonly name: string;
  /** Changes whenever its output may, so that a library that it compiled is compiled again. */
  readonly version?: string;
  /** The endings of its files' names, with the dot. */
  readonly extensions: readonly string[];
  /** Translates all of a program's sources in this language. Bad source gives diagnostics, not an exception. */
  compile(sources: readonly NamedFile[], options: FrontendOptions): FrontendResult;
}
