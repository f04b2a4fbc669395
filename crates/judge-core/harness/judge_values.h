/* Writes a value of C as the judge reads it. */
#pragma GCC system_header
#include "judge_report.h"

/* A student may redefine `int`, so JUDGE_SHOW names no type of the language. */
typedef long judge_long;
typedef unsigned long judge_ulong;
typedef long long judge_llong;
typedef unsigned long long judge_ullong;
typedef unsigned judge_uint;
typedef char judge_char;
typedef float judge_float;
typedef double judge_double;
typedef long double judge_ldouble;

/* Each takes the size of the value if that is an array, and otherwise 0. */
static void judge_signed(long long value, long size) { judge_fprintf(judge_report(), "%lld", value); }
static void judge_unsigned(unsigned long long value, long size) { judge_fprintf(judge_report(), "%llu", value); }
static void judge_single(float value, long size) { judge_fprintf(judge_report(), "%.7g", value); }
static void judge_real(double value, long size) { judge_fprintf(judge_report(), "%.15g", value); }
static void judge_truth(int value, long size) { judge_put(value ? "true" : "false"); }
static void judge_letter(char value, long size) { judge_put_text(&value, 1); }
static void judge_string(const char *value, long size) { judge_put_string(value); }
static void judge_pointer(const void *value, long size) { judge_put(value ? "a pointer" : "NULL"); }

#define JUDGE_ARRAY(name, type, show) \
    static void name(type const *items, long size) { \
        long at; \
        if (!size) { judge_pointer(items, 0); return; } \
        for (at = 0; at < size / (long)sizeof *items; at++) { judge_put(at ? ", " : "["); show(items[at], 0); } \
        judge_put("]"); \
    }
JUDGE_ARRAY(judge_ints, int, judge_signed)
JUDGE_ARRAY(judge_uints, unsigned, judge_unsigned)
JUDGE_ARRAY(judge_longs, long, judge_signed)
JUDGE_ARRAY(judge_llongs, long long, judge_signed)
JUDGE_ARRAY(judge_singles, float, judge_single)
JUDGE_ARRAY(judge_reals, double, judge_real)
JUDGE_ARRAY(judge_strings, char *, judge_string)

#define JUDGE_SIZE(x) (__builtin_types_compatible_p(__typeof__(x), __typeof__(((void)0, x))) ? 0 : sizeof(x))
#define JUDGE_SHOW(x) __extension__ _Generic(x, \
    _Bool: judge_truth, judge_char: judge_letter, judge_ulong: judge_unsigned, judge_ullong: judge_unsigned, \
    judge_float: judge_single, judge_double: judge_real, judge_ldouble: judge_real, \
    judge_char *: judge_string, const judge_char *: judge_string, judge_char **: judge_strings, void *: judge_pointer, \
    judge_int *: judge_ints, judge_uint *: judge_uints, judge_long *: judge_longs, judge_llong *: judge_llongs, \
    judge_float *: judge_singles, judge_double *: judge_reals, default: judge_signed)(x, JUDGE_SIZE(x))
