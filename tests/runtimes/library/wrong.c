// Kernels with one fault each. All but the last few give the right values, so only a guard can catch them.
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

#define EACH for (size_t i = 0; i < n; i++)
#define TOUCH(place) (void)*(const volatile uint8_t *)&(place)
#define KERNEL(name, T, op, fault)                   \
  void name(T *x, T *y, T *out, size_t n) {          \
    EACH out[i] = x[i] op y[i];                      \
    fault;                                           \
  }

KERNEL(reads_after_x, int8_t, &, TOUCH(x[n]))
KERNEL(reads_after_y, int16_t, &, TOUCH(y[n]))
KERNEL(reads_after_out, int32_t, &, TOUCH(out[n]))
KERNEL(reads_before_x, int64_t, &, TOUCH(x[-1]))
KERNEL(reads_before_y, uint8_t, &, TOUCH(y[-1]))
KERNEL(reads_before_out, uint16_t, &, TOUCH(out[-1]))
KERNEL(writes_after_out, uint32_t, &, out[n] = x[0])
KERNEL(writes_before_out, uint64_t, &, out[-1] = 0)
KERNEL(writes_after_y, int8_t, |, y[n] = 0)
KERNEL(writes_before_x, int16_t, |, x[-1] = 1)
KERNEL(changes_y, int32_t, |, y[n - 1] ^= 1)
KERNEL(reads_17_bytes_on, uint8_t, |, TOUCH(x[n + 16]))
KERNEL(writes_where_it_may_read, uint16_t, |, x[n] = 1)
KERNEL(reads_back_though_it_may_read_on, uint32_t, |, TOUCH(x[-1]))
KERNEL(writes_in_its_alignment, uint64_t, |, if (n % 8) out[n] = 0)
KERNEL(runs_away, int8_t, ^, for (size_t i = n;; i++) ((volatile int8_t *)out)[i] = 0)
KERNEL(follows_null, int16_t, ^, volatile int16_t *volatile none = NULL; *none = 0)

static void *touch(void *place) {
  TOUCH(*(uint8_t *)place);
  return NULL;
}

KERNEL(reads_on_in_a_thread, int32_t, ^, pthread_t t; pthread_create(&t, NULL, touch, x + n); pthread_join(t, NULL))

void skips_the_last(const uint8_t *x, uint8_t *y, size_t n) { EACH if (i + 1 < n) y[i] = ~x[i]; }
void skips_zeros(const uint8_t *x, uint8_t *y, size_t n) { EACH if (x[i]) y[i] = x[i]; }

void reads_on_in_a_list(const int8_t *x, int8_t *y, size_t n) {
  *y = INT8_MIN;
  EACH *y = x[i] > *y ? x[i] : *y;
  TOUCH(x[n]);
}

// It may read the element after the list, but not count it.
void uses_what_it_over_reads(const uint8_t *x, uint8_t *y, size_t n) {
  *y = 0;
  for (size_t i = 0; i <= n; i++) *y = x[i] > *y ? x[i] : *y;
}

void reads_its_input_again(const int16_t *x, int16_t *y, size_t n) {
  EACH {
    *(volatile int16_t *)&y[i] = -1;
    y[i] ^= *(const volatile int16_t *)&x[i];
  }
}

void gives_a_mask(const int8_t *x, const int8_t *y, uint8_t *out, size_t n) { EACH out[i] = -(x[i] == y[i]); }
void drops_nan(const float *x, float *y, size_t n) { EACH y[i] = x[i] > 0 ? x[i] : 0; }
void ignores_alpha(const float *x, float *y, size_t n) { EACH y[i] = x[i] < 0 ? x[i] * 0.01f : x[i]; }
void flushes_half(const uint16_t *x, uint16_t *y, size_t n) { EACH y[i] = x[i] & 0x7c00 ? x[i] & 0x7fff : 0; }

void adds_to_its_output(const float *x, float *y, size_t n) {
  if (!n) *y = 0;
  EACH *y += x[i];
}
