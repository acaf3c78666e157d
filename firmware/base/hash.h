/* The 32-bit FNV-1a hash. Saves contain values that are made with it, so it must not change. */
#ifndef VH_BASE_HASH_H
#define VH_BASE_HASH_H

#include <stdint.h>

#define VH_HASH_START 2166136261u

/* The hash after one more byte. Begin with VH_HASH_START. */
static inline uint32_t vh_hash_add(uint32_t hash, uint8_t byte)
{
    return (hash ^ byte) * 16777619u;
}

#endif
