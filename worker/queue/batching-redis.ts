import { Redis } from 'ioredis';

/** Each write wakes Redis, which costs more than a command does, so commands that arise together go together. */
export class BatchingRedis extends Redis {
  override sendCommand(...command: Parameters<Redis['sendCommand']>): unknown {
    const { stream } = this;
    if (this.status === 'ready' && !stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return super.sendCommand(...command);
  }

  /** Commands that go together are refused together, and each would ask for a new connection. */
  override disconnect(reconnect = false): void {
    if (!(reconnect && this.stream?.writableEnded)) super.disconnect(reconnect);
  }
}
