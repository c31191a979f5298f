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

/* Likewise, for a setting of which one value is supported. `is_known` picks POSIX's others. */
#define ONLY(kind, name, supported, is_known)                                                              \
    int pthread_##kind##_get##name(const pthread_##kind##_t *record, int *value) { return *value = supported, 0; } \
    int pthread_##kind##_set##name(pthread_##kind##_t *record, int value) { return value == supported ? 0 : is_known ? ENOTSUP : EINVAL; }

#define SHARING(kind) SETTING(kind, pshared, int, __sharing, (unsigned)value <= PTHREAD_PROCESS_SHARED)

RECORD(attr, .__stack_size = 8 << 20, .__guard_size = 4096)
SETTING(attr, detachstate, int, __is_detached, (unsigned)value <= PTHREAD_CREATE_DETACHED)
SETTING(attr, guardsize, size_t, __guard_size, value < (size_t)-1 / 4)
SETTING(attr, stacksize, size_t, __stack_size, value >= PTHREAD_STACK_MIN && value < (size_t)-1 / 2)
SETTING(attr, inheritsched, int, __scheduling, (unsigned)value <= PTHREAD_EXPLICIT_SCHED)
ONLY(attr, scope, PTHREAD_SCOPE_SYSTEM, value == PTHREAD_SCOPE_PROCESS)
ONLY(attr, schedpolicy, SCHED_OTHER, value == SCHED_FIFO || value == SCHED_RR)

int pthread_attr_getschedparam(const pthread_attr_t *record, struct sched_param *value) { return value->sched_priority = 0; }
int pthread_attr_setschedparam(pthread_attr_t *record, const struct sched_param *value) { return value->sched_priority ? EINVAL : 0; }

int pthread_attr_getstack(const pthread_attr_t *record, void **stack, size_t *size) {
    return *stack = record->__stack, pthread_attr_getstacksize(record, size);
}

int pthread_attr_setstack(pthread_attr_t *record, void *stack, size_t size) {
    return pthread_attr_setstacksize(record, size) ? EINVAL : (record->__stack = stack, 0);
}

RECORD(mutexattr, 0)
SHARING(mutexattr)

/* The type and the robustness share the field that becomes the mutex's kind. */
int pthread_mutexattr_gettype(const pthread_mutexattr_t *record, int *type) { return *type = record->__kind & ~MUTEX_IS_ROBUST, 0; }
int pthread_mutexattr_getrobust(const pthread_mutexattr_t *record, int *value) { return *value = record->__kind / MUTEX_IS_ROBUST, 0; }

int pthread_mutexattr_settype(pthread_mutexattr_t *record, int type) {
    return (unsigned)type <= PTHREAD_MUTEX_ERRORCHECK ? record->__kind = (record->__kind & MUTEX_IS_ROBUST) | type, 0 : EINVAL;
}

int pthread_mutexattr_setrobust(pthread_mutexattr_t *record, int value) {
    return (unsigned)value <= PTHREAD_MUTEX_ROBUST ? record->__kind = (record->__kind & ~MUTEX_IS_ROBUST) | value * MUTEX_IS_ROBUST, 0 : EINVAL;
}

ONLY(mutexattr, protocol, PTHREAD_PRIO_NONE, value == PTHREAD_PRIO_INHERIT || value == PTHREAD_PRIO_PROTECT)

RECORD(condattr, 0)
SHARING(condattr)
SETTING(condattr, clock, clockid_t, __clock, value == CLOCK_REALTIME || value == CLOCK_MONOTONIC)

RECORD(rwlockattr, 0)
SHARING(rwlockattr)

RECORD(barrierattr, 0)
SHARING(barrierattr)
