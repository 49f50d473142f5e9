import { createRequire } from 'node:module';
import { Readable } from 'node:stream';
import { build } from 'esbuild';

const AsyncFunction = (async () => {}).constructor;
const loadBuiltin = createRequire(import.meta.url);

/** A function's body cannot hold imports, so Node's own modules reach the program through an argument. */
const builtinsByArgument = {
  name: 'builtins-by-argument',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'builtin' }));
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = loadBuiltin('${path}');`,
    }));
  },
};

/** Bundles a shipped program once, as a function that runs it here. Starting Node takes far longer than most runs. */
export async function inProcess(path: string) {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    format: 'esm',
    write: false,
    plugins: [builtinsByArgument],
  });
  const main = AsyncFunction('process', 'loadBuiltin', outputFiles[0].text);
  return async (input: string, args: string[] = []) => {
    const run = { status: 0, stdout: '', stderr: '' };
    const streamTo = (name) => ({ write: (text) => (run[name] += text) });
    const own = {
      argv: ['node', path, ...args],
      stdin: Readable.from([input]),
      stdout: streamTo('stdout'),
      stderr: streamTo('stderr'),
      exitCode: 0,
    };
    const withOwnStdin = (fs) => ({
      ...fs,
      readFileSync: (file, encoding) => (file === 0 ? input : fs.readFileSync(file, encoding)),
    });
    await main(own, (name) => (name === 'node:fs' ? withOwnStdin(loadBuiltin(name)) : loadBuiltin(name)));
    return { ...run, status: own.exitCode };
  };
}
