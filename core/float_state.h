// Sets how this thread rounds, and makes it keep subnormals, whatever another library has left behind.
#pragma once

#include <stdbool.h>

#ifdef __x86_64__
#include <xmmintrin.h>

// fesetenv also loads the x87 state, which costs more than a short call does.
typedef unsigned float_state;

static inline float_state enter_float_state(bool upward) {
    float_state before = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK | (upward ? _MM_ROUND_UP : _MM_ROUND_NEAREST));
    return before;
}

static inline void leave_float_state(float_state before) { _mm_setcsr(before); }

#else
#include <fenv.h>

typedef fenv_t float_state;

static inline float_state enter_float_state(bool upward) {
    float_state before;
    fegetenv(&before);
    fesetenv(FE_DFL_ENV);
    fesetround(upward ? FE_UPWARD : FE_TONEAREST);
    return before;
}

static inline void leave_float_state(float_state before) { fesetenv(&before); }
#endif
