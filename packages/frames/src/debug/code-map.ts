import type { SourcePosition } from '@callframe/ir';
import type { Machine } from '@callframe/machine';
import type { FunctionTable } from '../program.ts';
import { type Landmark, type LineOfSource, type Site, transfers, Watch } from './landmarks.ts';

/** One of the user's functions, disassembled. */
export interface ListedFunction {
  readonly name: string;
  readonly instructions: readonly {
    readonly address: number;
    readonly text: string;
    readonly position?: SourcePosition;
  }[];
}

/** Where the landmarks of a program are in its code. */
export class CodeMap {
  readonly listing: readonly ListedFunction[];
  /** Every entry and return of the user's functions, and every line that has code. */
  readonly calls: readonly Landmark[];
  readonly lines: readonly (Landmark & LineOfSource)[];
  /** By function, the instructions that can run, in order of address. */
  private readonly bodies = new Map<string, Site[]>();
  private readonly sites = new Map<number, Site>();
  /** The instruction after each, within its function. */
  private readonly following = new Map<Site, Site>();
  private readonly byLine = new Map<string, Site[]>();

  /** In optimised code a line may have been copied or moved, so each separate piece of it counts as a visit. */
  constructor(
    private readonly machine: Machine,
    private readonly functions: FunctionTable,
    readonly isOptimised: boolean,
  ) {
    this.listing = functions.own.map(({ name: symbol, address: start, size }) => {
      const name = functions.nameOf({ function: symbol, address: start });
      const instructions: ListedFunction['instructions'][number][] = [];
      for (let address = start; address < start + size; ) {
        const instruction = machine.instructionAt(address);
        if (!instruction) break;
        const position = functions.positionOf({ function: symbol, address, offset: address - start });
        if (!instruction.isLabel) this.index({ address, function: name, instruction, position });
        instructions.push({ address, text: instruction.text, position });
        address += instruction.size;
      }
      return { name, instructions };
    });
    this.calls = [...this.bodies.keys()].flatMap((name): Landmark[] => [
      { kind: 'entry', function: name },
      { kind: 'return', function: name },
    ]);
    this.lines = [...this.byLine.values()].map(([{ position }]) => {
      const { file, line } = position as SourcePosition;
      return { kind: 'line', file, line };
    });
  }

  private index(site: Site): void {
    const last = this.bodies.get(site.function)?.at(-1);
    if (last) this.following.set(last, site);
    this.sites.set(site.address, site);
    addTo(this.bodies, site.function, site);
    if (site.position) addTo(this.byLine, keyOf(site.position), site);
  }

  /** Whether a breakpoint can stay on a line. The jump that closes `while (1)` would miss the first turn. */
  canStopAt(line: LineOfSource): boolean {
    const [first] = this.byLine.get(keyOf(line)) ?? [];
    if (!first || this.isOptimised) return first !== undefined;
    const below = this.lines.filter((each) => each.file === line.file && each.line > line.line);
    const [next] = this.byLine.get(keyOf({ ...line, line: Math.min(...below.map((each) => each.line)) })) ?? [];
    return !(next?.function === first.function && next.address < first.address && !this.hasReturn(next));
  }

  /** A backend may move a line that returns to the place of a jump to it. */
  private hasReturn({ position }: Site): boolean {
    const sites = position && this.byLine.get(keyOf(position));
    return sites?.some(({ instruction }) => instruction.effect === 'return') === true;
  }

  /** Whether an address is in the user's code. */
  contains(wanted: number): boolean {
    return this.functions.own.some(({ address, size }) => wanted >= address && wanted < address + size);
  }

  has(landmark: Landmark): boolean {
    return this.watch([landmark]).addresses.size > 0;
  }

  watch(landmarks: readonly Landmark[]): Watch {
    const watch = new Watch(this.sites);
    for (const landmark of landmarks) {
      if (landmark.kind === 'line') {
        if (landmark.opening === undefined) this.watchLine(watch, landmark);
        else for (const site of this.endOfBlock(landmark, landmark.opening)) watch.add(landmark, site);
      } else if (landmark.kind === 'entry') this.watchEntry(watch, landmark);
      else for (const site of this.returnsOf(landmark.function)) watch.add(landmark, site);
    }
    return watch;
  }

  /** The calls and returns are watched too, since they tell whether the function was already running. */
  private watchEntry(watch: Watch, landmark: Landmark & { function: string }): void {
    const body = this.bodies.get(landmark.function) ?? [];
    if (body.length > 0) watch.add(landmark, body[0]);
    for (const site of body.filter(({ instruction }) => transfers(instruction))) {
      const resumed = site.instruction.effect === 'call' ? this.following.get(site) : undefined;
      watch.addresses.add(site.address).add((resumed ?? site).address);
    }
  }

  private watchLine(watch: Watch, landmark: Landmark & LineOfSource): void {
    let previous: Site | undefined;
    let start = 0;
    for (const site of this.byLine.get(keyOf(landmark)) ?? []) {
      const isApart = previous !== undefined && this.following.get(previous) !== site;
      if (previous?.function !== site.function || (isApart && this.isOptimised)) {
        watch.add(landmark, site);
        start = site.address;
      } else if (isApart) {
        // A loop with no test jumps back to just after the piece that starts it.
        watch.addresses.add((this.following.get(previous) as Site).address);
      }
      watch.addJump(landmark, site, start);
      previous = site;
    }
  }

  /** The instruction after a block's last. For a function's body there is none, and the block ends at each epilogue. */
  private endOfBlock({ file, line }: LineOfSource, opening: number): Site[] {
    const isInside = ({ position }: Site): boolean =>
      position?.file === file && position.line > opening && position.line <= line;
    return [...this.bodies].flatMap(([name, body]) => {
      const last = body.findLast(isInside);
      return last ? (this.following.get(last) ?? this.epiloguesOf(name)) : [];
    });
  }

  /** Where each return starts to take the frame down, so that its variables can still be seen. */
  private epiloguesOf(name: string): Site[] {
    const { calls, stack } = this.machine;
    const body = this.bodies.get(name) ?? [];
    const releases = ({ instruction }: Site): boolean =>
      calls?.kind === 'processor' && !transfers(instruction) && instruction.writes.includes(stack?.pointer ?? '');
    return this.returnsOf(name).map((site) => {
      let index = body.indexOf(site);
      while (index > 0 && releases(body[index - 1]) && body[index - 1].position?.line === site.position?.line) index--;
      return body[index];
    });
  }

  private returnsOf(name: string): Site[] {
    return this.bodies.get(name)?.filter(({ instruction }) => instruction.effect === 'return') ?? [];
  }
}

function keyOf({ file, line }: LineOfSource): string {
  return `${line} ${file}`;
}

function addTo(groups: Map<string, Site[]>, key: string, site: Site): void {
  const group = groups.get(key) ?? [];
  groups.set(key, group);
  group.push(site);
}
