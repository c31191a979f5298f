import type { Module } from '@callframe/ir';
import { BOOT_EXPORT, WATCHED_FUNCTIONS } from '@callframe/isa-hack';

/** How a program starts and ends, and what it leaves to the backend. */
export interface System {
  readonly entry: string;
  /** Whether the machine is a stock one, which has no port for the exit status. */
  readonly isStock: boolean;
  /** Whether the program manages the addresses from 2048 up, so that the backend must put nothing there. */
  readonly ownsHeap: boolean;
  /** The functions whose calls an emulator notices. Each keeps its name, and has its first argument at ARG. */
  readonly watched: readonly string[];
}

/** A module that exports a function as `boot` is its own operating system, and starts there instead of at `entry`. */
export function systemOf(module: Module, entry: string, isStock: boolean): System {
  const boot = module.functions.find(({ exportName }) => exportName === BOOT_EXPORT);
  if (!boot) return { entry, isStock, ownsHeap: false, watched: [] };
  return { entry: boot.name, isStock: true, ownsHeap: true, watched: Object.values(WATCHED_FUNCTIONS) };
}
