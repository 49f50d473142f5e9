/** Whoever waits for a reply, and may leave before it. */
export interface Client {
  readonly closed: boolean;
  once(event: 'close', listener: () => void): unknown;
  off(event: 'close', listener: () => void): unknown;
}
