/*
 * What the headers of x86's intrinsics are made of. An intrinsic that GNU C's vector operators can express uses them,
 * and any other is one instruction of inline assembly. There, `%v` is the letter v in a function that may use AVX, and
 * `%d0` then names operand 0 twice, as the destination and the first source.
 *
 * Each header defines `__EXTENSION` as the `target` that its functions need.
 */
#ifndef __INTRINSICS_DEFINITIONS_H
#define __INTRINSICS_DEFINITIONS_H

#if !defined __x86_64__ && !defined __i386__
#error "the SSE and AVX intrinsics exist only on x86"
#endif

#define __INTRINSIC static __inline__ __attribute__((__always_inline__, __target__(__EXTENSION)))

/* A vector that may alias anything, and one that may also lie at any address. */
#define __VECTOR(name, lane, size)                                            \
  typedef lane name __attribute__((__vector_size__(size), __may_alias__));    \
  typedef lane name##_u __attribute__((__vector_size__(size), __may_alias__, __aligned__(1)));

/* `a operator b`, on the vectors seen as `lanes`. */
#define __OPERATOR(name, type, lanes, operator) \
  __INTRINSIC type name(type __a, type __b) { return (type)((lanes)__a operator (lanes)__b); }

/* The same bits as another type. */
#define __CAST(name, to, from) \
  __INTRINSIC to name(from __a) { return (to)__a; }

/* The listed lanes of two vectors. */
#define __SHUFFLE(name, type, lanes, ...) \
  __INTRINSIC type name(type __a, type __b) { return (type)__builtin_shufflevector((lanes)__a, (lanes)__b, __VA_ARGS__); }

/* A logical shift past the width of a lane gives zero, and an arithmetic one gives copies of the sign. */
#define __LOGICAL_SHIFT(name, type, lanes, operator, width)                   \
  __INTRINSIC type name(type __a, int __count) {                              \
    return (unsigned)__count < width ? (type)((lanes)__a operator __count) : (type){0}; \
  }
#define __ARITHMETIC_SHIFT(name, type, lanes, width)                          \
  __INTRINSIC type name(type __a, int __count) {                              \
    return (type)((lanes)__a >> ((unsigned)__count < width ? __count : width - 1)); \
  }

/* An instruction that makes a vector from another. */
#define __UNARY(name, to, from, instruction)                                  \
  __INTRINSIC to name(from __a) {                                             \
    to __r;                                                                   \
    __asm__("%v" instruction " %1, %0" : "=x"(__r) : "x"(__a));               \
    return __r;                                                               \
  }

/* An instruction that gathers the signs of a vector's lanes, or converts its first lane, into a general register. */
#define __TO_INTEGER(name, to, from, instruction)                             \
  __INTRINSIC to name(from __a) {                                             \
    to __r;                                                                   \
    __asm__("%v" instruction " %1, %0" : "=r"(__r) : "x"(__a));               \
    return __r;                                                               \
  }

/* An instruction of SSE whose destination is its first source. */
#define __MIXED(name, type, second, instruction)                              \
  __INTRINSIC type name(type __a, second __b) {                               \
    __asm__("%v" instruction " %1, %d0" : "+x"(__a) : "x"(__b));              \
    return __a;                                                               \
  }
#define __BINARY(name, type, instruction) __MIXED(name, type, type, instruction)

/* An instruction of AVX with two sources. */
#define __AVX_MIXED(name, type, second, instruction)                          \
  __INTRINSIC type name(type __a, second __b) {                               \
    __asm__("v" instruction " %2, %1, %0" : "=x"(__a) : "x"(__a), "x"(__b));  \
    return __a;                                                               \
  }
#define __AVX_BINARY(name, type, instruction) __AVX_MIXED(name, type, type, instruction)

/* Whether a condition holds after an instruction has compared two vectors. */
#define __TEST(name, type, instruction, condition)                            \
  __INTRINSIC int name(type __a, type __b) {                                  \
    int __r;                                                                  \
    __asm__("%v" instruction " %2, %1" : "=@cc" condition(__r) : "x"(__a), "x"(__b)); \
    return __r;                                                               \
  }

/* A store that passes the caches by. */
#define __STREAM(name, pointee, type, instruction)                            \
  __INTRINSIC void name(pointee *__p, type __a) { __asm__("%v" instruction " %1, %0" : "=m"(*(type *)__p) : "x"(__a)); }

/*
 * An intrinsic that takes a constant is a macro. It calls `__needs_NAME`, an empty function of its extension, so that
 * it is refused where that extension's functions are.
 */
#define __REQUIREMENT(name) \
  __INTRINSIC void __needs_##name(void) {}
#define __INSTRUCTION(extension, type, template, output, ...)                 \
  __extension__({                                                             \
    type __result;                                                            \
    __needs_##extension();                                                    \
    __asm__(template : output(__result) : __VA_ARGS__);                       \
    __result;                                                                 \
  })
#define __UNARY_WITH(extension, to, from, instruction, a, constant) \
  __INSTRUCTION(extension, to, "%v" instruction " %2, %1, %0", "=x", "x"((from)(a)), "n"((constant) & 255))
#define __UPDATE_WITH(extension, type, instruction, a, constant) \
  __INSTRUCTION(extension, type, "%v" instruction " %2, %d0", "=x", "0"((type)(a)), "n"((constant) & 255))
#define __BINARY_WITH(extension, type, instruction, a, b, constant) \
  __INSTRUCTION(extension, type, "%v" instruction " %3, %2, %d0", "=x", "0"((type)(a)), "x"((type)(b)), "n"((constant) & 255))
#define __AVX_MIXED_WITH(extension, type, second, instruction, a, b, constant) \
  __INSTRUCTION(extension, type, "v" instruction " %3, %2, %1, %0", "=x", "x"((type)(a)), "x"((second)(b)), "n"((constant) & 255))
#define __AVX_BINARY_WITH(extension, type, instruction, a, b, constant) \
  __AVX_MIXED_WITH(extension, type, type, instruction, a, b, constant)

/* One lane of a vector, and the vector with one lane replaced. */
#define __LANE_NUMBER(lanes, number) ((number) & (sizeof(lanes) / sizeof((lanes){0}[0]) - 1))
#define __EXTRACT(extension, to, lanes, a, number) \
  __extension__(__needs_##extension(), (to)((lanes)(a))[__LANE_NUMBER(lanes, number)])
#define __INSERT(extension, type, lanes, a, lane, number)                     \
  __extension__({                                                             \
    lanes __result = (lanes)(a);                                              \
    __needs_##extension();                                                    \
    __result[__LANE_NUMBER(lanes, number)] = (lane);                          \
    (type)__result;                                                           \
  })

#endif
