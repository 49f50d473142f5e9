import { z } from 'zod';
import { VERDICTS } from '../../../common/verdict.ts';

// Parts that the schemas of several replies share.

export const text = z.string();
export const whole = z.int();
export const truth = z.boolean();
export const instant = z.string().meta({ format: 'date-time' });
export const verdictName = z.enum(VERDICTS);
export const checkupFields = { checking: truth, warnings: z.array(text) };

export const iso = (at: number): string => new Date(at).toISOString();

const shownLine = z.object({ number: whole, text }).nullable();
export const differenceRows = z.array(z.object({ same: truth, output: shownLine, answer: shownLine }));
