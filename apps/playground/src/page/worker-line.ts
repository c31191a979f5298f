import type { Command, Numbered, Report } from '../protocol.ts';

/** How long a busy worker may take to notice a new build. */
const MILLISECONDS_OF_PATIENCE = 1500;

/** The line to the worker. A worker that is stuck in a long compilation is replaced, so that an edit always wins. */
export class WorkerLine {
  private worker: Worker;
  private sent = 0;
  private read = 0;
  private isActive = false;
  /** The last build and the commands after it, until the worker has read that build. */
  private unread: Numbered<Command>[] = [];
  private watchdog = 0;

  constructor(private readonly receive: (report: Report) => void) {
    this.worker = this.startWorker();
  }

  get isBusy(): boolean {
    return this.isActive || this.read < this.sent;
  }

  send(message: Command): void {
    const command = { number: ++this.sent, message };
    if (message.kind === 'build') {
      if (this.isActive && this.unread.length === 0)
        this.watchdog = setTimeout(() => this.replaceWorker(), MILLISECONDS_OF_PATIENCE);
      this.unread = [command];
    } else if (this.unread.length > 0) this.unread.push(command);
    this.worker.postMessage(command);
  }

  /** Gives up all that the worker has or does. */
  abandon(): void {
    [this.unread, this.read] = [[], this.sent];
    this.replaceWorker();
  }

  private replaceWorker(): void {
    clearTimeout(this.watchdog);
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = this.startWorker();
    this.isActive = false;
    for (const command of this.unread) this.worker.postMessage(command);
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Numbered<Report>>): void => this.take(data);
    worker.onerror = (): void =>
      this.receive({ kind: 'failure', message: 'the compiler did not load; reload the page' });
    return worker;
  }

  private take({ number, message }: Numbered<Report>): void {
    // What was said before the last build was read is about an older program.
    if (number < (this.unread[0]?.number ?? 0)) return;
    clearTimeout(this.watchdog);
    this.unread = [];
    this.read = number;
    if (message.kind === 'activity') this.isActive = message.activity !== undefined;
    this.receive(message);
  }
}
