import type { Client } from '../client.ts';
import type { SizeLimits, StagedFile, Staging } from './staging.ts';

export interface ReceivedFile extends StagedFile {
  field: string;
}

export interface SentForm {
  files: ReceivedFile[];
  fields: Record<string, string>;
  /** Who waits for the reply. */
  client: Client;
}

/** A form with files that is still on its way, so that it can be refused before its first byte. */
export interface Upload {
  /** The size that the sender declares, or 0. */
  declaredBytes: number;
  /** Refuses if the sender has lost their sign-in or role meanwhile. Await nothing between this and recording the upload. */
  confirmSender(): void;
  /** `onLastByte` may be called well before the files are on disk. */
  receive(staging: Staging, limits: SizeLimits, onLastByte?: () => void): Promise<SentForm>;
}
