import { say, type Text } from '../../../common/words/say.ts';

export interface ReadyLesson {
  /** Pupils read it too, as the lesson's name. */
  title: Text;
  /** What pupils need to know beforehand. */
  needs: string;
  /** Problems of the library, from the easiest on. */
  problems: string[];
}

export const READY_LESSONS: Record<string, ReadyLesson> = {
  'first-programs': {
    title: say('First programs'),
    needs: 'For beginners: reading numbers, and arithmetic.',
    problems: ['pizza-party', 'egg-boxes', 'dragon-naps'],
  },
  conditions: {
    title: say('Conditions'),
    needs: 'For pupils who have just met if and else.',
    problems: ['pigeon-post', 'goat-ferry', 'tortoise-pens'],
  },
  loops: {
    title: say('Loops'),
    needs: 'For pupils who have just met for and while.',
    problems: ['penguin-picnic', 'bicycle-baker', 'sunflower-snails'],
  },
  text: {
    title: say('Letters and words'),
    needs: 'For pupils who know loops, and now go through text letter by letter.',
    problems: ['giraffe-scarves', 'mirror-beads', 'treehouse-code'],
  },
  lists: {
    title: say('Lists and dictionaries'),
    needs: 'For pupils who know loops, and now store and sort their data.',
    problems: ['rain-diary', 'squirrel-stores', 'snail-race'],
  },
  algorithms: {
    title: say('Algorithms'),
    needs: 'For a club or a strong class: binary search, a search through a maze, and dynamic programming.',
    problems: ['kite-strings', 'hedge-maze', 'sleepy-bees'],
  },
};
