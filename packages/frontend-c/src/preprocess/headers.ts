import { SourceText } from '../source/source-text.ts';
import { NO_NAME, type Spelling } from '../source/spellings.ts';

/** Where headers come from. */
export interface HeaderSearch {
  readFile(path: string): Uint8Array | undefined;
  /** For `"name"` only, after the including file's own directory. */
  readonly quoteDirectories: readonly string[];
  readonly includeDirectories: readonly string[];
  readonly systemDirectories: readonly string[];
}

export interface SourceFile {
  readonly text: SourceText;
  /** The macro of its include guard. While that is defined, the file need not be read again. */
  guard: Spelling;
  /** Whether it has been included, and has `#pragma once`. */
  isOnce: boolean;
}

export interface Header {
  readonly path: string;
  readonly file: SourceFile;
  readonly isSystem: boolean;
  /** The directory at which `#include_next` carries on. */
  readonly nextDirectory: number;
}

/** A header's name as an `#include` gives it. */
export interface HeaderName {
  readonly name: string;
  readonly isAngled: boolean;
}

/** Finds files, and reads each only once. */
export class Headers {
  private readonly search: HeaderSearch;
  private readonly trigraphs: boolean;
  private readonly directories: readonly string[];
  private readonly files = new Map<string, SourceFile | undefined>();
  private readonly onceOnly: Header[] = [];

  constructor(search: HeaderSearch, trigraphs: boolean) {
    this.search = search;
    this.trigraphs = trigraphs;
    const { quoteDirectories, includeDirectories, systemDirectories } = search;
    const own = new Set(includeDirectories.filter((directory) => !systemDirectories.includes(directory)));
    this.directories = [...quoteDirectories, ...own, ...new Set(systemDirectories)];
  }

  /** A file whose content the caller already has, such as the main source. */
  given(path: string, content: Uint8Array, isSystem: boolean): Header {
    const file = this.fileOf(content);
    this.files.set(path, file);
    return { path, file, isSystem, nextDirectory: 0 };
  }

  find(name: HeaderName, includer: Header, isNext: boolean): Header | undefined {
    for (const { path, isSystem, nextDirectory } of this.candidates(name, includer, isNext)) {
      const file = this.open(path);
      if (file) return { path, file, isSystem, nextDirectory };
    }
    return undefined;
  }

  /** Finds the file of an `#embed`, whose bytes are not text. */
  findResource(name: HeaderName, includer: Header): { path: string; bytes: Uint8Array } | undefined {
    for (const { path } of this.candidates(name, includer, false)) {
      const bytes = this.search.readFile(path);
      if (bytes) return { path, bytes };
    }
    return undefined;
  }

  /** Carries out `#pragma once`. */
  includeOnce(header: Header): void {
    header.file.isOnce = true;
    this.onceOnly.push(header);
  }

  /**
   * Whether a header with `#pragma once` has been included. Links and letter case give one file paths that look
   * different, so, like gcc, this also compares contents.
   */
  wasIncludedOnce(header: Header): boolean {
    header.file.isOnce ||= this.onceOnly.some((other) => isSameHeader(header, other));
    return header.file.isOnce;
  }

  private *candidates(
    { name, isAngled }: HeaderName,
    includer: Header,
    isNext: boolean,
  ): Generator<Omit<Header, 'file'>> {
    const isAbsolute = /^([/\\]|[A-Za-z]:[/\\])/.test(name);
    if (isAbsolute || (!isAngled && !isNext)) {
      const path = isAbsolute ? name : includer.path.replace(/[^/\\]*$/, '') + name;
      yield { path, isSystem: includer.isSystem, nextDirectory: 0 };
      if (isAbsolute) return;
    }
    const { directories, search } = this;
    const first = Math.max(isNext ? includer.nextDirectory : 0, isAngled ? search.quoteDirectories.length : 0);
    for (let index = first; index < directories.length; index++) {
      const path = directories[index].replace(/([^/\\])$/, '$1/') + name;
      const isSystem = includer.isSystem || search.systemDirectories.includes(directories[index]);
      yield { path, isSystem, nextDirectory: index + 1 };
    }
  }

  /** Paths are compared as written: behind a link, `a/../b.h` need not be `b.h`. */
  private open(path: string): SourceFile | undefined {
    if (!this.files.has(path)) {
      const content = this.search.readFile(path);
      this.files.set(path, content && this.fileOf(content));
    }
    return this.files.get(path);
  }

  private fileOf(content: Uint8Array): SourceFile {
    return { text: new SourceText(content, this.trigraphs), guard: NO_NAME, isOnce: false };
  }
}

/** Two headers with equal texts count as one, unless they lie in different folders and include files beside them. */
function isSameHeader(left: Header, right: Header): boolean {
  const [first, second] = [left.file.text.bytes, right.file.text.bytes];
  if (first.length !== second.length || first.some((byte, at) => byte !== second[at])) return false;
  const folders = [folderName(left.path), folderName(right.path)];
  const areApart = !folders.includes(undefined) && folders[0] !== folders[1];
  return !areApart || !/#\s*include\s*"/.test(new TextDecoder().decode(first));
}

/** The name of the folder that holds a file, if the path shows it. */
function folderName(path: string): string | undefined {
  const parts: string[] = [];
  for (const part of path.toLowerCase().split(/[/\\]+/)) {
    if (part === '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.at(-2);
}
