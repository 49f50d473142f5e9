const TIMEOUT_MS = 15_000;

/** Ends a request that would hang for minutes on a cut network. Safari 15 has no `AbortSignal.timeout`. */
export function timeoutSignal(): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_MS);
  return controller.signal;
}
