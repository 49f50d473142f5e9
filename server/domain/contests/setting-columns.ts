// How a contest's settings are read from its row, and written to it.

import type { App } from '../../base/app.ts';
import { ALL_SETTINGS, type ContestSettings, type SettingName } from './settings.ts';

const columnOf = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

export const SETTING_COLUMNS = ALL_SETTINGS.map(({ name, storage }) => {
  if (typeof storage === 'object') return `${storage.select} AS "${name}"`;
  const type = storage ? { boolean: ' [boolean]', list: ' [json]' }[storage] : '';
  return `contests.${columnOf(name)} AS "${name}${type}"`;
}).join(', ');

/** The values to write, by column. A setting that is left out has none. */
export function columnsOf(settings: Partial<Record<SettingName, unknown>>): Record<string, unknown> {
  const columns = ALL_SETTINGS.flatMap(({ name, storage }) => {
    const value = settings[name];
    if (value === undefined) return [];
    if (typeof storage === 'object') return Object.entries(storage.columnsOf(value));
    if (storage === 'list') return [[columnOf(name), JSON.stringify(value ?? [])]];
    return [[columnOf(name), storage === 'boolean' ? Number(value) : value]];
  });
  return Object.fromEntries(columns);
}

/** The columns' own defaults, for the form of a new contest. A setting whose column has none is left out. */
export function defaultSettings({ db }: App): Partial<ContestSettings> {
  const columns = db.column(
    "SELECT coalesce(dflt_value, 'NULL') || ' AS ' || quote(name) FROM pragma_table_info('contests')",
  );
  const row = db.get<object>(`SELECT ${SETTING_COLUMNS} FROM (SELECT ${columns.join(', ')}) AS contests`);
  return Object.fromEntries(Object.entries(row ?? {}).filter(([, value]) => value !== null));
}
