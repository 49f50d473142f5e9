// The controls by which staff find problems, and how a problem's level and topics are shown.
import type { Request } from 'express';
import { parse } from '../../base/fields.ts';
import {
  type Classification,
  LEVELS,
  type ProblemFilter,
  problemFilter,
} from '../../domain/problems/classification.ts';
import type { LabelledControl } from './forms/controls.ts';

export const LEVEL_OPTIONS = LEVELS.map((about, index) => [index + 1, `${index + 1}: ${about}`]);

export const filterIn = (request: Request): ProblemFilter => parse(problemFilter, request.query);

export const filterControls = ({ search, level, topic }: ProblemFilter, topics: string[]): LabelledControl[] => [
  { name: 'search', label: 'Find by title', type: 'search', value: search },
  { name: 'level', label: 'Level', value: level, options: [['', 'Any'], ...LEVEL_OPTIONS] },
  { name: 'topic', label: 'Topic', value: topic, options: [['', 'Any'], ...topics.map((one) => [one, one])] },
];

export const classificationInWords = ({ level, topics }: Classification): string =>
  [level && `Level ${level}`, topics.join(', ')].filter(Boolean).join(' · ');
