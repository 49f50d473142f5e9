// Who parses next. Each lane has slots of its own, so that no kind of work waits behind a slower kind.

import { type App, perApp } from '../app.ts';

const LANES = ['small archives', 'large archives', 'statements', 'code', 'imports'] as const;
const SLOTS_IN_A_LANE = 3;

export type Lane = (typeof LANES)[number];

/** Whose turn a piece of work takes. Both are names that an admin can read. */
export interface Party {
  /** A contest or an owner, which never holds all of a lane's slots. */
  group: string;
  /** An account or a problem within the group, which holds one slot at most. */
  member: string;
}

export interface SlotHolder extends Party {
  activity: string;
  since: number;
}

interface Claim extends SlotHolder {
  grant(): void;
}

const memberKey = ({ group, member }: Party): string => `${group}\n${member}`;

class Slots {
  readonly holders = new Set<Claim>();
  readonly waiting = new Set<Claim>();
  /** When each group and each `memberKey` last had a turn. */
  private readonly lastTurns = new Map<string, number>();
  private turns = 0;

  constructor(private readonly clock: () => number) {}

  add(claim: Claim): void {
    this.waiting.add(claim);
    this.grantNext();
  }

  remove(claim: Claim): void {
    this.waiting.delete(claim);
    this.holders.delete(claim);
    if (this.holders.size + this.waiting.size === 0) this.lastTurns.clear();
    this.grantNext();
  }

  private grantNext(): void {
    while (this.holders.size < SLOTS_IN_A_LANE) {
      let next: Claim | undefined;
      for (const claim of this.waiting) if (this.mayHold(claim) && (!next || this.isBefore(claim, next))) next = claim;
      if (!next) return;
      this.waiting.delete(next);
      this.holders.add(next);
      this.lastTurns.set(next.group, ++this.turns).set(memberKey(next), this.turns);
      next.since = this.clock();
      next.grant();
    }
  }

  private mayHold({ group, member }: Party): boolean {
    const ofGroup = [...this.holders].filter((holder) => holder.group === group);
    return ofGroup.length < SLOTS_IN_A_LANE - 1 && ofGroup.every((holder) => holder.member !== member);
  }

  /** The group whose last turn is longest ago goes first, and within a group the member whose last turn is. */
  private isBefore(one: Party, other: Party): boolean {
    const lastTurn = (party: Party): number =>
      this.lastTurns.get(one.group === other.group ? memberKey(party) : party.group) ?? 0;
    return lastTurn(one) < lastTurn(other);
  }
}

const lanesOf = perApp(({ clock }) => new Map(LANES.map((lane) => [lane, new Slots(clock)])));

/** Does `work` once the party has a slot. If `signal` aborts before then, it rejects with the signal's reason. */
export async function inSlot<Result>(
  app: App,
  lane: Lane,
  wanted: Omit<SlotHolder, 'since'>,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const slots = lanesOf(app).get(lane) as Slots;
  const claim: Claim = { ...wanted, since: app.clock(), grant() {} };
  try {
    await new Promise<void>((resolve, reject) => {
      claim.grant = resolve;
      signal.addEventListener('abort', () => reject(signal.reason));
      slots.add(claim);
    });
    return await work();
  } finally {
    slots.remove(claim);
  }
}

export interface LaneInUse {
  lane: Lane;
  slots: number;
  /** The slots' holders, with the longest held first. */
  holders: SlotHolder[];
  waiting: number;
  /** When the longest wait began; null if nothing waits. */
  waitingSince: number | null;
}

/** Who holds the parsers' slots, and since when. Idle lanes are left out. */
export function parserLanesInUse(app: App): LaneInUse[] {
  return [...lanesOf(app)]
    .filter(([, { holders }]) => holders.size > 0)
    .map(([lane, { holders, waiting }]) => ({
      lane,
      slots: SLOTS_IN_A_LANE,
      holders: [...holders].map(({ grant: _, ...holder }) => holder),
      waiting: waiting.size,
      waitingSince: waiting.values().next().value?.since ?? null,
    }));
}
