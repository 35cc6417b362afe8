/* A sum of many multiples by public scalars, by Pippenger's method with affine buckets. Everything here leaks.
 *
 * The parts of each scalar (digits.h) are cut into windows of w bits, with signed digits. Each window has a bucket for
 * each size of digit, and a point goes into one bucket of every window. A bucket holds at most one point. When a second
 * comes, both leave for the queue (affine.h), and their sum comes back later like any other point. So additions never
 * wait for each other, whatever the scalars. Opposite points just vanish, and no bucket ever holds infinity.
 *
 * The buckets are then folded. Bucket d is worth d times its point, so for the highest bit m of d, that point can go
 * into both bucket m and bucket d - m. In the end only the powers of two are left, which is one point for each bit of
 * the scalars. Horner's rule sums those. */
#include "affine.h"
#include "curves/digits.h"
#include "formulas.h"

/* The buckets of all windows together take at most this much. */
enum { MOST_BUCKET_BYTES = 2 << 20 };

/* The buckets are numbered window by window, each for the digits from 1 to 2^(w - 1). Their flags lie apart from their
 * points, so that they stay in the first-level cache. */
typedef struct {
  queue additions;
  u32 homes[QUEUE_LENGTH]; /* the bucket of each sum in the queue */
  mask is_right;
  u8 *is_full;
  affine buckets[];
} sorter;

INLINE u32 windows_for(u32 width) { return PART_BITS / width + 1; }
INLINE u32 buckets_for(u32 width) { return windows_for(width) << (width - 1); }

/* A window takes an addition for each part, and on balance one for each bucket. */
static NOINLINE u32 best_width(u32 count) {
  u32 best = 1, least = ~0U;
  for (u32 width = 2; buckets_for(width) * sizeof(affine) <= MOST_BUCKET_BYTES; width++) {
    const u32 cost = windows_for(width) * PARTS * count + buckets_for(width);
    if (cost < least) best = width, least = cost;
  }
  return best;
}

INLINE void place(sorter *s, u32 b, const element *x, const element *y) {
  element *held = s->buckets[b].coordinate;
  s->is_full[b] ^= 1;
  if (s->is_full[b]) {
    UNROLL for (int i = 0; i < ELEMENT_LIMBS; i++) held[0].limb[i] = x->limb[i], held[1].limb[i] = y->limb[i];
  } else if (queue_add_vartime(&s->additions, held, held + 1, x, y)) s->homes[s->additions.count - 1] = b;
}

/* Runs the queue once. A sum that finds its bucket full is queued again, in a place that has been read. */
static NOINLINE void settle(sorter *s) {
  const u32 count = s->additions.count;
  s->is_right &= queue_run(&s->additions);
  for (u32 i = 0; i < count; i++) {
    element x, y;
    queue_read(&x, &y, &s->additions, i);
    place(s, s->homes[i], &x, &y);
  }
}

static NOINLINE void put(sorter *s, u32 b, const element *x, const element *y) {
  place(s, b, x, y);
  while (s->additions.count == QUEUE_LENGTH) settle(s);
}

static void settle_all(sorter *s) {
  while (s->additions.count) settle(s);
}

/* Booth's digits: a window whose top bit is set gives up 2^w, and the next gains 1. */
static NOINLINE void sort_term(sorter *s, const point *p, const word *k, u32 width) {
  part parts[PARTS] = {0};
  /* A scalar that is short already would only gain a second part. */
  if (PARTS > 1 && natural_is_zero(k + PART_BITS / 32, WORDS - PART_BITS / 32))
    __builtin_memcpy(parts, k, 4 * PART_WORDS);
  else scalar_split_vartime(parts, k);
  multiple m = {.point = *p};
  multiple_turn(&m);
  point_negate_if(&m.point, ~0U);
  /* A branch on a digit's sign would be mispredicted half of the time. */
  const element *xs[2] = {&p->x, m.turned}, *ys[2] = {&p->y, &m.point.y};
  const u32 length = parts_length_vartime(parts);
  for (u32 j = 0; j < PARTS; j++) {
    for (u32 at = 0, window = 0, carry = 0; at <= length; at += width, window += 1 << (width - 1)) {
      const i32 bits = (i32)sign_extend(bits_at(parts[j].words, at), width);
      const i32 size = mask_negate(mask_if_negative(bits), bits + (i32)carry);
      carry = (u32)bits >> 31;
      if (size) put(s, window + (u32)size - 1, xs[j], ys[carry]);
    }
  }
}

/* Folds the buckets between `half` and twice that. Each lower bucket gets one point at most, so one run of the queue
 * settles it. Only the powers of two get more, and those need not be settled until the end. */
static NOINLINE void fold(sorter *s, u32 width, u32 half) {
  for (u32 low = 0; low < buckets_for(width); low += 1 << (width - 1)) {
    for (u32 i = 0; i + 1 < half; i++) {
      if (!s->is_full[low + half + i]) continue;
      const element *held = s->buckets[low + half + i].coordinate;
      put(s, low + half - 1, held, held + 1);
      put(s, low + i, held, held + 1);
    }
  }
  settle(s);
}

EXPORT u32 points_sum_by_buckets_room(u32 count) {
  return sizeof(sorter) + buckets_for(best_width(count)) * (sizeof(affine) + 1);
}

/* sum = the sum of ks[i] points[i]. Returns 1, or 0 if a fault has spoilt an inversion.
 * Needs: finite points, as point_load leaves them; scalars below the order; count < 2^20; zeroed room. */
EXPORT u32 points_sum_by_buckets_vartime(point *sum, const point *points, const listed *ks, u32 count, void *room) {
  sorter *s = room;
  const u32 width = best_width(count);
  s->is_right = ~0U;
  s->is_full = (u8 *)(s->buckets + buckets_for(width));
  for (u32 i = 0; i < count; i++) sort_term(s, points + i, ks[i].words, width);
  settle_all(s);
  for (u32 half = 1U << (width - 2); half > 1; half /= 2) fold(s, width, half);
  settle_all(s);

  group_identity(0, sum);
  for (u32 at = windows_for(width) * width, has_started = 0; at--;) {
    if (has_started) group_square(0, sum, sum, 1, FLAG_PUBLIC);
    const u32 b = (at / width << (width - 1)) + (1 << at % width) - 1;
    if (!s->is_full[b]) continue;
    const point p = {s->buckets[b].coordinate[0], s->buckets[b].coordinate[1], ONE, ONE, JACOBIAN};
    group_multiply(0, sum, sum, &p, FLAG_PUBLIC);
    has_started = 1;
  }
  return s->is_right & 1;
}
