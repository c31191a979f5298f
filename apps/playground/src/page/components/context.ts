import type { Stride } from '@callframe/frames';
import { type Context, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Engine } from '../engine.ts';
import type { Workspace } from '../projects/workspace.ts';
import type { State, Store } from '../state.ts';

/** The state that is being drawn, and the ways to change it. */
export interface Page {
  readonly state: State;
  readonly store: Store;
  readonly workspace: Workspace;
  readonly engine: Engine;
}

export const PageContext: Context<Page> = createContext({} as Page);

export function usePage(): Page {
  return useContext(PageContext);
}

export const STRIDE_KEYS: Readonly<Record<string, Stride>> = { F7: 'instruction', F8: 'line', F9: 'call' };

const TINTS = 6;

/** The class that colours a source line, and all that is made from it. */
export function tintOf(line: number | undefined): string {
  return line === undefined ? '' : `tint-${line % TINTS}`;
}

export function formatAddress(address: number, unitBits: number): string {
  return unitBits === 8 ? `0x${address.toString(16)}` : `${address}`;
}
