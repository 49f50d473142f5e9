import type { Refusal } from '../../../base/refusal.ts';
import type { FormVersion } from './form-version.ts';

/** A form that is to be shown again. */
export interface RefusedForm {
  /** Where it was sent to, and the address of the page that it lies on. */
  path: string;
  page: string;
  values: Record<string, string | string[]>;
  /** A browser forgets chosen files when a form is shown again. */
  files: { field: string; name: string }[];
  version: FormVersion | null;
  refusal: Refusal;
}

export interface Field {
  name: string;
  value: string;
}

export const fieldsOf = ({ values }: RefusedForm): Field[] =>
  Object.entries(values).flatMap(([name, sent]) => [sent].flat().map((value) => ({ name, value })));
