import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import type { Blobs } from '../../common/blobs/blobs.ts';
import { BUILD_AT_HOME } from '../../common/programs/binaries.ts';
import { entryOf, LANGUAGES, sourcesOf } from '../../common/programs/languages.ts';
import {
  NeedsIsolation,
  type Program,
  ProgramFault,
  programKey,
  type RunLimits,
} from '../../common/programs/program.ts';
import { findTool, missingToolMessage, type Tool } from '../../common/programs/toolchain.ts';
import type { FileData } from '../../common/text/file-data.ts';
import { readStart } from '../../common/text/read-start.ts';
import { Box, type BoxPlan } from './box.ts';
import { checkBinary } from './check-binary.ts';
import { describeEnding, type Ending } from './ending.ts';
import type { IdleBoxes } from './idle-boxes.ts';
import { copyOwnFiles } from './own-files.ts';
import { Pipes } from './pipes.ts';
import { Sandbox } from './sandbox.ts';

/** Builds outlast an upgrade, so this changes whenever their files do. */
const BUILD_LAYOUT = 3;
const BUILD_LIMITS: RunLimits = { seconds: 120, memoryBytes: 4 * 2 ** 30, outputBytes: 512 * 2 ** 20 };

export interface RunRequest {
  /** A `file` is replaced by a path at which the program can read it. `shownAs` is its name for people. */
  arguments: (string | { file: FileData; shownAs: string })[];
  stdin: FileData | null;
  limits: RunLimits;
  /** Empty folders to make in its working folder. */
  folders?: string[];
  /** Files to copy into those, by their paths there. */
  copies?: Record<string, string>;
  /** Where its box may come from, and wait for the next run. */
  boxes?: IdleBoxes | undefined;
}

export interface FinishedRun extends Ending {
  stdoutPath: string;
  folder: string;
}

/** Builds each program once, and runs it confined. */
export class Runner {
  private readonly builds = new Map<string, Promise<void>>();
  private readonly pipes: Pipes;

  private constructor(
    private readonly blobs: Blobs,
    private readonly home: string,
    readonly sandbox: Sandbox,
  ) {
    this.pipes = new Pipes(join(home, 'tmp'));
  }

  /** Builds are kept in `home`/programs, and runs take place in `home`/tmp. */
  static async create(blobs: Blobs, home: string): Promise<Runner> {
    await Promise.all(['programs', 'tmp'].map((name) => mkdir(join(home, name), { recursive: true })));
    return new Runner(blobs, home, await Sandbox.detect(home));
  }

  /** The run's files last until `use` is done with them. */
  async run<T>(program: Program, request: RunRequest, use: (run: FinishedRun) => Promise<T>): Promise<T> {
    const { limits, boxes, folders = [] } = request;
    await limits.takeTurn?.();
    const { tool, built } = await this.build(program);
    const language = LANGUAGES[program.language];
    const memoryMiB = Math.floor(limits.memoryBytes / 2 ** 20);
    const plan = JSON.stringify([built, folders, limits.seconds, limits.memoryBytes, limits.outputBytes]);
    const box =
      boxes?.take(plan) ??
      (await this.openBox({
        tool,
        built,
        limits,
        reservedBytes: (language.reservedMiB?.(memoryMiB) ?? 0) * 2 ** 20,
        isReusable: boxes !== undefined,
        async furnish(folder) {
          for (const name of folders) await mkdir(join(folder, name), { recursive: true });
          await copyOwnFiles(program, built, folder, folders);
        },
      }));
    let isKept = false;
    try {
      const { folder, stdoutPath } = box;
      for (const [path, source] of Object.entries(request.copies ?? {})) await copyFile(source, join(folder, path));
      const stackMiB = this.sandbox.stackMiB(memoryMiB);
      const command = language.run({
        tool: tool.path,
        built: box.builtPath,
        entry: entryOf(program),
        memoryMiB,
        stackMiB,
      });
      for (const [index, argument] of request.arguments.entries())
        command.push(typeof argument === 'string' ? argument : await box.give(`file${index}`, argument.file));
      const result = await use({ ...(await box.execute(command, request.stdin, limits)), stdoutPath, folder });
      isKept = box.reset();
      return result;
    } finally {
      if (isKept) boxes?.keep(box, plan);
      else await box.close();
    }
  }

  private openBox(plan: BoxPlan): Promise<Box> {
    return Box.open(this.sandbox, this.pipes, join(this.home, 'tmp'), plan);
  }

  async inScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
    const folder = await mkdtemp(join(this.home, 'tmp', 'run-'));
    try {
      return await use(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Not even a compiler may read an untrusted program without isolation, as an `#include` reaches any file. */
  requireIsolationFor(program: Program): void {
    if (program.untrusted && !this.sandbox.isolated) throw new NeedsIsolation(program);
  }

  async build(program: Program): Promise<{ tool: Tool; built: string }> {
    this.requireIsolationFor(program);
    const tool = await findTool(program.language);
    if (!tool) throw new ProgramFault(await missingToolMessage(program), true);
    const key = createHash('sha256').update(programKey(program)).update(`${tool.path} ${BUILD_LAYOUT}`).digest('hex');
    const built = join(this.home, 'programs', key);
    if (!existsSync(built)) {
      const building = this.builds.get(key) ?? this.compile(program, tool, built);
      this.builds.set(key, building);
      // A compiler's complaint is remembered, so that a hundred test cases do not each wait to hear it again.
      await building.catch((error: unknown) => {
        if (!(error instanceof ProgramFault && error.final)) this.builds.delete(key);
        throw error;
      });
      this.builds.delete(key);
    }
    return { tool, built };
  }

  private async compile(program: Program, tool: Tool, built: string): Promise<void> {
    const furnish = async (folder: string): Promise<void> => {
      for (const [path, hash] of Object.entries(program.files)) {
        // The files are copied outside the sandbox, so their paths must be checked.
        if (!join(folder, path).startsWith(folder + sep)) throw new Error(`${path} leads out of its program's folder.`);
        await mkdir(dirname(join(folder, path)), { recursive: true });
        await copyFile(await this.blobs.locate(hash), join(folder, path));
        await chmod(join(folder, path), 0o755);
      }
    };
    const plan = { tool, built: null, limits: BUILD_LIMITS, reservedBytes: 0, isReusable: false, furnish };
    const box = await this.openBox(plan);
    try {
      await compileIn(box, program, tool);
      // Another worker on this machine may have finished the same build first.
      await rename(box.folder, built).catch((error: unknown) => {
        if (!existsSync(built)) throw error;
      });
    } finally {
      await box.close();
    }
  }
}

async function compileIn(box: Box, program: Program, tool: Tool): Promise<void> {
  const { compile } = LANGUAGES[program.language];
  if (program.language === 'binary') {
    await checkBinary(program, box.folder, async (file) => {
      const { stderr } = await box.execute([tool.path, file], null, BUILD_LIMITS);
      return `${stderr}\n${await readStart(box.stdoutPath)}`;
    });
  } else if (compile === 'bundle') {
    await (await import('./bundle.ts')).bundle(program, box.folder);
  } else if (compile) {
    const command = compile({ tool: tool.path, sources: sourcesOf(program), entry: entryOf(program) });
    const ending = await box.execute(command, null, BUILD_LIMITS);
    if (ending.code === 0 && !ending.excess) return;
    const needsCrates = program.language === 'rust' && /E043[23]|E0463/.test(ending.stderr);
    const advice = needsCrates ? `\nThe judge has no crates. If it needs some: ${BUILD_AT_HOME}` : '';
    throw new ProgramFault(
      `${program.path} does not compile: the compiler ${describeEnding(ending)}${advice}`,
      !ending.excess,
    );
  }
}
