// Working checkers and measures for a setter to start from.

import { join } from 'node:path';
import { packageRoot } from '../../../common/package-root.ts';
import { notFound } from '../../base/refusal.ts';
import type { Route } from '../http/route.ts';
import { describeFile, sendFile } from '../http/send-files.ts';

const TEMPLATES = {
  checker: { Python: 'checker.py', 'C++': 'checker.cpp', JavaScript: 'checker.js' },
  measure: { Python: 'measure.py', JavaScript: 'measure.js' },
};

export interface TemplateLink {
  language: string;
  address: string;
}

export const templateLinks = (role: keyof typeof TEMPLATES): TemplateLink[] =>
  Object.entries(TEMPLATES[role]).map(([language, name]) => ({ language, address: `/admin/templates/${name}` }));

export const templateRoute: Route = {
  method: 'get',
  path: '/admin/templates/:name',
  access: 'setter',
  handle({ param, response }) {
    const names = Object.values(TEMPLATES).flatMap((byLanguage) => Object.values(byLanguage));
    const name = names.find((one) => one === param('name')) ?? notFound('file');
    describeFile(response, name, 'save');
    return sendFile(response, join(packageRoot, 'templates', name));
  },
};
