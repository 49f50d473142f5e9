// A run may lower the limits and the priority of its box's shell, or tie it to a core. Every later run would inherit that.

import { closeSync, openSync, readFileSync, readSync } from 'node:fs';

/** In /proc/PID/stat, counted from the field after the name: the nice value and the scheduling policy. */
const SCHEDULING_FIELDS = [16, 38];

function schedulingIn(stat: string): string {
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return SCHEDULING_FIELDS.map((index) => fields[index]).join(' ');
}

/** By file in the shell's folder of /proc, the part that a run inherits. */
const INHERITED: Record<string, (text: string) => string | undefined> = {
  limits: (text) => text,
  oom_score_adj: (text) => text,
  stat: schedulingIn,
  status: (text) => /^Cpus_allowed:.*/m.exec(text)?.[0],
};

const readBuffer = Buffer.allocUnsafe(16 * 1024);

/** The files stay open, as opening them after each run would cost more than reading them does. */
export class ShellState {
  private readonly readers: (() => string | undefined)[] = [];
  private readonly files: number[] = [];
  private readonly first: string | null = null;

  /** Notes the state of the only child of bubblewrap's process. */
  constructor(bubblewrapPid: number | undefined) {
    try {
      const shell = readFileSync(`/proc/${bubblewrapPid}/task/${bubblewrapPid}/children`, 'latin1').trim();
      for (const [name, partOf] of Object.entries(INHERITED)) {
        const file = openSync(`/proc/${Number(shell)}/${name}`, 'r');
        this.files.push(file);
        this.readers.push(() =>
          partOf(readBuffer.toString('latin1', 0, readSync(file, readBuffer, 0, readBuffer.length, 0))),
        );
      }
      this.first = this.read();
    } catch {
      // A shell that cannot be looked at never counts as unchanged.
    }
  }

  get isUnchanged(): boolean {
    try {
      return this.read() === this.first;
    } catch {
      return false;
    }
  }

  close(): void {
    for (const file of this.files.splice(0)) closeSync(file);
  }

  private read(): string {
    return this.readers.map((read) => read()).join('\n');
  }
}
