import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { builtSource } from './test/support/built-source.ts';

// Tests stay on loopback, and with this set each of the hundreds of Node processes that they start reads certificates first.
delete process.env.NODE_EXTRA_CA_CERTS;

/** The long files start first, so that no core idles at the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const slow = ['test/faults/', 'test/browser/', 'test/cli/', 'test/problems/'];
    const place = ({ moduleId }: TestSpecification): number => {
      const found = slow.findIndex((folder) => moduleId.includes(folder));
      return found === -1 ? slow.length : found;
    };
    return (await super.sort(files)).sort((a, b) => place(a) - place(b));
  }
}

export default defineConfig({
  plugins: [builtSource()],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    // Many tests wait on timers and child processes, so there are more workers than cores.
    maxWorkers: 4,
    sequence: { sequencer: SlowestFirst },
    // A judge keeps no state in modules, so files can share them rather than each load the server anew.
    isolate: false,
  },
});
