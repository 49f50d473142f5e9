// Programs that come compiled.

export const CARGO_FILE = 'Cargo.toml';

export const BUILD_AT_HOME =
  'Build it on Linux with "cargo build --release", and send the binary, such as target/release/vis. ' +
  'With "--target x86_64-unknown-linux-musl" it needs none of the judge’s libraries.';

/** The processors that Node runs on under Linux, by their numbers in a binary's header. */
const PROCESSORS: Record<number, NodeJS.Architecture> = {
  3: 'ia32',
  21: 'ppc64',
  40: 'arm',
  62: 'x64',
  183: 'arm64',
  243: 'riscv64',
};

export const HEADER_BYTES = 20;

export const isLinuxBinary = (head: Buffer): boolean =>
  head.length >= HEADER_BYTES && head.toString('latin1', 0, 4) === '\x7fELF';

export const processorOf = (head: Buffer): string => PROCESSORS[head.readUInt16LE(18)] ?? 'an unknown processor';
