import { newSlip, takeBackAccount } from '../server/domain/accounts/manage.ts';
import { clearSecondFactor } from '../server/domain/accounts/second-factor.ts';
import { UsageError } from './errors.ts';
import { existingDataFolder, openUpgraded } from './existing-data.ts';

export async function resetPassword(username: string): Promise<number> {
  const db = openUpgraded(existingDataFolder());
  const [id] = db.column<number>('UPDATE users SET disabled = 0 WHERE username = ? RETURNING id', username);
  if (id === undefined) throw new UsageError(`There is no account called ${username}.`);
  const { password, digest } = await newSlip();
  takeBackAccount({ db }, id, digest);
  console.log(`Sign in as ${username} with the password ${password}`);
  if (clearSecondFactor({ db }, id)) console.log('Its second factor is cleared. Set up a new one on the account page.');
  db.close();
  return 0;
}
