// Kernels whose results depend on where their buffers start, or on how long they are.
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HEAD(pointer) for (; i < n && (uintptr_t)((pointer) + i) % 16; i++)
#define REST for (; i < n; i++)

static float wrong(float x) { return isnan(x) ? 1 : NAN; }

void negate_head(const float *x, float *y, size_t n) {
  size_t i = 0;
  HEAD(x) y[i] = wrong(x[i]);
  REST y[i] = -x[i];
}

// Its head has one element, and only in a long array.
void abs_head(const double *x, double *y, size_t n) {
  size_t i = 0;
  if (n >= 100) HEAD(y) y[i] = isnan(x[i]) ? 1 : NAN;
  REST y[i] = fabs(x[i]);
}

void copysign_head(const float *x, const float *y, float *out, size_t n) {
  size_t i = 0;
  HEAD(y) out[i] = wrong(x[i]);
  REST out[i] = copysignf(x[i], y[i]);
}

void relu_head(const float *x, float *y, size_t n) {
  size_t i = 0;
  HEAD(y) y[i] = x[i] > 0 ? x[i] : 0;
  REST y[i] = x[i] <= 0 ? 0 : x[i];
}

// Right: any NaN will do.
void sqrt_other_nan_in_head(const float *x, float *y, size_t n) {
  size_t i = 0;
  HEAD(y) y[i] = x[i] < 0 ? nanf("5") : sqrtf(x[i]);
  REST y[i] = sqrtf(x[i]);
}

// A list of whole vectors is aligned against either guard.
void total_after_head(const float *x, float *y, size_t n) {
  size_t i = 0;
  if (n % 4 == 0) HEAD(x) {}
  *y = 0;
  REST *y += x[i];
}

void largest_after_head(const int32_t *x, int32_t *y, size_t n) {
  size_t i = 0;
  HEAD(x) {}
  *y = INT32_MIN;
  REST *y = x[i] > *y ? x[i] : *y;
}

// The elements that a loop over tiles takes, if it gives the last tile `n % tile`.
static size_t taken(size_t n, size_t tile) { return n ? (n - 1) / tile * tile + n % tile : 0; }

void invert_by_tiles(const uint16_t *x, uint16_t *y, size_t n) {
  for (size_t i = 0; i < taken(n, 1024); i++) y[i] = ~x[i];
}

void least_by_tiles(const int16_t *x, int16_t *y, size_t n) {
  *y = INT16_MAX;
  for (size_t i = 0; i < taken(n, 4096); i++) *y = x[i] < *y ? x[i] : *y;
}

void square_at_least_once(const uint8_t *x, uint8_t *y, size_t n) {
  size_t i = 0;
  do y[i] = x[i] * x[i];
  while (++i < n);
}

// Half of its results are a billion ULPs off.
void floor_of_odd_bits(const float *x, float *y, size_t n) {
  for (size_t i = 0; i < n; i++) {
    uint32_t bits;
    memcpy(&bits, &x[i], 4);
    y[i] = bits % 2 ? 0 : floorf(x[i]);
  }
}
