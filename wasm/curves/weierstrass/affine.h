/* Affine additions that share one inversion. Such an addition divides by the run of its chord. With one inversion
 * shared among many of them it takes six products, where XYZZ takes ten. Additions can share an inversion only if none
 * waits for another. Two go through each step together, as a pair. */
#pragma once
#include "curves/coordinates.h"
#include "curves/pair.h"

/* An affine point in each lane. */
typedef struct {
  pair x, y;
} two_affine;

/* These set p += q for several rows of `count` pairs, and use q as scratch. Start each row, with `all` at first 1 in
 * both lanes. Then invert `all`, and end the rows in the reverse order. additions_were_right then returns a mask of
 * whether `all` is 1 again, which checks the shared inverse. Needs: no p and its q with the same x. Leaks: `count`. */
void additions_start(const two_affine *p, two_affine *q, u32 count, pair *all);
void additions_invert(pair *all);
void additions_end(two_affine *p, two_affine *q, u32 count, pair *all);
mask additions_were_right(const pair *all);

/* A queue gathers additions of any finite public points, one at a time. It is long enough that its inversion is a small
 * part of the work. */
enum { QUEUE_LENGTH = 512 };
typedef struct {
  two_affine p[QUEUE_LENGTH / 2], q[QUEUE_LENGTH / 2];
  u32 count;
} queue;

/* Queues p + q and returns 1. If the points are opposite, it queues nothing, and returns 0.
 * Needs: a queue that is not full; reduced coordinates. */
u32 queue_add_vartime(queue *additions, const element *px, const element *py, const element *qx, const element *qy);
/* Works out the sums, and empties the queue. Returns a mask of whether the inversion was right. */
mask queue_run(queue *additions);
/* Reads the i-th sum. It stays there until an i-th addition is queued again. */
INLINE void queue_read(element *x, element *y, const queue *additions, u32 i) {
  pair_get_lane(x, &additions->p[i / 2].x, i % 2);
  pair_get_lane(y, &additions->p[i / 2].y, i % 2);
}
