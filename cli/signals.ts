/** Keeps listening after the first signal, since npm passes on a Ctrl-C that the terminal has sent us already. */
export function untilInterrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}
