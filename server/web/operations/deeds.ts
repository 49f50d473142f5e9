import { workerTokenDigest } from '../../domain/accounts/worker-token.ts';
import type { Deed } from '../http/deeds.ts';

export const operationDeeds = {
  retry: { words: 'had every judge error judged again' },
  replaceToken: {
    words: 'made a new worker token',
    subject: (call) => () => ({ 'The worker token': { opaque: workerTokenDigest(call.app) ?? '' } }),
  },
} satisfies Record<string, Deed>;
