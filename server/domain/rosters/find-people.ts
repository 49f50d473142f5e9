// Which account each row of a roster means. A wrong match gives one pupil's marks to another, so doubt is never settled here.

import { appendTo } from '../../../common/maps.ts';
import { folded } from '../../base/plain-text.ts';
import type { Identifiers, User } from '../accounts/users.ts';
import type { MayCompare } from './guess-counter.ts';
import { areNear, cluesOf, holdsOther, nameKey } from './name-likeness.ts';
import type { RosterRow } from './parse-roster.ts';
import { groupFor } from './sections.ts';

export interface Account extends User {
  /** The real identifiers, which are never shown. If the reader does not know them, each comparison is a guess. */
  rosterId: string;
  email: string;
  /** What the reader of the preview may know of its identifiers. */
  shownId: string;
  shownEmail: string;
  shownLoginId: string;
  /** The account's group in this contest. Null if it is not entered. */
  group: string | null;
  /** The latest contest with entry by roster that it is in. */
  lastListId: number | null;
}

export interface Finding {
  /** `conflict` is for the organiser to settle. A `new` row may still have an account that it could be. */
  match: 'new' | 'same' | 'corrected' | 'conflict';
  account: Account | null;
  note: string;
}

const MAX_COMPARED = 50;

/** A column of numbers with a gap in it is saved as 9001.0 by pandas and some spreadsheets. */
export const wholeId = (id: string): string => id.replace(/^(\d+)[.,]0{1,2}$/, '$1');

/** A spreadsheet drops the zeros of 007. */
const idKey = (id: string): string =>
  wholeId(id)
    .replace(/^0+(?=\d+$)/, '')
    .toLowerCase();

const differs = (own: string, given: string): boolean => Boolean(own && given) && idKey(own) !== idKey(given);

const hasHidden = ({ rosterId, email, shownId, shownEmail }: Account): boolean =>
  Boolean((rosterId && !shownId) || (email && !shownEmail));

const hasIdentifier = ({ username, id, email }: RosterRow): boolean => Boolean(username || id || email);

const inWords = ({ name, affiliation, username }: Account): string =>
  `${name} (${[affiliation, username].filter(Boolean).join(', ')})`;

/** What the account is to be called. An empty cell changes nothing. */
export const namesFrom = (row: RosterRow, account: Account): Pick<User, 'name' | 'affiliation'> => ({
  name: row.name === row.username ? account.name : row.name,
  affiliation: row.affiliation || account.affiliation,
});

function found(row: RosterRow, account: Account): Finding {
  const { name, affiliation } = namesFrom(row, account);
  const changes = [
    [account.name, name],
    [account.affiliation, affiliation],
    differs(account.shownId, row.id) ? [`id ${account.shownId}`, row.id] : [],
    [account.shownEmail || row.email, row.email || account.shownEmail],
    differs(account.shownLoginId, row.loginId) ? [`login id ${account.shownLoginId}`, row.loginId] : [],
    account.group === null ? [] : [account.group, groupFor(row, account.group) || account.group],
  ].flatMap(([before, after]) => (before === after ? [] : `${before || 'none'} → ${after}`));
  return { match: changes.length > 0 ? 'corrected' : 'same', account, note: changes.join('; ') };
}

const doubted = (account: Account, why: string): Finding => ({
  match: 'conflict',
  account,
  note: `${why} ${inWords(account)}.`,
});

class Index {
  private readonly lists = new Map<string, Account[]>();

  add(key: string, account: Account): void {
    if (key) appendTo(this.lists, key, account);
  }

  get(key: string): Account[] {
    return this.lists.get(key) ?? [];
  }
}

export class PeopleFinder {
  private readonly keys = new Map<Account, string>();
  private readonly byId = new Index();
  private readonly byEmail = new Index();
  private readonly byName = new Index();
  private readonly byPerson = new Index();
  private readonly byClue = new Index();
  private readonly taken = new Set<Account>();
  private readonly searchedUpTo = new WeakMap<Account[], number>();
  /** How many rows have each e-mail address, name, and name with affiliation. */
  private readonly inFile = new Map<string, number>();
  /** For each affiliation and contest: how many accounts it has, and how many of them the file names. */
  private readonly cohorts = new Map<string, { size: number; named: number }>();

  constructor(private readonly mayCompare: MayCompare) {}

  noteRow({ name, affiliation, email }: RosterRow): void {
    const key = nameKey(name);
    for (const clue of [email, key, `${key}\n${folded(affiliation)}`])
      this.inFile.set(clue, (this.inFile.get(clue) ?? 0) + 1);
  }

  /** Call this after every row has been noted. */
  noteAccount(account: Account): void {
    const key = nameKey(account.name);
    const affiliation = folded(account.affiliation);
    this.keys.set(account, key);
    for (const id of new Set([account.username, account.shownId].map(idKey))) this.byId.add(id, account);
    this.byEmail.add(account.shownEmail, account);
    this.byName.add(key, account);
    this.byPerson.add(`${key}\n${affiliation}`, account);
    for (const clue of cluesOf(key)) this.byClue.add(`${clue}\n${affiliation}`, account);
    for (const name of this.cohortsOf(account)) {
      const { size = 0, named = 0 } = this.cohorts.get(name) ?? {};
      this.cohorts.set(name, { size: size + 1, named: named + Number(this.inFile.has(key)) });
    }
  }

  /** The passes, from the surest to the least. Each is for the rows that those before it left. */
  readonly passes = [this.byIdentifier, this.byExactName, this.byNameDespiteIdentifier, this.byNearName].map(
    (pass) =>
      (row: RosterRow): Finding | null => {
        const finding = pass.call(this, row);
        if (!finding?.account || (finding.match !== 'same' && finding.match !== 'corrected')) return finding;
        // A namesake is told apart by identifiers, so a name is not enough where those could not be compared.
        if (pass !== this.byIdentifier && this.isUncompared(finding.account, row))
          return doubted(finding.account, 'This may be');
        this.taken.add(finding.account);
        return finding;
      },
  );

  private isUncompared(account: Account, row: RosterRow): boolean {
    return hasHidden(account) && hasIdentifier(row) && !this.mayCompare(account.id, row);
  }

  /** What this row may be compared with. It may count as a guess, so ask only of an account that the row could mean. */
  private identifiersFor(account: Account, row: RosterRow): Pick<Identifiers, 'rosterId' | 'email'> {
    const { rosterId, email, shownId, shownEmail } = account;
    if (this.isUncompared(account, row)) return { rosterId: shownId, email: shownEmail };
    return { rosterId: shownId || rosterId, email: shownEmail || email };
  }

  /** How many of its id and e-mail address the row contradicts. */
  private differences(account: Account, row: RosterRow): number {
    const { rosterId, email } = this.identifiersFor(account, row);
    return Number(differs(rosterId, row.id)) + Number(differs(email, row.email));
  }

  /** The accounts of the row's affiliation whose names share a clue with its name. */
  private sharingClue(key: string, { affiliation }: RosterRow): Account[] {
    return cluesOf(key).flatMap((clue) => this.byClue.get(`${clue}\n${folded(affiliation)}`).slice(0, MAX_COMPARED));
  }

  /** A hidden identifier is in no index. It is tried only for an account to which the rest of the row leads. */
  private holdersOf(row: RosterRow, key: string): { withId: Account[]; withEmail: Account[] } {
    const ids = [row.username, row.id].filter(Boolean).map(idKey);
    // Siblings may share an address.
    const email = this.inFile.get(row.email) === 1 ? row.email : '';
    const withId = ids.flatMap((id) => this.byId.get(id).slice(0, MAX_COMPARED));
    const withEmail = this.byEmail.get(email).slice(0, MAX_COMPARED);
    const isOpen = (one: Account): boolean => hasHidden(one) && !this.taken.has(one);
    const named = [...withId, ...withEmail, ...this.byName.get(key).slice(0, MAX_COMPARED)].filter(isOpen);
    const near = this.sharingClue(key, row).filter(
      (one) => isOpen(one) && areNear(this.keys.get(one) as string, key, 2),
    );
    for (const account of new Set([...named, ...near])) {
      const own = this.identifiersFor(account, row);
      if (ids.includes(idKey(own.rosterId))) withId.push(account);
      if (email && own.email === email) withEmail.push(account);
    }
    return { withId, withEmail };
  }

  private byIdentifier(row: RosterRow): Finding | null {
    if (!hasIdentifier(row)) return null;
    const key = nameKey(row.name);
    const { withId, withEmail } = this.holdersOf(row, key);
    const hasUsername = ({ username }: Account): boolean => username.toLowerCase() === row.username.toLowerCase();
    const fits = (account: Account): boolean => {
      const own = this.keys.get(account) as string;
      if (own === key || (withId.includes(account) && withEmail.includes(account))) return true;
      if (hasUsername(account) && (row.name === row.username || account.name === account.username)) return true;
      if (!areNear(own, key, 1)) return false;
      if (withEmail.includes(account)) return true;
      if (row.affiliation && account.affiliation) return folded(row.affiliation) === folded(account.affiliation);
      return account.group !== null || holdsOther(own, key);
    };
    const free = [...withId, ...withEmail]
      .filter((one) => !this.taken.has(one))
      .sort((a, b) => Number(hasUsername(b)) - Number(hasUsername(a)));
    const account = free.find(fits);
    if (account) return found(row, account);
    const hasId = (one: Account): boolean => row.id !== '' && this.identifiersFor(one, row).rosterId === row.id;
    const [holder] = [...withId.filter((one) => hasUsername(one) || hasId(one)), ...withEmail];
    if (!holder) return null;
    const what = hasUsername(holder) ? row.username : withId.includes(holder) ? row.id || row.username : row.email;
    return {
      match: 'conflict',
      account: this.taken.has(holder) ? null : holder,
      note: `${what} belongs to ${inWords(holder)}.`,
    };
  }

  private byExactName(row: RosterRow): Finding | null {
    if (row.username) return null;
    const key = nameKey(row.name);
    const person = `${key}\n${folded(row.affiliation)}`;
    const bearers =
      row.affiliation || this.byPerson.get(person).length > 0 ? this.byPerson.get(person) : this.byName.get(key);
    const account = this.firstFree(bearers, row, true) ?? this.firstFree(bearers, row, false);
    if (!account) return null;
    if (account.group !== null) return found(row, account);
    if (bearers.length > (this.inFile.get(person) ?? 0))
      return doubted(account, `${bearers.length} accounts have this name. The first is`);
    // Anybody can register under a name, and every contest has a Team 1.
    return row.affiliation || this.isOnThisList(account, 0) ? found(row, account) : doubted(account, 'This may be');
  }

  /** A row whose id, e-mail address or username has been corrected leaves an account of its name that no row has taken. */
  private byNameDespiteIdentifier(row: RosterRow): Finding | null {
    const key = nameKey(row.name);
    const isOfSameClass = ({ affiliation, group }: Account): boolean =>
      !differs(folded(affiliation), folded(row.affiliation)) && !differs(group ?? '', groupFor(row, group));
    const [account, another] = this.byName
      .get(key)
      .slice(0, MAX_COMPARED)
      .filter((one) => !this.taken.has(one) && (row.username || !this.mayBe(one, row)))
      .filter((one) => this.differences(one, row) < 2)
      .filter((one) => this.isOnThisList(one, 1) || (one.group !== null && isOfSameClass(one)))
      .sort((a, b) => Number(a.group === null) - Number(b.group === null));
    if (!account) return null;
    const isOnlyOne = (!another || another.group === null) && this.inFile.get(key) === 1;
    // An import never changes a username, so a row that asks for another one is left to the organiser.
    const isCorrection = !this.mayBe(account, row) && [account.username, row.id, ''].includes(row.username);
    const isSure =
      isOnlyOne && isCorrection && account.group !== null && isOfSameClass(account) && this.isOnThisList(account, 1);
    return isSure ? found(row, account) : doubted(account, 'This may be');
  }

  private byNearName(row: RosterRow): Finding {
    const key = nameKey(row.name);
    const namesakes = this.byName
      .get(key)
      .slice(0, MAX_COMPARED)
      .filter((one) => this.mayBe(one, row));
    const near = (row.username ? [] : this.sharingClue(key, row)).filter(
      (one) => !this.taken.has(one) && areNear(this.keys.get(one) as string, key, 2) && this.mayBe(one, row),
    );
    const candidates = [...new Set([...namesakes, ...near])];
    const [listed, another] = row.username ? [] : candidates.filter((one) => this.isOnThisList(one, 1));
    // Elsewhere, a name that is nearly the same may well be a newcomer's.
    const isSure = listed && !another && (listed.group !== null || this.keys.get(listed) === key);
    if (isSure) return found(row, listed);
    const doubtful = listed ?? near.find(({ group }) => group !== null);
    if (doubtful) return doubted(doubtful, 'This may be');
    const [account = null] = candidates;
    return { match: 'new', account, note: account ? `${inWords(account)} has much the same name.` : '' };
  }

  private mayBe(account: Account, row: RosterRow): boolean {
    return !this.taken.has(account) && this.differences(account, row) === 0;
  }

  /** Skips each taken account once, so that any number of namesakes take linear time. */
  private firstFree(bearers: Account[], row: RosterRow, isEntered: boolean): Account | undefined {
    let first = this.searchedUpTo.get(bearers) ?? 0;
    while (first < bearers.length && this.taken.has(bearers[first] as Account)) first++;
    this.searchedUpTo.set(bearers, first);
    return bearers
      .slice(first, first + MAX_COMPARED)
      .find((one) => this.mayBe(one, row) && (one.group !== null) === isEntered);
  }

  private cohortsOf({ affiliation, group, lastListId }: Account): string[] {
    const list = group === null ? (lastListId ? `in ${lastListId}` : []) : 'entered';
    return [affiliation ? `of ${folded(affiliation)}` : [], list].flat();
  }

  /** Whether the file names most of the others in its class or contest, and so is a new copy of their list. */
  private isOnThisList(account: Account, leastOthers: number): boolean {
    const itself = Number(this.inFile.has(this.keys.get(account) as string));
    return this.cohortsOf(account).some((name) => {
      const { size = 0, named = 0 } = this.cohorts.get(name) ?? {};
      return named - itself >= Math.max(leastOthers, (size - 1) / 2);
    });
  }
}
