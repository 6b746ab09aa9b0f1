// Vectors of float64 as wide as the level's registers. Compilers do not keep arrays of sums in registers
// reliably.
#pragma once

#include <math.h>

#include "products.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
enum { WIDTH = 8 };
#elif defined(__AVX2__)
enum { WIDTH = 4 };
#else
enum { WIDTH = 2 };
#endif

typedef double Vector __attribute__((vector_size(8 * WIDTH)));
typedef u64 VectorBits __attribute__((vector_size(8 * WIDTH)));

// A loop that is unrolled too early is not vectorised.
#define EACH_LANE(lane) _Pragma("GCC unroll 1") for (int lane = 0; lane < LANES; lane++)
#define UNROLLED _Pragma("GCC unroll 16") for

static inline Vector load(const double *from) {
    Vector x;
    memcpy(&x, from, sizeof x);
    return x;
}

static inline void save(double *to, Vector x) { memcpy(to, &x, sizeof x); }

static inline Vector magnitudes(Vector x) { return (Vector)((VectorBits)x & ~0ull >> 1); }

// `multiply_add` serves products that are exact, so that fusing changes no bit. `greater` meets no NaN.
#if defined(__AVX512F__)
static inline Vector widened(const float *from) { return _mm512_cvtps_pd(_mm256_loadu_ps(from)); }
static inline Vector multiply_add(double a, Vector b, Vector c) {
    return _mm512_fmadd_pd(_mm512_set1_pd(a), b, c);
}
static inline Vector truncated(Vector x) {
    return _mm512_roundscale_pd(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
}
static inline Vector greater(Vector a, Vector b) { return _mm512_max_pd(a, b); }
#elif defined(__AVX2__)
static inline Vector widened(const float *from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
static inline Vector multiply_add(double a, Vector b, Vector c) {
    return _mm256_fmadd_pd(_mm256_set1_pd(a), b, c);
}
static inline Vector truncated(Vector x) {
    return _mm256_round_pd(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
}
static inline Vector greater(Vector a, Vector b) { return _mm256_max_pd(a, b); }
#else
static inline Vector widened(const float *from) { return (Vector){from[0], from[1]}; }
static inline Vector multiply_add(double a, Vector b, Vector c) { return a * b + c; }
static inline Vector truncated(Vector x) { return (Vector){trunc(x[0]), trunc(x[1])}; }
static inline Vector greater(Vector a, Vector b) {
    return (Vector){a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1]};
}
#endif
