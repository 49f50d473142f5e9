// Checks a page with axe-core, on a phone and on a desktop, light and dark.

import { createRequire } from 'node:module';
import { join } from 'node:path';

const require = createRequire(import.meta.url);
export const AXE = require.resolve('axe-core/axe.min.js');
const WCAG_AA = { type: 'tag', values: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] };
/** Those of its rules that width and colours bear on. The rest need only one look at a page. */
const VISUAL = {
  type: 'rule',
  values: ['color-contrast', 'link-in-text-block', 'scrollable-region-focusable', 'target-size'],
};
const DESKTOP = { width: 1200, height: 800 };
const PHONE = { width: 360, height: 740 };
const LOOKS = [
  { name: 'phone-dark', size: PHONE, colorScheme: 'dark', rules: WCAG_AA },
  { name: 'desktop-light', size: DESKTOP, colorScheme: 'light', rules: VISUAL },
];
const MORE_LOOKS = [
  { name: 'phone-light', size: PHONE, colorScheme: 'light', rules: WCAG_AA },
  { name: 'desktop-dark', size: DESKTOP, colorScheme: 'dark', rules: WCAG_AA },
];
/** A folder. Setting it tries every look, and keeps a picture of each. */
const { SCREENSHOTS } = process.env;

/** The page needs `AXE` as an init script. `within` may be one of its frames. */
export async function faultsOn(page, pictureName, within = page) {
  const faults = [];
  for (const { name, size, colorScheme, rules } of SCREENSHOTS ? [...LOOKS, ...MORE_LOOKS] : LOOKS) {
    await Promise.all([page.setViewportSize(size), page.emulateMedia({ colorScheme })]);
    const found = await within.evaluate(async (runOnly) => {
      // axe would not judge the contrast of a table's text against the gradients at its edges.
      const boxes = document.querySelectorAll('.scroll');
      for (const box of boxes) box.style.background = 'none';
      const { violations } = await window.axe.run({ runOnly, preload: false, resultTypes: ['violations'] });
      for (const box of boxes) box.style.background = '';
      const overflow = document.documentElement.scrollWidth > innerWidth ? ['wider than the window'] : [];
      return [...overflow, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`)];
    }, rules);
    faults.push(...found.map((fault) => `${name}, ${fault}`));
    if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}${pictureName}.png`), fullPage: true });
  }
  return [...faults, ...page.faults.splice(0)];
}
