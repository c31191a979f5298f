/*
 * Locks on byte ranges, shared by all emulator runs on this computer. Node cannot take the kernel's locks, so each lock
 * is an empty file in one directory, and its name says everything:
 *
 *   device-inode _ process _ start time _ owner _ kind _ start _ end _ wanted or held
 *
 * To lock, an owner first announces the lock as wanted and then reads the directory. Of two rivals, the one that reads
 * later is sure to see the other, so both cannot go ahead. If each sees the other, both withdraw and try again after a
 * random pause. An entry whose process has died counts for nothing, and whoever meets it removes it.
 *
 * Linux lists the kernel's own locks, so those that native programs hold keep an emulator out too.
 */
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FileError, FileLock } from '../files.ts';
import { attempt, HAS_PROC, sleep } from './system.ts';

/**
 * Where locks are recorded. It ignores `TMPDIR`, since runs with different environments must see each other's locks.
 */
export const LOCK_DIRECTORY: string = join(
  process.platform === 'win32' ? tmpdir() : process.platform === 'darwin' ? '/private/tmp' : '/tmp',
  'callframe-locks',
);
const MOST_ATTEMPTS = 100;

export interface HeldLock extends FileLock {
  readonly processId: number;
}

interface Entry extends HeldLock {
  readonly file: string;
  /** The process's start time, which tells it from a later process with the same ID. */
  readonly started: string;
  readonly owner: string;
  readonly state: 'wanted' | 'held';
}

const ownerNames = new WeakMap<object, string>();
let ownStart: string | undefined;

export function setLock(stats: fs.Stats, owner: object, lock: FileLock): FileError | undefined {
  const outcome = attempt(() => (kernelConflict(stats, lock) ? 'EAGAIN' : acquire(entryFor(stats, owner, lock))));
  return outcome && outcome !== 'EAGAIN' ? 'ENOLCK' : outcome;
}

export function findConflict(stats: fs.Stats, owner: object, lock: FileLock): HeldLock | undefined {
  const wanted = entryFor(stats, owner, lock);
  const rival = rivalsOf(wanted, entriesOf(wanted.file)).find(({ state }) => state === 'held');
  if (!rival) return kernelConflict(stats, lock);
  return { kind: rival.kind, start: rival.start, end: rival.end, processId: rival.processId };
}

/** A line of proc_locks(5), unless it is of a process that only waits. */
const KERNEL_LOCK = /^\d+: (POSIX|OFDLCK|FLOCK) +\S+ +(READ|WRITE) +(-?\d+) (\w+):(\w+):(\d+) (\d+) (\w+)$/gm;

function kernelConflict({ dev, ino }: fs.Stats, wanted: FileLock): HeldLock | undefined {
  if (!HAS_PROC || wanted.kind === 'none') return undefined;
  const lines = attempt(() => [...fs.readFileSync('/proc/locks', 'latin1').matchAll(KERNEL_LOCK)]);
  for (const [, family, access, holder, major, minor, inode, first, last] of typeof lines === 'string' ? [] : lines) {
    const [high, low] = [major, minor].map((digits) => Number.parseInt(digits, 16));
    if (Number(inode) !== ino || high * 0x100 + (low & 0xff) + (low >> 8) * 0x10_0000 !== dev) continue;
    // The emulators record `flock` as a lock on the byte before the file.
    const [start, end] = family === 'FLOCK' ? [-1, 0] : [Number(first), last === 'EOF' ? Infinity : Number(last) + 1];
    const held: HeldLock = { kind: access === 'READ' ? 'shared' : 'exclusive', start, end, processId: Number(holder) };
    if (overlap(held, wanted) && (held.kind === 'exclusive' || wanted.kind === 'exclusive')) return held;
  }
  return undefined;
}

function acquire(wanted: Entry): FileError | undefined {
  if (wanted.kind === 'none') return replaceOwn(wanted, entriesOf(wanted.file));
  for (let attempts = 0; attempts < MOST_ATTEMPTS; attempts++) {
    add(wanted);
    const entries = entriesOf(wanted.file);
    const rivals = rivalsOf(wanted, entries);
    if (rivals.length === 0) replaceOwn(wanted, entries);
    remove(wanted);
    if (rivals.length === 0) return undefined;
    if (rivals.some(({ state }) => state === 'held')) break;
    sleep(Math.random() * 2);
  }
  return 'EAGAIN';
}

/** Puts a lock in place of its owner's others in that range. New entries appear first, so no byte is ever unguarded. */
function replaceOwn(wanted: Entry, entries: readonly Entry[]): undefined {
  const own = entries.filter(({ owner, state }) => owner === wanted.owner && state === 'held');
  // As in POSIX, locks of one kind that touch become one.
  const joined = [
    wanted,
    ...own.filter(({ kind, start, end }) => kind === wanted.kind && start <= wanted.end && wanted.start <= end),
  ];
  const lock = {
    ...wanted,
    start: Math.min(...joined.map(({ start }) => start)),
    end: Math.max(...joined.map(({ end }) => end)),
  };
  const replaced = own.filter((old) => overlap(old, lock));
  const remnants = replaced.flatMap((old) => [
    { ...old, end: lock.start },
    { ...old, start: lock.end },
  ]);
  const added = [...remnants, { ...lock, state: 'held' as const }].filter(
    ({ kind, start, end }) => kind !== 'none' && start < end,
  );
  for (const entry of added) if (!replaced.some((old) => pathOf(old) === pathOf(entry))) add(entry);
  for (const old of replaced) if (!added.some((entry) => pathOf(old) === pathOf(entry))) remove(old);
}

function rivalsOf(wanted: Entry, entries: readonly Entry[]): Entry[] {
  return entries.filter((other) => {
    if (other.owner === wanted.owner || !overlap(other, wanted)) return false;
    if (other.kind === 'shared' && wanted.kind === 'shared') return false;
    return !removeIfDead(other);
  });
}

function removeIfDead(entry: Entry): boolean {
  const isDead = startOf(entry.processId) !== entry.started;
  if (isDead) remove(entry);
  return isDead;
}

function overlap(first: FileLock, second: FileLock): boolean {
  return first.start < second.end && second.start < first.end;
}

function entryFor({ dev, ino }: fs.Stats, owner: object, lock: FileLock): Entry {
  const name = ownerNames.get(owner) ?? randomUUID();
  ownerNames.set(owner, name);
  if (ownStart === undefined) {
    ownStart = startOf(process.pid) ?? '';
    // Each process clears up once after those that were killed.
    for (const entry of entriesOf()) removeIfDead(entry);
  }
  return { ...lock, file: `${dev}-${ino}`, processId: process.pid, started: ownStart, owner: name, state: 'wanted' };
}

/** When a process started, as far as the host tells, or undefined if the process has ended. */
function startOf(processId: number): string | undefined {
  if (attempt(() => void process.kill(processId, 0)) === 'ESRCH') return undefined;
  if (!HAS_PROC) return '';
  // In proc(5), the state and the start time are the first and twentieth fields after the command's name.
  const fields = attempt(() =>
    fs
      .readFileSync(`/proc/${processId}/stat`, 'latin1')
      .replace(/^.*\) /s, '')
      .split(' '),
  );
  return typeof fields === 'string' || fields[0] === 'Z' ? undefined : fields[19];
}

function pathOf({ file, processId, started, owner, kind, start, end, state }: Entry): string {
  return join(LOCK_DIRECTORY, [file, processId, started, owner, kind, start, end, state].join('_'));
}

/** The entries for one file, or for all. */
function entriesOf(only?: string): Entry[] {
  if (!fs.existsSync(LOCK_DIRECTORY)) return [];
  return fs
    .readdirSync(LOCK_DIRECTORY)
    .filter((name) => only === undefined || name.startsWith(`${only}_`))
    .map((name) => {
      const [file, processId, started, owner, kind, start, end, state] = name.split('_');
      return {
        file,
        processId: Number(processId),
        started,
        owner,
        kind,
        start: Number(start),
        end: Number(end),
        state,
      } as Entry;
    });
}

function add(entry: Entry): void {
  // Like /tmp itself, the directory is open to every user.
  if (!fs.existsSync(LOCK_DIRECTORY) && fs.mkdirSync(LOCK_DIRECTORY, { recursive: true }))
    fs.chmodSync(LOCK_DIRECTORY, 0o1777);
  fs.closeSync(fs.openSync(pathOf(entry), 'wx'));
}

/** Failing is harmless: the entry is gone already, or is a dead one of another user. */
function remove(entry: Entry): void {
  attempt(() => fs.unlinkSync(pathOf(entry)));
}
