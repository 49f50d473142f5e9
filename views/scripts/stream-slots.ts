/** A browser allows six connections to a host, so only this many of its visible tabs and windows hold a stream. */
const MAX_STREAMS = 3;

/** Shares the slots among this browser's pages: the latest to claim one keep theirs. `onChange` says to look again. */
export function streamSlot(onChange: () => void): { claim(): void; release(): void; isMine(): boolean } {
  const channel = new BroadcastChannel('streams');
  const page = Math.random();
  const claims = new Map<number, number>();
  let claimedAt: number | null = null;
  channel.onmessage = ({ data }: MessageEvent<{ page: number; claimedAt: number | null }>) => {
    if (data.claimedAt === null) claims.delete(data.page);
    else claims.set(data.page, data.claimedAt);
    onChange();
  };
  const tell = (at: number | null): void => {
    claimedAt = at;
    channel.postMessage({ page, claimedAt });
    onChange();
  };
  return {
    claim: () => tell(Date.now() + page),
    release: () => tell(null),
    isMine: () => claimedAt !== null && [...claims.values()].filter((at) => at > (claimedAt ?? 0)).length < MAX_STREAMS,
  };
}
