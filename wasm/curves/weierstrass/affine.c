#include "affine.h"

/* The first pass of p += q, for `count` pairs. It leaves in q the run, and the rise times all earlier runs. `all`
 * gathers the runs. */
NOINLINE void additions_start(const two_affine *p, two_affine *q, u32 count, pair *all) {
  for (; count--; p++, q++) {
    pair_subtract(&q->x, &q->x, &p->x);
    pair_subtract(&q->y, &q->y, &p->y);
    pair_multiply(&q->y, &q->y, all);
    pair_multiply(all, all, &q->x);
  }
}

/* One inversion serves both lanes. */
NOINLINE void additions_invert(pair *all) {
  element first, second, both;
  pair_get(&first, &second, all);
  field_multiply(&both, &first, &second);
  field_invert(&both, &both, 0);
  field_multiply_two(&first, &first, &both, &second, &second, &both);
  pair_set(all, &second, &first);
}

/* The second pass goes backwards, and peels each run off the inverse of `all`, which leaves the slope in q. The sum's x
 * is slope^2 - x_p - x_q, and its y is slope (x_p - x) - y_p. Each step is taken for all the pairs in turn, so that no
 * product waits for the one before it. */
NOINLINE void additions_end(two_affine *p, two_affine *q, u32 count, pair *all) {
  pair t;
  for (u32 i = count; i--;) {
    pair_multiply(&q[i].y, &q[i].y, all);
    pair_multiply(all, all, &q[i].x);
  }
  for (u32 i = 0; i < count; i++) {
    pair_square(&t, &q[i].y);
    pair_subtract(&q[i].x, &t, &q[i].x);
  }
  for (u32 i = 0; i < count; i++) {
    pair_combine(&t, 1, &q[i].x, -2, &p[i].x);
    pair_subtract(&q[i].x, &p[i].x, &t);
    pair_subtract(&p[i].x, &p[i].x, &q[i].x); /* This is t, and is quicker than a copy. */
  }
  for (u32 i = 0; i < count; i++) pair_multiply(&q[i].y, &q[i].y, &q[i].x);
  for (u32 i = 0; i < count; i++) pair_combine(&p[i].y, 1, &q[i].y, -1, &p[i].y);
}

NOINLINE mask additions_were_right(const pair *all) {
  element first, second;
  pair_get(&first, &second, all);
  return field_is_one(&first) & field_is_one(&second);
}

static NOINLINE void append(queue *additions, const element *px, const element *py, const element *qx,
                            const element *qy) {
  CHECK(additions->count < QUEUE_LENGTH);
  const u32 at = additions->count / 2, lane = additions->count++ % 2;
  pair_set_lane(&additions->p[at].x, lane, px);
  pair_set_lane(&additions->p[at].y, lane, py);
  pair_set_lane(&additions->q[at].x, lane, qx);
  pair_set_lane(&additions->q[at].y, lane, qy);
}

/* Equal points need the tangent, whose direction is (2 y, 3 x^2 + a). An addition uses only the line through its two
 * points and the sum of their x. So it gives 2 p for two points on the tangent that lie equally far either side of p,
 * though they are not on the curve. Their run is 4 y, and no point has y = 0. */
static NOINLINE void append_doubling(queue *additions, const element *x, const element *y) {
  element rise, ends[4];
  field_square(&rise, x);
  field_combine(&rise, 3, &rise, CURVE_A, &ONE);
  for (i32 i = 0, side = -1; i < 4; i += 2, side = 1) {
    field_combine(ends + i, 1, x, 2 * side, y);
    field_combine(ends + i + 1, 1, y, side, &rise);
  }
  append(additions, ends, ends + 1, ends + 2, ends + 3);
}

u32 queue_add_vartime(queue *additions, const element *px, const element *py, const element *qx, const element *qy) {
  if (!field_may_be_equal_vartime(px, qx) || !field_are_equal_vartime(px, qx)) append(additions, px, py, qx, qy);
  else if (field_are_equal_vartime(py, qy)) append_doubling(additions, px, py);
  else return 0;
  return 1;
}

mask queue_run(queue *additions) {
  if (additions->count % 2) append(additions, &ZERO, &ZERO, &ONE, &ZERO); /* An idle lane must not have a run of 0. */
  const u32 pairs = additions->count / 2;
  additions->count = 0;
  if (!pairs) return ~0U;
  pair all;
  pair_set(&all, &ONE, &ONE);
  additions_start(additions->p, additions->q, pairs, &all);
  additions_invert(&all);
  additions_end(additions->p, additions->q, pairs, &all);
  return additions_were_right(&all);
}
