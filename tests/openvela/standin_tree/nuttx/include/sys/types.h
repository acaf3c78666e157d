/* NuttX adds two names to this header. */
#include_next <sys/types.h>

#ifndef STANDIN_SYS_TYPES_H
#define STANDIN_SYS_TYPES_H
enum { ERROR = -1, OK = 0 };
#endif
