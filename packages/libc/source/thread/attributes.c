/* The records of settings from which threads and locks are made. */
#include "thread.h"
#include <errno.h>

/* Defines the functions that make and unmake one kind of record. */
#define RECORD(kind, ...)                                                                                          \
    int pthread_##kind##_init(pthread_##kind##_t *record) { return *record = (pthread_##kind##_t){__VA_ARGS__}, 0; } \
    int pthread_##kind##_destroy(pthread_##kind##_t *record) { return 0; }

/* Defines the getter and the setter of a field. `is_valid` is a condition on `value`. */
#define SETTING(kind, name, type, field, is_valid)                                                                  \
    int pthread_##kind##_get##name(const pthread_##kind##_t *record, type *value) { return *value = record->field, 0; } \
    int pthread_##kind##_set##name(pthread_##kind##_t *record, type value) { return is_valid ? record->field = value, 0 : EINVAL; }

#define SHARING(kind) SETTING(kind, pshared, int, __sharing, (unsigned)value <= PTHREAD_PROCESS_SHARED)

RECORD(attr, .__stack_size = 8 << 20, .__guard_size = 4096)
SETTING(attr, detachstate, int, __is_detached, (unsigned)value <= PTHREAD_CREATE_DETACHED)
SETTING(attr, guardsize, size_t, __guard_size, value < (size_t)-1 / 4)
SETTING(attr, stacksize, size_t, __stack_size, value >= PTHREAD_STACK_MIN && value < (size_t)-1 / 2)

int pthread_attr_getscope(const pthread_attr_t *record, int *scope) { return *scope = PTHREAD_SCOPE_SYSTEM, 0; }

int pthread_attr_setscope(pthread_attr_t *record, int scope) {
    return scope == PTHREAD_SCOPE_SYSTEM ? 0 : scope == PTHREAD_SCOPE_PROCESS ? ENOTSUP : EINVAL;
}

int pthread_attr_getstack(const pthread_attr_t *record, void **stack, size_t *size) {
    return *stack = record->__stack, pthread_attr_getstacksize(record, size);
}

int pthread_attr_setstack(pthread_attr_t *record, void *stack, size_t size) {
    return pthread_attr_setstacksize(record, size) ? EINVAL : (record->__stack = stack, 0);
}

RECORD(mutexattr, 0)
SHARING(mutexattr)
SETTING(mutexattr, type, int, __kind, (unsigned)value <= PTHREAD_MUTEX_ERRORCHECK)

RECORD(condattr, 0)
SHARING(condattr)
SETTING(condattr, clock, clockid_t, __clock, value == CLOCK_REALTIME || value == CLOCK_MONOTONIC)

RECORD(rwlockattr, 0)
SHARING(rwlockattr)

RECORD(barrierattr, 0)
SHARING(barrierattr)
