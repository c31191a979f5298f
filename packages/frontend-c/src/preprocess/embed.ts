/** C23's `#embed` and `__has_embed` (C23 6.10.4). */

import { LIMITS } from '../source/limits.ts';
import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import { evaluateCondition } from './condition.ts';
import { spellingOf, type TokenList } from './lexeme.ts';
import type { Preprocessor } from './preprocessor.ts';

const PARAMETERS = ['limit', 'prefix', 'suffix', 'if_empty'];

interface Embedding {
  readonly name: string;
  /** Absent if there is no such file. The bytes are already cut to the limit. */
  readonly resource: { readonly path: string; readonly bytes: Uint8Array } | undefined;
  readonly parameters: ReadonlyMap<string, TokenList>;
}

/**
 *     embedding = ("\"" path "\"" | "<" path ">") parameter*
 *     parameter = (name "::")? name ("(" balanced-tokens ")")?
 */
function readEmbedding(preprocessor: Preprocessor, written: TokenList, site: Position): Embedding | undefined {
  const { unit, expander, environment } = preprocessor;
  const kindAt = (tokens: TokenList, at: number): Token => unit.spellings.kind(spellingOf(tokens[at] ?? 0));
  const line = [Token.String, Token.Less].includes(kindAt(written, 0)) ? written : expander.expandList(written);
  const isAngled = kindAt(line, 0) === Token.Less;
  let at = 0;
  while (isAngled && at < line.length && kindAt(line, at) !== Token.Greater) at += 2;
  at += 2;
  const name = /^(?:"(.+)"|<(.+)>)$/.exec(preprocessor.textOf(line.slice(0, at)))?.[0].slice(1, -1);
  if (name === undefined) {
    unit.reporter.error(site, 'invalid-directive', 'expected the name of a file, as "name" or <name>');
    return undefined;
  }
  const parameters = new Map<string, TokenList>();
  while (at < line.length) {
    const start = at;
    while (at < line.length && kindAt(line, at) !== Token.LeftParenthesis) at += 2;
    const opening = at;
    for (let depth = 0; at < line.length && (depth > 0 || at === opening); at += 2)
      depth += Number(kindAt(line, at) === Token.LeftParenthesis) - Number(kindAt(line, at) === Token.RightParenthesis);
    const parameter = preprocessor.textOf(line.slice(start, opening)).replace(/^__(.*)__$/, '$1');
    const isClosed = at > opening && kindAt(line, at - 2) === Token.RightParenthesis;
    parameters.set(isClosed ? parameter : `${parameter} without parentheses`, line.slice(opening + 2, at - 2));
  }
  const limit = parameters.get('limit');
  const most = limit ? Number(evaluateCondition(expander, limit, site, environment.widths)) : Infinity;
  if (most < 0) unit.reporter.error(site, 'invalid-directive', 'the limit of #embed cannot be negative');
  const found = preprocessor.headers.findResource({ name, isAngled }, preprocessor.header);
  return { name, parameters, resource: found && { path: found.path, bytes: found.bytes.subarray(0, most) } };
}

function unknownParameter({ parameters }: Embedding): string | undefined {
  return [...parameters.keys()].find((name) => !PARAMETERS.includes(name));
}

/** 0 if the resource cannot be embedded, 2 if it is empty, and otherwise 1. */
export function hasEmbed(preprocessor: Preprocessor, operand: TokenList, site: Position): number {
  const embedding = readEmbedding(preprocessor, operand, site);
  if (!embedding?.resource || unknownParameter(embedding) !== undefined) return 0;
  return embedding.resource.bytes.length > 0 ? 1 : 2;
}

/** The text that the directive stands for. Gives `undefined` after reporting an error. */
export function embeddedText(
  preprocessor: Preprocessor,
  line: TokenList,
  site: Position,
): { path: string; text: string } | undefined {
  const { reporter } = preprocessor.unit;
  const embedding = readEmbedding(preprocessor, line, site);
  if (!embedding) return undefined;
  const { name, resource, parameters } = embedding;
  const unknown = unknownParameter(embedding);
  if (unknown !== undefined) reporter.error(site, 'invalid-directive', `#embed has no parameter '${unknown}'`);
  if (!resource) return reporter.fatal(site, 'missing-header', `cannot find the file '${name}'`);
  const { path, bytes } = resource;
  if (bytes.length >= LIMITS.initializerElements)
    reporter.fatal(site, 'limit', `#embed takes files of less than ${LIMITS.initializerElements} bytes`);
  const textOf = (parameter: string): string => preprocessor.textOf(parameters.get(parameter) ?? []);
  return {
    path,
    text: bytes.length > 0 ? `${textOf('prefix')} ${bytes.join()} ${textOf('suffix')}` : textOf('if_empty'),
  };
}
