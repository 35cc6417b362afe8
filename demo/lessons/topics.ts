/** All the lessons, in the order of the course. */
import { ARITHMETIC_LESSONS } from './arithmetic.js';
import { CURVE_LESSONS } from './curves.js';
import { DSA_LESSONS } from './dsa.js';
import { POWER_LESSONS } from './exponentiation.js';
import type { Lesson } from './lesson.js';
import { MILLER_RABIN_LESSON } from './miller-rabin.js';
import { RSA_LESSONS } from './rsa.js';
import { TIMING_LESSON } from './timing-leak.js';

export const TOPICS: Record<string, Lesson[]> = {
  RSA: [...RSA_LESSONS, MILLER_RABIN_LESSON],
  DSA: DSA_LESSONS,
  Curves: CURVE_LESSONS,
  Exponentiation: [...POWER_LESSONS, TIMING_LESSON],
  Arithmetic: ARITHMETIC_LESSONS,
};
export const LESSONS = Object.values(TOPICS).flat();
export const lessonOf = (name: string | undefined): Lesson => LESSONS.find(({ id }) => id === name) ?? LESSONS[0];
