// Shades of any accent colour that stay readable, by the contrast that WCAG asks of text.

type Rgb = number[];

const MIN_CONTRAST = 4.5;
const SOFT_SHARE = 0.1;

/** These backgrounds are those of `theme.css`. The accent moves towards `ink` until it can be read on them all. */
const THEMES = {
  light: { card: '#ffffff', others: ['#f4f5f8', '#f0f2f6'], onAccent: '#ffffff', ink: '#000000' },
  dark: { card: '#1a1f2a', others: ['#11141b', '#232937'], onAccent: '#0d1730', ink: '#ffffff' },
};

const rgbOf = (hex: string): Rgb => [...Buffer.from(hex.slice(1), 'hex')];

/** `share` of the way from one colour to the other. */
function mix(from: string, to: string, share: number): string {
  const target = rgbOf(to);
  const mixed = rgbOf(from).map((part, index) => Math.round(part + share * ((target[index] as number) - part)));
  return `#${Buffer.from(mixed).toString('hex')}`;
}

function luminance(hex: string): number {
  const [red = 0, green = 0, blue = 0] = rgbOf(hex)
    .map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: string, other: string): number {
  const both = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(...both) / Math.min(...both);
}

/** `accent` is for text and buttons, and `soft` for backgrounds. */
export function shadesOf(colour: string, theme: keyof typeof THEMES): { accent: string; soft: string } {
  const { card, others, onAccent, ink } = THEMES[theme];
  const soft = mix(card, colour, SOFT_SHARE);
  const isReadable = (shade: string): boolean =>
    [card, soft, onAccent, ...others].every((background) => contrast(shade, background) >= MIN_CONTRAST);
  const shades = Array.from({ length: 100 }, (_, step) => mix(colour, ink, step / 100));
  return { accent: shades.find(isReadable) ?? ink, soft };
}

/** A style sheet that follows the site's own. */
export function accentCss(colour: string): string {
  const rule = (theme: keyof typeof THEMES): string => {
    const { accent, soft } = shadesOf(colour, theme);
    return `:root{--accent:${accent};--accent-soft:${soft}}`;
  };
  return `${rule('light')}@media (prefers-color-scheme:dark){${rule('dark')}}`;
}
