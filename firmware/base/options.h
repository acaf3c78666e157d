/*
 * The parts that a build may leave out, each 1 or 0. -DVH_WITH_ALL=0 leaves the default home, its
 * three tools and the offline language, and single parts can then be switched back on.
 */
#ifndef VH_BASE_OPTIONS_H
#define VH_BASE_OPTIONS_H

#ifndef VH_WITH_ALL
#define VH_WITH_ALL 1
#endif

#ifndef VH_WITH_HOMES /* homes other than the default one, and their kinds of device */
#define VH_WITH_HOMES VH_WITH_ALL
#endif
#ifndef VH_WITH_SCENES /* scenes and plans */
#define VH_WITH_SCENES VH_WITH_ALL
#endif
#ifndef VH_WITH_TIMERS
#define VH_WITH_TIMERS VH_WITH_ALL
#endif
#ifndef VH_WITH_RULES
#define VH_WITH_RULES VH_WITH_ALL
#endif
#ifndef VH_WITH_MEMORY /* preferences and, with rules, habits */
#define VH_WITH_MEMORY VH_WITH_ALL
#endif
#ifndef VH_WITH_STORAGE
#define VH_WITH_STORAGE VH_WITH_ALL
#endif
#ifndef VH_WITH_REMOTE /* real devices, through the host */
#define VH_WITH_REMOTE (VH_WITH_ALL && VH_WITH_HOMES)
#endif

#define VH_WITH_WAKING (VH_WITH_TIMERS || VH_WITH_RULES) /* their step `ask` */

#if VH_WITH_REMOTE && !VH_WITH_HOMES
#error "VH_WITH_REMOTE needs VH_WITH_HOMES"
#endif

#define VH_NEEDS_POLICY                                                                            \
    (VH_WITH_HOMES || VH_WITH_SCENES || VH_WITH_TIMERS || VH_WITH_RULES || VH_WITH_MEMORY ||       \
     VH_WITH_STORAGE)

#ifndef VH_WITH_POLICY /* policy, approval, dry run and rate limits */
#define VH_WITH_POLICY (VH_WITH_ALL || VH_NEEDS_POLICY)
#endif

#if VH_NEEDS_POLICY && !VH_WITH_POLICY
#error "every other part needs VH_WITH_POLICY"
#endif

#endif
