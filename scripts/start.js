await import('./set-up.js');

// PowerShell swallows the `--` of `npm start -- --lan`, so npm takes the flag for a setting of its own.
const swallowed = process.env.npm_config_lan === 'true' ? ['--lan'] : [];
process.argv.splice(2, 0, 'serve', ...swallowed);
await import(new URL('../dist/cli/main.js', import.meta.url).href);
