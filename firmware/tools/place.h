/* The arguments that say where: "room", "floor" and "device". */
#ifndef VH_TOOLS_PLACE_H
#define VH_TOOLS_PLACE_H

#include "home/request.h"
#include "tools/members.h"

typedef struct {
    unsigned room;  /* VH_ALL_ROOMS, also for a floor; or VH_NONE if the call names no place */
    unsigned floor; /* beside VH_ALL_ROOMS; or VH_NONE */
} vh_place;

/* Whether the member is "room" or "floor". */
bool vh_place_has_member(const vh_member *member);

/* Reads those two. A floor may also be given as the room. False after writing a whole refusal. */
bool vh_place_read(const vh_layout *layout, vh_json members, vh_place *place, vh_out *out);

/* The devices in a place. No place is the whole home. */
vh_set vh_place_devices(const vh_layout *layout, vh_place place);

/* Writes "room", and "floor" if there is one, as members of an open JSON object. */
void vh_place_emit(vh_out *out, const vh_layout *layout, vh_place place);

/* Opens the refusal for a room that the home lacks, for the caller to add to and close. */
void vh_emit_unknown_room(vh_out *out, const vh_layout *layout);

/* Writes the whole refusal of a call that needs a room and names none, and returns false. */
bool vh_place_refuse_missing(vh_out *out, const vh_layout *layout);

/*
 * Starts a request with the devices that a call to the tool of `kind` is about. False after writing
 * a whole refusal. A call sets one device, or all of a kind in several rooms or in a group.
 */
bool vh_place_choose(const vh_layout *layout, const vh_kind *kind, vh_json members,
                     vh_request *request, vh_out *out);

/* Whether a request is for all of its kind in its place, and one call may set those together. */
bool vh_place_is_whole(const vh_layout *layout, const vh_request *request);

#endif
