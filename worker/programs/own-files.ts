import { constants, cp, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type { Program } from '../../common/programs/program.ts';

/** Gives a program that is a folder a copy of that folder, as it was built, to work in. `leftOut` names top entries. */
export async function copyOwnFiles(program: Program, built: string, folder: string, leftOut: string[]): Promise<void> {
  if (Object.hasOwn(program.files, program.path)) return;
  const own = join(await realpath(built), program.path);
  // This copy runs outside the sandbox, and a build script could have left a link to anywhere in its folder's place.
  if ((await realpath(own)) !== own) return;
  await cp(own, folder, {
    recursive: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
    filter: (path) => !leftOut.some((name) => path === join(own, name)),
  });
}
