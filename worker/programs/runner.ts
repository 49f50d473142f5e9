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
import { readStart } from '../../common/text/read-start.ts';
import { checkBinary } from './check-binary.ts';
import { describeEnding, type Ending, execute } from './execute.ts';
import { copyOwnFiles } from './own-files.ts';
import { Sandbox } from './sandbox.ts';

const BUILD_LIMITS: RunLimits = { seconds: 120, memoryBytes: 4 * 2 ** 30, outputBytes: 512 * 2 ** 20 };

export interface RunRequest {
  /** A `file` is replaced by a path at which the program can read it. `shownAs` is its name for people. */
  arguments: (string | { file: string; shownAs: string })[];
  stdin: string | null;
  limits: RunLimits;
  /** Empty folders to make in its working folder. */
  folders?: string[];
  /** Files to copy into those, by their paths there. */
  copies?: Record<string, string>;
}

export interface FinishedRun extends Ending {
  stdoutPath: string;
  folder: string;
}

/** Builds each program once, and runs it confined. */
export class Runner {
  private readonly builds = new Map<string, Promise<void>>();

  private constructor(
    private readonly blobs: Blobs,
    private readonly home: string,
    readonly sandbox: Sandbox,
  ) {}

  /** Builds are kept in `home`/programs, and runs take place in `home`/tmp. */
  static async create(blobs: Blobs, home: string): Promise<Runner> {
    await Promise.all(['programs', 'tmp'].map((name) => mkdir(join(home, name), { recursive: true })));
    return new Runner(blobs, home, await Sandbox.detect(home));
  }

  /** The run's files last until `use` is done with them. */
  async run<T>(program: Program, request: RunRequest, use: (run: FinishedRun) => Promise<T>): Promise<T> {
    await request.limits.takeTurn?.();
    const { tool, built } = await this.build(program);
    return this.inScratchFolder(async (scratch) => {
      const folder = join(scratch, 'here');
      const emptyFolders = request.folders ?? [];
      for (const name of ['.', ...emptyFolders]) await mkdir(join(folder, name), { recursive: true });
      await copyOwnFiles(program, built, folder, emptyFolders);
      for (const [path, source] of Object.entries(request.copies ?? {})) await copyFile(source, join(folder, path));
      const readable: Record<string, string> = { program: built };
      const givenArguments = request.arguments.map((argument, index) => {
        if (typeof argument === 'string') return argument;
        readable[`file${index}`] = argument.file;
        return this.sandbox.pathTo(`file${index}`, argument.file);
      });
      const language = LANGUAGES[program.language];
      const memoryMiB = Math.floor(request.limits.memoryBytes / 2 ** 20);
      const command = language.run({
        tool: tool.path,
        built: this.sandbox.pathTo('program', built),
        entry: entryOf(program),
        memoryMiB,
        stackMiB: this.sandbox.stackMiB(memoryMiB),
      });
      const stdoutPath = join(scratch, 'stdout');
      const confinement = {
        tool,
        folder,
        temporaryFolder: join(scratch, 'tmp'),
        readable,
        stdin: request.stdin,
        limits: request.limits,
        reservedBytes: (language.reservedMiB?.(memoryMiB) ?? 0) * 2 ** 20,
      };
      const ending = await execute(this.sandbox, [...command, ...givenArguments], confinement, stdoutPath);
      return use({ ...ending, stdoutPath, folder });
    });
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
    const key = createHash('sha256').update(programKey(program)).update(tool.path).digest('hex');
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

  private compile(program: Program, tool: Tool, built: string): Promise<void> {
    return this.inScratchFolder(async (scratch) => {
      const folder = join(scratch, 'here');
      for (const [path, hash] of Object.entries(program.files)) {
        // The files are copied outside the sandbox, so their paths must be checked.
        if (!join(folder, path).startsWith(folder + sep)) throw new Error(`${path} leads out of its program's folder.`);
        await mkdir(dirname(join(folder, path)), { recursive: true });
        await copyFile(await this.blobs.locate(hash), join(folder, path));
        await chmod(join(folder, path), 0o755);
      }
      const stdoutPath = join(scratch, 'stdout');
      const confinement = {
        tool,
        folder,
        temporaryFolder: join(scratch, 'tmp'),
        readable: {},
        stdin: null,
        limits: BUILD_LIMITS,
        reservedBytes: 0,
      };
      const { compile } = LANGUAGES[program.language];
      if (program.language === 'binary') {
        await checkBinary(program, folder, async (file) => {
          const { stderr } = await execute(this.sandbox, [tool.path, file], confinement, stdoutPath);
          return `${stderr}\n${await readStart(stdoutPath)}`;
        });
      } else if (compile === 'bundle') {
        await (await import('./bundle.ts')).bundle(program, folder);
      } else if (compile) {
        const command = compile({ tool: tool.path, sources: sourcesOf(program), entry: entryOf(program) });
        const ending = await execute(this.sandbox, command, confinement, stdoutPath);
        if (ending.code !== 0 || ending.excess) {
          const needsCrates = program.language === 'rust' && /E043[23]|E0463/.test(ending.stderr);
          const advice = needsCrates ? `\nThe judge has no crates. If it needs some: ${BUILD_AT_HOME}` : '';
          throw new ProgramFault(
            `${program.path} does not compile: the compiler ${describeEnding(ending)}${advice}`,
            !ending.excess,
          );
        }
      }
      // Another worker on this machine may have finished the same build first.
      await rename(folder, built).catch((error: unknown) => {
        if (!existsSync(built)) throw error;
      });
    });
  }
}
