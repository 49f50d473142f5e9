import { readFile, writeFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { dirname, join, posix } from 'node:path';
import { build, formatMessages, type Message, type Plugin } from 'esbuild';
import { BUNDLE, entryOf, languageOfFile } from '../../common/programs/languages.ts';
import { type Program, ProgramFault } from '../../common/programs/program.ts';

/** Lets an ES module's program use `require` too. */
const PROVIDE_REQUIRE = "const require = (await import('node:module')).createRequire(import.meta.url);";
/** A module is strict by itself, and a program must behave the same in both formats. */
const BE_STRICT = '"use strict";';

/** Joins a TypeScript or JavaScript program, whose files lie in `folder`, into one file there. */
export async function bundle(program: Program, folder: string): Promise<void> {
  const outfile = join(folder, BUNDLE);
  const bundleAs = async (type: 'commonjs' | 'module'): Promise<void> => {
    await build({
      entryPoints: [entryOf(program)],
      outfile,
      bundle: true,
      platform: 'node',
      target: 'node20',
      format: type === 'module' ? 'esm' : 'cjs',
      banner: { js: type === 'module' ? PROVIDE_REQUIRE : BE_STRICT },
      logOverride: { 'empty-import-meta': 'error' },
      tsconfigRaw: {},
      logLevel: 'silent',
      plugins: [ownFilesOnly(program, folder)],
    });
    await writeFile(join(dirname(outfile), 'package.json'), JSON.stringify({ type }));
  };
  try {
    // CommonJS starts a quarter sooner, but has no top-level await and no import.meta.
    await bundleAs('commonjs').catch(() => bundleAs('module'));
  } catch (error) {
    const { errors } = error as { errors?: Message[] };
    if (!errors) throw error;
    const messages = await formatMessages(errors.slice(0, 5), { kind: 'error' });
    throw new ProgramFault(`${program.path} does not compile:\n${messages.join('').trim()}`, true);
  }
}

/** The bundler runs outside the sandbox, so an import must not reach this machine's files. */
function ownFilesOnly({ files }: Program, folder: string): Plugin {
  return {
    name: 'own-files-only',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path, importer }) => {
        if (isBuiltin(path)) return { path, external: true };
        const isShared = path.startsWith('#lib/');
        const wanted = isShared ? path.slice(1) : posix.join(posix.dirname(importer), path);
        const found = [wanted, `${wanted}.ts`, `${wanted}.js`, wanted.replace(/\.js$/, '.ts')].find((candidate) =>
          Object.hasOwn(files, candidate),
        );
        if (found) return { path: found, namespace: 'program' };
        const text = isShared
          ? `There is no ${wanted}. Copy it into the package's lib/, or send the shared lib folder beside the package.`
          : `"${path}" is not one of Node's own modules, the program's files or lib/.`;
        return { errors: [{ text }] };
      });
      bundler.onLoad({ filter: /./, namespace: 'program' }, async ({ path }) => ({
        contents: await readFile(join(folder, path)),
        loader: path.endsWith('.json') ? 'json' : languageOfFile(path) === 'typescript' ? 'ts' : 'js',
      }));
    },
  };
}
