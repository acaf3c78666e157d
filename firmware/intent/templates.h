/*
 * The sentences of one language. A word in braces is a place that reply.c fills in:
 *
 *   {word}     the word at fault          {room}    the device's room
 *   {rooms}    the home's rooms           {device}  its name
 *   {options}  those to choose from       {subject} both, by the template `subject`
 *   {field}    a field's name             {value}   its value, and {unit} its unit
 *   {degrees}  the unit of temperature    {min}, {max}  the ends of its range
 *   {count}    a number of things         {total}   the number that they are a part of
 *   {text}     a name or a time that the caller gives
 *
 * The name of a role, such as {level}, stands for the value of the field with that role.
 * A pair of forms, such as {is|are}, gives the second one if the device's name is a plural.
 */
#ifndef VH_INTENT_TEMPLATES_H
#define VH_INTENT_TEMPLATES_H

#include "intent/answers.h"

#define VH_EXAMPLE_COUNT 5

typedef struct {
    vh_language language;
    const char *verdicts[VH_VERDICT_COUNT];
    const char *light_or_ac; /* VH_WHICH_DEVICE, in the default home */
    const char *kept_unsaved;

    const char *openings[VH_OPENING_COUNT];
    const char *examples[VH_EXAMPLE_COUNT]; /* help.c says which device each is about */
    const char *general_example;
    const char *celsius, *fahrenheit;

    const char *between_items, *more_items, *more_devices, *between_sentences;
    const char *capitals; /* a '|' list of the names that are written in capitals */
    const char *plurals;  /* a '|' list of the endings that make a name a plural */
    const char *subject;
    const char *unreachable;
    const char *not_reported; /* of a field */

    /* A room's own readings. */
    const char *temperature, *humidity, *illuminance, *empty, *occupied;

    /* Any other reading: of a device with a name, of one without, and of a plain sensor. */
    const char *reading, *nameless_reading, *sole_reading;

    /* Devices that have just the usual fields. */
    const char *lamp_on, *thermostat_off, *thermostat_on;

    /* Any other device: an opening, a detail for each further field, and a full stop. */
    const char *is_on, *is_off, *is_open, *is_closed, *is_partly_open, *is_in_state, *has_setting;
    const char *is_triggered;
    const char *detail, *target_detail, *bare_detail, *full_stop;
} vh_templates;

extern const vh_templates vh_english_templates, vh_chinese_templates;

#endif
