import type { Try } from '../standings/tries.ts';

/** The specification's ids are a fixed list, and PE is the nearest to a try that neither solves nor costs. */
export const JUDGEMENT_TYPES = {
  solved: { id: 'AC', name: 'Solved', solved: true, penalty: false },
  penalty: { id: 'WA', name: 'Wrong answer', solved: false, penalty: true },
  neutral: { id: 'PE', name: 'No penalty: part of the test set, or a fault of form', solved: false, penalty: false },
  pending: { id: 'JE', name: 'Judge error', solved: false, penalty: false },
} satisfies Record<Try['kind'], object>;

/** Any other try that raises a score. The ICPC's tools read scores only from types that say `solved`. */
export const PART_SCORE = { id: 'APE', name: 'Higher score', solved: true, penalty: false };
