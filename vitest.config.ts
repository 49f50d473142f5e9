import { defineConfig } from 'vitest/config';

// Tests stay on loopback, and with this set each of the hundreds of Node processes that they start reads certificates first.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    // Many tests wait on timers and child processes, so there are more workers than cores.
    maxWorkers: 4,
    // A judge keeps no state in modules, so files can share them rather than each load the server anew.
    isolate: false,
  },
});
