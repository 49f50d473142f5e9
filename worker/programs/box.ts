// A box is one program's confined place: its folders, and the sandbox around them.

import * as fs from 'node:fs';
import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { constants } from 'node:os';
import { join } from 'node:path';
import { Unavailable } from '../../common/blobs/blobs.ts';
import { ProgramFault, type RunLimits } from '../../common/programs/program.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { describeEnding, type Ending } from './ending.ts';
import { ErrorOutput } from './error-output.ts';
import { type FolderState, restore, stateOf } from './folder-state.ts';
import { ChildLauncher, type Launcher, ShellLauncher } from './launchers.ts';
import type { Pipes } from './pipes.ts';
import { type Confinement, INSIDE, type Sandbox } from './sandbox.ts';
import { tooMuchOutput, tooSlow, watch } from './watch.ts';

/** A box serves further runs for this long, which bounds whatever a program might leave that cannot be seen. */
export const REUSE_MS = 2000;

export type BoxPlan = Pick<Confinement, 'tool' | 'built' | 'limits' | 'reservedBytes'> & {
  isReusable: boolean;
  /** Fills the working folder. */
  furnish(folder: string): Promise<void>;
};

async function linkOrCopy(path: string, place: string): Promise<void> {
  try {
    fs.linkSync(path, place);
  } catch {
    // Not every file system has hard links.
    await copyFile(path, place);
  }
}

export class Box {
  private launcher: Launcher | null = null;
  /** The folders and the outputs' modes as they were before the first run. Null if the box serves only one. */
  private clean: { folders: FolderState; modes: string } | null = null;
  private readonly given: string[] = [];
  private readonly openedAt = performance.now();
  private readonly confinement: Confinement;

  private constructor(
    private readonly sandbox: Sandbox,
    private readonly home: string,
    private readonly stderr: ErrorOutput,
    plan: BoxPlan,
  ) {
    this.confinement = {
      ...plan,
      folder: join(home, 'here'),
      temporaryFolder: join(home, 'tmp'),
      givenFolder: join(home, 'given'),
      stdoutPath: join(home, 'stdout'),
    };
  }

  static async open(sandbox: Sandbox, pipes: Pipes, parentFolder: string, plan: BoxPlan): Promise<Box> {
    const home = await mkdtemp(join(parentFolder, 'run-'));
    const stderr = await ErrorOutput.open(pipes, join(home, 'stderr')).catch((error: unknown) =>
      rm(home, { recursive: true }).then(() => Promise.reject(error)),
    );
    const box = new Box(sandbox, home, stderr, plan);
    await box.setUp(plan).catch((error: unknown) => box.close().then(() => Promise.reject(error)));
    return box;
  }

  get folder(): string {
    return this.confinement.folder;
  }

  get stdoutPath(): string {
    return this.confinement.stdoutPath;
  }

  /** Where the program finds its own built files. */
  get builtPath(): string {
    return this.sandbox.isolated ? INSIDE.program : (this.confinement.built ?? '');
  }

  private get writable(): string[] {
    return [this.folder, this.confinement.temporaryFolder];
  }

  private get outputModes(): string {
    return `${fs.statSync(this.stdoutPath).mode} ${this.stderr.mode}`;
  }

  private async setUp({ furnish, isReusable }: BoxPlan): Promise<void> {
    const { sandbox, confinement, stderr } = this;
    const { givenFolder, stdoutPath } = confinement;
    for (const folder of [...this.writable, join(givenFolder, 'program')]) fs.mkdirSync(folder, { recursive: true });
    fs.closeSync(fs.openSync(stdoutPath, 'wx'));
    await furnish(this.folder);
    if (!sandbox.isolated || !isReusable || !stderr.isPipe) return;
    // A file that is open for writing while this thread starts a process could not be run.
    fs.copyFileSync('/bin/sh', join(givenFolder, 'sh'));
    fs.chmodSync(join(givenFolder, 'sh'), 0o111);
    const shell = new ShellLauncher(sandbox, confinement, stderr.writeEnd);
    this.launcher = shell;
    // Bubblewrap makes folders in /tmp for a tool that lies there.
    await shell.prepareForReuse();
    const folders = stateOf(this.writable);
    this.clean = folders && { folders, modes: this.outputModes };
  }

  /** Lets the next run read a file, and returns the path at which it finds it. */
  async give(name: string, data: FileData): Promise<string> {
    const { isolated } = this.sandbox;
    if (typeof data === 'string' && !isolated) return data;
    const place = join(this.confinement.givenFolder, name);
    this.given.push(place);
    if (typeof data === 'string') await linkOrCopy(data, place);
    else fs.writeFileSync(place, data);
    return isolated ? `${INSIDE.given}/${name}` : place;
  }

  /** Runs a command to its end, within its limits, and leaves nothing of it running. It throws if it never began. */
  async execute(command: string[], stdin: FileData | null, limits: RunLimits): Promise<Ending> {
    const { sandbox, confinement, stdoutPath, stderr } = this;
    this.launcher ??= new (sandbox.isolated ? ShellLauncher : ChildLauncher)(sandbox, confinement, stderr.writeEnd);
    const { launcher } = this;
    const running = launcher.run(command, stdin && (await this.give('stdin', stdin)));
    const endWatch = launcher.pid ? watch(launcher.pid, limits, { folders: this.writable, stdoutPath, stderr }) : null;
    let excess: string | null | undefined;
    const { code, hasBegun } = await running.finally(async () => {
      excess = await endWatch?.();
    });
    // Many programs ignore a failed write, and would leave half an answer behind a clean exit.
    if (fs.statfsSync(this.folder).bavail === 0) throw new Unavailable('The disk is full.');
    const errors = stderr.take();
    if (Math.max(fs.statSync(stdoutPath).size, errors.size) > limits.outputBytes) excess ??= tooMuchOutput(limits);
    if (code === 128 + constants.signals.SIGXCPU) excess ??= tooSlow(limits);
    if (excess) this.clean = null;
    const ending = { code, excess: excess ?? null, stderr: errors.text };
    if (excess || hasBegun) return ending;
    throw new ProgramFault(
      `A program could not be started, as its sandbox ${describeEnding(ending)}\nRun linejudge doctor on the worker's machine.`,
      false,
    );
  }

  get isFresh(): boolean {
    return Boolean(this.launcher?.canRunAgain) && performance.now() - this.openedAt < REUSE_MS;
  }

  /** Removes all trace of the last run. Returns false where that cannot be done, and the box must be closed. */
  reset(): boolean {
    if (!this.clean || !this.isFresh || this.outputModes !== this.clean.modes) return false;
    if (!restore(this.writable, this.clean.folders)) return false;
    for (const path of this.given.splice(0)) fs.unlinkSync(path);
    if (fs.statSync(this.stdoutPath).size) fs.truncateSync(this.stdoutPath);
    return true;
  }

  async close(): Promise<void> {
    await this.launcher?.close();
    this.stderr.close();
    await rm(this.home, { recursive: true, force: true });
  }
}
