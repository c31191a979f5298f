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
  /** The macro whose definition makes including the file again pointless. */
  guard: Spelling;
  /** After `#pragma once`. */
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

  constructor(search: HeaderSearch, trigraphs: boolean) {
    this.search = search;
    this.trigraphs = trigraphs;
    const { quoteDirectories, includeDirectories, systemDirectories } = search;
    const own = new Set(includeDirectories.filter((directory) => !systemDirectories.includes(directory)));
    this.directories = [...quoteDirectories, ...own, ...new Set(systemDirectories)];
  }

  /** A file that is given rather than searched for. */
  given(path: string, content: Uint8Array, isSystem: boolean): Header {
    const file = this.fileOf(content);
    this.files.set(normalize(path), file);
    return { path, file, isSystem, nextDirectory: 0 };
  }

  find({ name, isAngled }: HeaderName, includer: Header, isNext: boolean): Header | undefined {
    const isAbsolute = /^(\/|[A-Za-z]:[/\\])/.test(name);
    if (isAbsolute || (!isAngled && !isNext)) {
      const path = isAbsolute ? name : includer.path.replace(/[^/\\]*$/, '') + name;
      const file = this.open(path);
      if (file) return { path, file, isSystem: includer.isSystem, nextDirectory: 0 };
      if (isAbsolute) return undefined;
    }
    const { directories, search } = this;
    const first = Math.max(isNext ? includer.nextDirectory : 0, isAngled ? search.quoteDirectories.length : 0);
    for (let index = first; index < directories.length; index++) {
      const path = directories[index].replace(/([^/])$/, '$1/') + name;
      const file = this.open(path);
      const isSystem = includer.isSystem || search.systemDirectories.includes(directories[index]);
      if (file) return { path, file, isSystem, nextDirectory: index + 1 };
    }
    return undefined;
  }

  private open(path: string): SourceFile | undefined {
    const key = normalize(path);
    const known = this.files.get(key) ?? this.files.get(path);
    if (known || this.files.has(path)) return known;
    const content = this.search.readFile(path);
    const file = content && this.fileOf(content);
    this.files.set(file ? key : path, file);
    return file;
  }

  private fileOf(content: Uint8Array): SourceFile {
    return { text: new SourceText(content, this.trigraphs), guard: NO_NAME, isOnce: false };
  }
}

/** Two paths to one file must be known as one, for `#pragma once`. */
function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && (part !== '' || parts.length === 0)) parts.push(part);
  }
  return parts.join('/');
}
