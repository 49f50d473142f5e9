import which from 'which';

const find = (...names) => names.map((name) => name && which.sync(name, { nothrow: true })).find(Boolean) ?? null;

export const installed = {
  Redis: find('redis-server', 'valkey-server'),
  // The headless shell is the same browser without its window, and takes much less time.
  Chromium: find(process.env.CHROMIUM, 'chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'),
  Firefox: find('firefox-esr', 'firefox'),
  bubblewrap: find('bwrap'),
  'C and C++': find('g++'),
  Python: find('python3'),
  Java: find('javac'),
  nginx: find('nginx', '/usr/sbin/nginx'),
  Caddy: find('caddy'),
  Pebble: find('pebble'),
  systemd: find('systemd-analyze'),
  Rust: find('rustc'),
};

/** For `describe.skipIf`. The global set-up says what is skipped, and under CI=true refuses to skip anything. */
export const lacks = (...needs) => needs.some((need) => !installed[need]);
