// Staff's page of personal inputs and timed attempts.

import { bytes } from '../../../common/words/quantities.ts';
import type { Phase } from '../../domain/contests/schedule.ts';
import { DEFAULT_MINUTES } from '../../domain/inputs/manage-attempts.ts';
import type { InputProgress } from '../../domain/inputs/progress.ts';

const MAX_SHARED_NAMED = 30;

type ProblemProgress = InputProgress['problems'][number];
type PoolProgress = ProblemProgress['pools'][number];

type Estimate =
  | { state: 'no-generator' | 'ready' | 'measuring' | 'unmeasured' }
  | { state: 'measured'; inputs: number; ms: number; bytes: number; bytesPerContestant: number };

interface TimingForm {
  isTimed: boolean;
  minutes: number;
  maxAttempts: number | null;
  sampleFirst: boolean;
  /** Whether further attempts would get the same input, which the organiser must then allow. */
  asksSameInput: boolean;
  allowsSameInput: boolean;
}

interface ProblemView extends Pick<ProblemProgress, 'slug' | 'title' | 'shared'> {
  pools: (PoolProgress & { cost: string; failureSummary: string })[];
  timing: TimingForm;
}

export interface InputsView {
  /** Whether inputs are being made, so that the page keeps refreshing. */
  busy: boolean;
  personal: {
    isOn: boolean;
    estimate: Estimate;
    progress: { ready: number; wanted: number } | null;
    /** The one button that is offered. */
    offer: 'turn-off' | 'turn-on' | 'measure' | null;
    hasFailures: boolean;
  };
  problems: ProblemView[];
}

function estimateOf(pools: PoolProgress[], remaining: InputProgress['remaining'], busy: boolean): Estimate {
  if (pools.length === 0) return { state: 'no-generator' };
  if (remaining.inputs === 0) return { state: 'ready' };
  if (remaining.seconds === null || remaining.bytes === null) return { state: busy ? 'measuring' : 'unmeasured' };
  return {
    state: 'measured',
    inputs: remaining.inputs,
    ms: remaining.seconds * 1000,
    bytes: remaining.bytes,
    bytesPerContestant: pools.reduce((sum, pool) => sum + (pool.bytes ?? 0), 0),
  };
}

function problemView({ slug, title, shared, pools, attempts }: ProblemProgress, isOn: boolean): ProblemView {
  return {
    slug,
    title,
    shared: shared.slice(0, MAX_SHARED_NAMED),
    pools: pools.map((pool) => {
      const outcome = pool.stopped ? 'so no more are being made' : 'and nobody gets those';
      return {
        ...pool,
        cost: pool.ms === null || pool.bytes === null ? '' : `${bytes(pool.bytes)}, ${(pool.ms / 1000).toFixed(1)} s`,
        failureSummary: `${pool.test}: ${pool.failed} failed, ${outcome}.`,
      };
    }),
    timing: {
      isTimed: attempts !== null,
      minutes: attempts ? attempts.seconds / 60 : DEFAULT_MINUTES,
      maxAttempts: attempts?.mostAttempts ?? null,
      sampleFirst: Boolean(attempts?.sampleFirst),
      asksSameInput: !isOn || pools.length === 0,
      allowsSameInput: attempts !== null && attempts.mostAttempts !== 1,
    },
  };
}

/** `isOn` says whether the contest has personal inputs. */
export function inputsView({ problems, remaining }: InputProgress, isOn: boolean, phase: Phase): InputsView {
  const pools = problems.flatMap((problem) => problem.pools);
  const wanted = pools.reduce((sum, pool) => sum + pool.wanted, 0);
  const isUnfinished = isOn && remaining.inputs > 0;
  const busy = (isUnfinished && phase !== 'over') || pools.some(({ preparing }) => preparing > 0);
  const offer = (): InputsView['personal']['offer'] => {
    if (isOn) return 'turn-off';
    if (pools.length === 0) return null;
    if (remaining.seconds !== null) return 'turn-on';
    return busy ? null : 'measure';
  };
  return {
    busy,
    personal: {
      isOn,
      estimate: estimateOf(pools, remaining, busy),
      progress: isUnfinished ? { ready: wanted - remaining.inputs, wanted } : null,
      offer: offer(),
      hasFailures: pools.some(({ failed }) => failed > 0),
    },
    problems: problems.map((problem) => problemView(problem, isOn)),
  };
}
