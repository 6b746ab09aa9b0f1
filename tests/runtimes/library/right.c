// Kernels that follow the default profile, in each way of calling that right.yaml describes.
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define EACH for (size_t i = 0; i < n; i++)

static float larger(float x, float y) {
  if (isnan(x) || isnan(y)) return x + y;
  return x > y || (x == y && signbit(y)) ? x : y;
}

static float smaller(float x, float y) { return -larger(-x, -y); }

const float a_table[4] = {0};

void relu(const float *x, float *y, size_t n) { EACH y[i] = larger(x[i], 0); }
void add(const float *x, const float *y, float *out, size_t n) { EACH out[i] = x[i] + y[i]; }
void less(const int8_t *x, const int8_t *y, bool *out, size_t n) { EACH out[i] = x[i] < y[i]; }
void choose(const bool *c, const int16_t *x, const int16_t *y, int16_t *out, size_t n) { EACH out[i] = c[i] ? x[i] : y[i]; }
void flip_sign16(const uint16_t *x, uint16_t *y, size_t n) { EACH y[i] = x[i] ^ 0x8000; }
void negate_in_place(double *x, int n) { while (n-- > 0) x[n] = -x[n]; }
float magnitude(float x) { return fabsf(x); }
void clamp(const float *x, float *y, size_t n, float low, float high) { EACH y[i] = smaller(larger(x[i], low), high); }
void split(const float *x, float *mantissa, int32_t *exponent, size_t n) { EACH mantissa[i] = frexpf(x[i], &exponent[i]); }

void to_bfloat16(const float *x, uint16_t *y, size_t n) {
  EACH {
    uint32_t bits;
    memcpy(&bits, &x[i], 4);
    y[i] = isnan(x[i]) ? 0x7fc0 | (bits >> 16 & 0x8000) : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
}

// Attributes: as a parameter, built in, and after the usual parameters.
void leaky(const float *x, float *y, size_t n, float alpha) { EACH y[i] = x[i] < 0 ? x[i] * alpha : x[i]; }
void above_seven(const float *x, float *y, size_t n) { EACH y[i] = x[i] > 7 || isnan(x[i]) ? x[i] : 0; }
void is_inf(const float *x, bool *y, size_t n, int positive, int negative) {
  EACH y[i] = isinf(x[i]) && (x[i] > 0 ? positive : negative);
}

// Narrow integers: one in each byte, and two.
void widen_int4(const int8_t *x, float *y, size_t n) { EACH y[i] = x[i]; }
void wrap_to_int4(const int8_t *x, int8_t *y, size_t n) { EACH y[i] = ((x[i] & 15) ^ 8) - 8; }
void unpack_uint4(const uint8_t *x, float *y, size_t n) { EACH y[i] = x[i / 2] >> i % 2 * 4 & 15; }
void pack_uint4(const uint8_t *x, uint8_t *y, size_t n) {
  EACH y[i / 2] = i % 2 ? y[i / 2] | x[i] << 4 : x[i] & 15;
}

// As XNNPACK does: a length in bytes, never 0, and a whole vector read at the tail.
void invert_by_vectors(size_t bytes, const uint32_t *x, uint32_t *y, const void *params) {
  size_t n = bytes / 4;
  do {
    uint32_t lanes[4];
    for (int k = 0; k < 4; k++) lanes[k] = ~((const volatile uint32_t *)x)[k] + (params != NULL);
    size_t count = n < 4 ? n : 4;
    memcpy(y, lanes, 4 * count);
    x += 4, y += 4, n -= count;
  } while (n);
}

void invert_aligned(const uint8_t *x, uint8_t *y, size_t n) {
  EACH y[i] = ((uintptr_t)x | (uintptr_t)y) % 32 ? 0 : ~x[i];
}

void largest(const float *x, float *y, size_t n) {
  *y = -INFINITY;
  EACH *y = larger(*y, x[i]);
}

int8_t least(const int8_t *x, size_t n) {
  int8_t found = x[0];
  EACH found = x[i] < found ? x[i] : found;
  return found;
}

int64_t index_of_largest(const uint8_t *x, size_t n) {
  size_t found = 0;
  EACH found = x[i] > x[found] ? i : found;
  return found;
}

int index_of_least(const uint8_t *x, int64_t *y, size_t n) {
  if (!n) return -1;
  *y = 0;
  EACH *y = x[i] < x[*y] ? (int64_t)i : *y;
  return 0;
}

float total(const float *x, size_t n) {
  float sum = 0;
  EACH sum += x[i];
  return sum;
}

void dot(const float *x, const float *y, float *out, size_t n) {
  *out = 0;
  EACH *out += x[i] * y[i];
}

void running_total(const float *x, float *y, size_t n) { EACH y[i] = i ? y[i - 1] + x[i] : x[i]; }

void product(const float *x, const float *y, float *out, size_t m, size_t n, size_t k) {
  for (size_t row = 0; row < m; row++) EACH {
    float sum = 0;
    for (size_t at = 0; at < k; at++) sum += x[row * k + at] * y[at * n + i];
    out[row * n + i] = sum;
  }
}

void product_of_integers(const uint8_t *x, const int8_t *y, const uint8_t *x_zero, const int8_t *y_zeros,
                         uint32_t *out, size_t m, size_t n, size_t k) {
  for (size_t row = 0; row < m; row++) EACH {
    out[row * n + i] = 0;
    for (size_t at = 0; at < k; at++) out[row * n + i] += (x[row * k + at] - *x_zero) * (y[at * n + i] - y_zeros[i]);
  }
}
