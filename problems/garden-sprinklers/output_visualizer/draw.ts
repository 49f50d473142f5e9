import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SIDE } from '../lib/garden.ts';
import { readJudgedPlan } from '../lib/plan.ts';

const { flowers, sprinklers, reach, watered, feedback } = await readJudgedPlan();
const water = sprinklers.map(({ x, y }) => `<circle cx="${x}" cy="${SIDE - y}" r="${reach}"/>`);
// Dry flowers differ in shape as well as in colour, for readers who cannot tell red from green.
const marks = flowers.map((flower) =>
  watered.has(flower)
    ? `<circle cx="${flower.x}" cy="${SIDE - flower.y}" r="6" fill="#166534"/>`
    : `<path d="M${flower.x - 8} ${SIDE - flower.y - 8}l16 16m0 -16l-16 16" stroke="#c2410c" stroke-width="5"/>`,
);
writeFileSync(
  join(feedback, 'teamimage.svg'),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 ${SIDE + 40} ${SIDE + 40}">
<rect x="-20" y="-20" width="100%" height="100%" fill="#fefce8"/>
<g fill="#38bdf8" fill-opacity="0.25" stroke="#0369a1" stroke-width="2">${water.join('')}</g>
${marks.join('')}
</svg>
`,
);
