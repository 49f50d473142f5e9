import { AsyncLocalStorage } from 'node:async_hooks';

interface Scope {
  /** The hook, or null once the scope's work has ended. Timers that the work set may outlive it. */
  hook: (() => void) | null;
}

const scopes = new AsyncLocalStorage<Scope | undefined>();
let openScopes = 0;

/**
 * Runs `hook` last in each transaction by which `work` changes a row, however deep in its calls and awaits. What the hook
 * writes is then committed with that change, or not at all. Writes that may be lost, such as a cache's, do not count.
 */
export async function withCommitHook(hook: Scope['hook'], work: () => void | Promise<void>): Promise<void> {
  const scope: Scope = { hook };
  openScopes++;
  try {
    await scopes.run(scope, work);
  } finally {
    scope.hook = null;
    // Before Node 24, tracking scopes slows every promise in the process.
    if (--openScopes === 0) scopes.disable();
  }
}

export const currentCommitHook = (): (() => void) | null => scopes.getStore()?.hook ?? null;

/** Runs work that ends after its caller does under the caller's commit hook, as it is part of the same action. */
export const keepingCommitHook = (work: () => Promise<void>): Promise<void> =>
  withCommitHook(currentCommitHook(), work);

export const withoutCommitHook = (work: () => void): void => scopes.run(undefined, work);
