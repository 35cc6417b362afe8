/* The ladder on a Weierstrass curve. Its tables are affine, and its lanes are in Jacobian form. */
#include "curves/ladder.h"
#include "affine.h"
#include "formulas.h"

u32 ladder_scratch_bytes(void) { return sizeof(queue); }

/* No two summands are opposite, since their sum is short (digits.h), and is not 0. */
mask ladder_fill_tables(term *terms, u32 count, void *scratch) {
  _Static_assert(LADDER_TERMS <= QUEUE_LENGTH, "an entry of every term must fit the queue");
  queue *additions = scratch;
  additions->count = 0;
  mask is_right = ~0U;
  for (u32 e = 1; e < ENTRIES; e++) {
    const u8 *digits = SUMMANDS[e];
    for (const term *t = terms; t < terms + count; t++) {
      const element *y[2];
      element negated[2];
      for (u32 i = 0; i < 2; i++) {
        y[i] = &term_entry(t, digits[i])->point.y;
        if (digit_sign(digits[i])) field_combine(negated + i, -1, y[i], 0, y[i]), y[i] = negated + i;
      }
      queue_add_vartime(additions, term_x(t, digits[0]), y[0], term_x(t, digits[1]), y[1]);
    }
    CHECK(additions->count == count);
    is_right &= queue_run(additions);
    for (u32 i = 0; i < count; i++) {
      multiple *m = terms[i].table + e;
      queue_read(&m->point.x, &m->point.y, additions, i);
      m->point.z = ONE;
      multiple_turn(m);
    }
  }
  return is_right;
}

void ladder_double(two_points *p) { double_two_jacobian(p, WINDOW_BITS); }

/* These are the steps of add_affine_by_chord in chord.c, in Jacobian form. */
NOINLINE void ladder_add(two_points *p, const term *terms[2], const u32 digits[2]) {
  pair run, rise, square;
  pair_square(&square, &p->z);
  pair_set(&run, term_x(terms[0], digits[0]), term_x(terms[1], digits[1]));
  pair_set(&rise, &term_entry(terms[0], digits[0])->point.y, &term_entry(terms[1], digits[1])->point.y);
  pair_negate_if(&rise, (mask[]){digit_sign(digits[0]), digit_sign(digits[1])});
  pair_multiply(&rise, &rise, &p->z);
  pair_multiply(&run, &run, &square);
  pair_multiply(&rise, &rise, &square);
  follow_two_chords(p, &run, &rise, JACOBIAN);
}
