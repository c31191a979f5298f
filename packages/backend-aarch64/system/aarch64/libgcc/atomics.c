/* gcc's objects call a routine for each atomic update, by its size and ordering. One sequential version serves all. */
#define ROUTINE(name, type, parameters, ...)                                                  \
    type __aarch64_##name##_acq_rel parameters { return __VA_ARGS__; }                        \
    type __aarch64_##name##_relax parameters __attribute__((alias("__aarch64_" #name "_acq_rel"))); \
    type __aarch64_##name##_acq parameters __attribute__((alias("__aarch64_" #name "_acq_rel")));   \
    type __aarch64_##name##_rel parameters __attribute__((alias("__aarch64_" #name "_acq_rel")));   \
    type __aarch64_##name##_sync parameters { type old = __VA_ARGS__; __sync_synchronize(); return old; }

#define UPDATE(name, type, builtin, operand) ROUTINE(name, type, (type value, type *at), builtin(at, operand, __ATOMIC_SEQ_CST))

#define ROUTINES(size, type)                              \
    UPDATE(swp##size, type, __atomic_exchange_n, value)   \
    UPDATE(ldadd##size, type, __atomic_fetch_add, value)  \
    UPDATE(ldclr##size, type, __atomic_fetch_and, ~value) \
    UPDATE(ldeor##size, type, __atomic_fetch_xor, value)  \
    UPDATE(ldset##size, type, __atomic_fetch_or, value)   \
    ROUTINE(cas##size, type, (type expected, type desired, type *at), __sync_val_compare_and_swap(at, expected, desired))

ROUTINES(1, unsigned char)
ROUTINES(2, unsigned short)
ROUTINES(4, unsigned)
ROUTINES(8, unsigned long)
