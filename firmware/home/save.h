/*
 * Private to the store: one save, as lines of text in one slot.
 *
 *   velahome <format version> <generation>
 *   notice <a vh_store_notice>
 *   clock <the moment of the save>
 *   home <a line of the definition>
 *   policy <arguments of that command>
 *   asker <who is told of the next item>
 *   timing <hold> <restores> <next_time> <last_time>, of the next item
 *   item <type> <number> <author> <origins> <state> <due> <expires> <span> <head>;<steps>
 *   end <CRC-32 of the lines above, in decimal, modulo 10^9>
 *
 * The first and the last line keep their form in every version, or older firmware would take a
 * newer save for a damaged one and overwrite it.
 *
 * <due> and <expires> are the ticks that were left. A moment is a day and a second, in UTC.
 *
 * Version 1 has no notice, clock, asker or timing, its hysteresis is not in thousandths, and its
 * saves went to the two slots in turn.
 */
#ifndef VH_HOME_SAVE_H
#define VH_HOME_SAVE_H

#include "home/home.h"

#define VH_SAVE_VERSION 2
#define VH_SAVED_TYPES (VH_BIT(VH_ITEM_PENDING) - 1)

typedef struct {
    enum { VH_SAVE_NONE, VH_SAVE_DAMAGED, VH_SAVE_WHOLE } state;
    uint32_t version, generation; /* 0 unless it is whole */
} vh_save_info;

vh_save_info vh_save_inspect(vh_home *home, unsigned slot);

/* Loads a whole save into a home that has the built-in layout, and no rules or items. */
bool vh_save_load(vh_home *home, unsigned slot);

/* Whether all of it is now safe from a loss of power. */
bool vh_save_write(vh_home *home, unsigned slot, uint32_t generation);

/* The checksum of the home's definition and policy, as a save would hold them. */
uint32_t vh_save_settings_checksum(const vh_home *home);

#endif
