/*
 * How much a home holds. All memory is reserved when the firmware is compiled.
 *
 * The full profile takes about 7 MB of RAM, and is the default on a 64-bit processor. The small
 * one suits a microcontroller. A build may also set each limit by itself.
 */
#ifndef VH_BASE_LIMITS_H
#define VH_BASE_LIMITS_H

#include "base/options.h"

#ifndef VH_PROFILE_FULL
#define VH_PROFILE_FULL (VH_WITH_HOMES && __SIZEOF_POINTER__ >= 8)
#endif

/* Chooses a limit: for the built-in home alone, for the small profile, and for the full one. */
#define VH_BY_PROFILE(built_in, small, full)                                                       \
    (VH_PROFILE_FULL ? (full) : VH_WITH_HOMES ? (small) : (built_in))

/* Chooses a limit on automations, which need no room in a build that has no policy. */
#define VH_BY_AUTOMATION(small, full) (VH_PROFILE_FULL ? (full) : VH_WITH_POLICY ? (small) : 0)

#ifndef VH_MAX_FLOORS
#define VH_MAX_FLOORS VH_BY_PROFILE(1, 4, 16)
#endif
#ifndef VH_MAX_ROOMS
#define VH_MAX_ROOMS VH_BY_PROFILE(3, 8, 64)
#endif
#ifndef VH_MAX_DEVICES
#define VH_MAX_DEVICES VH_BY_PROFILE(9, 32, 512)
#endif
#ifndef VH_MAX_DECLARED_KINDS
#define VH_MAX_DECLARED_KINDS VH_BY_PROFILE(1, 4, 32) /* beside the built-in ones */
#endif
#ifndef VH_MAX_FIELDS
#define VH_MAX_FIELDS VH_BY_PROFILE(4, 8, 8) /* of one kind */
#endif
#ifndef VH_DEFINITION_SIZE
#define VH_DEFINITION_SIZE VH_BY_PROFILE(1, 4096, 262144) /* bytes of a home's lines */
#endif
#ifndef VH_MAX_POLICY_RULES
#define VH_MAX_POLICY_RULES VH_BY_AUTOMATION(16, 128)
#endif
#ifndef VH_USER_ITEMS
#define VH_USER_ITEMS VH_BY_AUTOMATION(8, 128) /* each of scenes, timers and rules */
#endif
#ifndef VH_FEW_ITEMS
/* The limit for each other type of item, and for the items that agents make. */
#define VH_FEW_ITEMS VH_BY_AUTOMATION(8, 16)
#endif
#ifndef VH_STEPS_SIZE
#define VH_STEPS_SIZE (VH_PROFILE_FULL ? 7936 : 256) /* bytes for the steps of one item */
#endif
#ifndef VH_LONG_LINE
#define VH_LONG_LINE VH_BY_PROFILE(320, 512, 8192) /* bytes of a line that is sent in pieces */
#endif
#ifndef VH_AUDIT_CAPACITY
#define VH_AUDIT_CAPACITY (VH_PROFILE_FULL ? 2048 : 32) /* entries */
#endif
#ifndef VH_AUDIT_TEXT
#define VH_AUDIT_TEXT (VH_PROFILE_FULL ? 384 : 128) /* bytes for a tool's name and arguments */
#endif

/*
 * Marks a large local variable. In the full profile it would not fit the stack of an agent's
 * thread, so it is static there, and the home's lock guards it. Several homes must then share one
 * lock.
 */
#if VH_PROFILE_FULL
#define VH_LARGE_LOCAL static
#else
#define VH_LARGE_LOCAL
#endif

#define VH_MAX_STEPS 64 /* of one plan, scene, timer or rule */
#define VH_MAX_ID 23    /* bytes of a-z, 0-9 and _ */
#define VH_MAX_DRIVERS 12
#define VH_MAX_PARTS (VH_WITH_POLICY ? 24 : 16)

#endif
