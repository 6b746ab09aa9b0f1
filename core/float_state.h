// Sets how this thread rounds, and makes it keep subnormals, whatever another library has left behind.
#pragma once

#include <stdbool.h>

enum direction { ROUND_NEAREST, ROUND_DOWN, ROUND_UP, ROUND_TOWARD_ZERO };

#ifdef __x86_64__
#include <xmmintrin.h>

// fesetenv also loads the x87 state, which costs more than a short call does.
typedef unsigned float_state;

static inline void set_direction(enum direction direction) {
    _mm_setcsr(_MM_MASK_MASK | direction * _MM_ROUND_DOWN);
}

static inline float_state enter_float_state(bool upward) {
    float_state before = _mm_getcsr();
    set_direction(upward ? ROUND_UP : ROUND_NEAREST);
    return before;
}

static inline void leave_float_state(float_state before) { _mm_setcsr(before); }

#else
#include <fenv.h>

typedef fenv_t float_state;

static inline void set_direction(enum direction direction) {
    fesetround((int[]){FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO}[direction]);
}

static inline float_state enter_float_state(bool upward) {
    float_state before;
    fegetenv(&before);
    fesetenv(FE_DFL_ENV);
    set_direction(upward ? ROUND_UP : ROUND_NEAREST);
    return before;
}

static inline void leave_float_state(float_state before) { fesetenv(&before); }
#endif
