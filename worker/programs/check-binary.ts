import { join } from 'node:path';
import { HEADER_BYTES, processorOf } from '../../common/programs/binaries.ts';
import { entryOf } from '../../common/programs/languages.ts';
import { type Program, ProgramFault } from '../../common/programs/program.ts';
import { readHead } from '../../common/text/read-start.ts';

/**
 * Throws if this machine cannot run a binary, whose failure to start could otherwise pass for a verdict.
 * `listLibraries` gives all that ldd prints of a file.
 */
export async function checkBinary(
  program: Program,
  folder: string,
  listLibraries: (file: string) => Promise<string>,
): Promise<void> {
  const entry = entryOf(program);
  const processor = processorOf(await readHead(join(folder, entry), HEADER_BYTES));
  if (processor !== process.arch)
    throw new ProgramFault(
      `${program.path} is built for ${processor}, and this worker is ${process.arch}. Build it for that, or send its source.`,
      true,
    );
  const missing = (await listLibraries(`./${entry}`)).split('\n').filter((line) => line.includes('not found'));
  if (missing.length === 0) return;
  const remedy = 'Link it statically, as with "g++ -static" or "cargo build --target x86_64-unknown-linux-musl".';
  throw new ProgramFault(
    `${program.path} needs libraries that this worker lacks. ${remedy}\n${missing.map((line) => line.trim()).join('\n')}`,
    true,
  );
}
