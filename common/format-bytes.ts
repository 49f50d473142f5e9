import { bytes } from './words/quantities.ts';

export const formatBytes = (size: number): string => `${bytes(size)}`;
