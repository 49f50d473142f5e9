import { get } from './judge-api.ts';
import type { Login } from './saved-login.ts';

export interface BoardAround {
  total: number;
  rows: {
    rank: number;
    name: string;
    solved: number;
    penalty: number;
    score: number | null;
    valid?: { done: number; all: number };
  }[];
  /** The place of one's own row among `rows`. */
  own?: number;
  frozen?: boolean;
}

export const boardAround = (login: Login, contestPath: string, rows: number): Promise<BoardAround> =>
  get(login, `${contestPath}/scoreboard?around=me&limit=${rows}`);
