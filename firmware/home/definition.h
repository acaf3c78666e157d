/*
 * A home other than the built-in one, given as lines. Columns are separated by ';', and those at
 * the end may be left out. Names and choices are '|' lists.
 *
 *   begin
 *   wake words;<those of any language>
 *   location home;;;<the POSIX rule of its time zone>;<latitude>;<longitude>
 *   floor <id>;<English names>;<Chinese names>
 *   kind <id>;<English>;<Chinese>;[safety];<description>
 *   field <id>;<English>;<Chinese>;<settings>;<unit>;<what it measures>;<choices>;
 *         <English names of the choices>;<Chinese names of the choices>;<description>
 *   room <id>;<English>;<Chinese>;<floor>
 *   device <id>;<English>;<Chinese>;<kind> <settings>;<what it measures or detects>;<unit>;
 *          <options for its driver>
 *   automation <a scene, timer, rule or remember command, which the console takes>
 *   end
 *
 * Settings of a field:  role=<role>  min=<n>  max=<n>  step=<n>  read_only  optional
 * Settings of a device: guarded  remote  driver=<name>  has=<field>  <field>=<boot value>
 *                       <field>=none  <field>:<min>:<max>:<step>
 *
 * A field belongs to the kind before it, and a device to the room before it. "begin" also clears
 * the policy, so the new one is given before "end". Until then nothing can be written and no timer
 * fires. The line "default" brings back the built-in home, with the standard policy.
 */
#ifndef VH_HOME_DEFINITION_H
#define VH_HOME_DEFINITION_H

#include "home/layout.h"

/* What is wrong with a line. */
typedef struct {
    const char *detail; /* the cause and the remedy; NULL if nothing is wrong */
    const char *key;    /* the key of the home file that is at fault; or NULL */
    unsigned limit;     /* if not 0, the limit that the line went past */
} vh_fault;

/* A kind from the home file, with room for the names that are made for it. */
typedef struct {
    vh_kind kind;
    vh_field fields[VH_MAX_FIELDS];
    char tool[sizeof "smart__control" + VH_MAX_ID];
    char deltas[VH_MAX_FIELDS][VH_MAX_ID + sizeof "_delta"];
} vh_declared_kind;

typedef struct {
    bool is_open; /* between "begin" and "end" */
    unsigned kind_count;
    size_t len; /* of the lines */
    vh_declared_kind kinds[VH_MAX_DECLARED_KINDS];
    char lines[VH_DEFINITION_SIZE]; /* NUL for each ';', and NUL and LF after each line */
} vh_definition;

struct vh_home;

/* Takes one line, inside a transaction. */
vh_fault vh_define(struct vh_home *home, vh_text line);

/* Writes "detail", with the limit, and "key" as members of an open JSON object. */
void vh_fault_emit(vh_out *out, vh_fault fault);

/* Writes the lines again, from "begin" to "end", each after "home ". */
void vh_definition_emit(vh_out *out, const vh_definition *definition);

#endif
