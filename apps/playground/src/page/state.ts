// All that the page shows follows from one `State`. `Workspace` changes the projects in it, and `Engine` the runs.
import type { CallTrace, TranscriptTail } from '@callframe/frames';
import type { Activity, Built, Details, Interest, Line, RunReport, Stage } from '../protocol.ts';
import { firstEntry } from './projects/drafts.ts';
import type { Entry, Preferences } from './projects/format.ts';
import { readEntries, readPreferences, writePreferences } from './projects/storage.ts';

/** All that the page has been told of one run. */
export interface RunView extends Omit<RunReport, 'output'> {
  readonly output: TranscriptTail;
  /** The details are those of the last stop while it moves. */
  readonly isMoving: boolean;
  /** The details before the last move, by which changes are marked. */
  readonly before?: Details;
}

export interface State {
  /** The user's projects, and what is open. `opened` goes up each time that another is. */
  readonly shelf: readonly Entry[];
  readonly entry: Entry;
  readonly opened: number;
  /** Set if the browser refused the last save. */
  readonly isUnsaved: boolean;
  readonly preferences: Preferences;
  readonly shownFile: string;
  /** The editor scrolls to this line each time that it is set. */
  readonly reveal?: Line & { readonly takesFocus?: boolean };
  readonly notice?: { readonly text: string; readonly undo?: () => void };

  /** The target that steps follow. */
  readonly leader: string;
  readonly builds: readonly Built[];
  readonly runs: Readonly<Record<string, RunView>>;
  readonly interest: Interest;
  readonly stages: readonly Stage[];
  readonly phases?: { readonly trace: CallTrace; readonly svg: string };
  readonly activity?: Activity;
  readonly isBusy: boolean;
  /** Set from Run until the program stops. */
  readonly isRunning: boolean;
}

function initialState(): State {
  const shelf = readEntries();
  const entry = firstEntry(shelf);
  return {
    shelf,
    entry,
    opened: 0,
    isUnsaved: false,
    preferences: readPreferences(),
    shownFile: entry.project.files[0].name,
    leader: '',
    builds: [],
    runs: {},
    interest: { open: [], addresses: {} },
    stages: [],
    isBusy: true,
    isRunning: false,
  };
}

export class Store {
  state: State = initialState();
  private readonly listeners: ((state: State, before: State) => void)[] = [];

  update(changes: Partial<State>): void {
    const before = this.state;
    const state = { ...before, ...changes };
    this.state = state;
    for (const listener of this.listeners) listener(state, before);
  }

  listen(listener: (state: State, before: State) => void): void {
    this.listeners.push(listener);
  }

  /** Only the changes are saved, so as not to undo those of another tab. */
  prefer(changes: Partial<Preferences>): void {
    writePreferences({ ...readPreferences(), ...changes });
    this.update({ preferences: { ...this.state.preferences, ...changes } });
  }
}

/** The IR is folded until it is asked for, since it takes a compilation of its own. */
export function isFolded({ preferences }: State, part: string): boolean {
  return preferences.folded[part] ?? part === 'ir';
}
