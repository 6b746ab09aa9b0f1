// Each *_loops.c is compiled once for each level of the instruction set. These macros name the copies.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

enum level { BASELINE, AVX2, AVX512 };
extern enum level level_in_use;

#define JOIN_NOW(a, b) a##_##b
#define JOIN(a, b) JOIN_NOW(a, b)

// In a *_loops.c: the name of this level's copy.
#define AT_LEVEL(name) JOIN(name, LEVEL)

#ifdef __x86_64__
#define DECLARE_LEVELS(type, name, ...) \
    type name##_baseline(__VA_ARGS__), name##_avx2(__VA_ARGS__), name##_avx512(__VA_ARGS__)
#define IN_USE(name) \
    (level_in_use == AVX512 ? name##_avx512 : level_in_use == AVX2 ? name##_avx2 : name##_baseline)
#else
#define DECLARE_LEVELS(type, name, ...) type name##_baseline(__VA_ARGS__)
#define IN_USE(name) name##_baseline
#endif
