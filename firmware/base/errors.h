/*
 * Refusals: {"ok":false,"error":"unknown room","code":"unknown_room",...}. The error is for people.
 * The code is for programs, and never changes.
 */
#ifndef VH_BASE_ERRORS_H
#define VH_BASE_ERRORS_H

#include "base/out.h"

typedef enum {
    VH_ERROR_INVALID_JSON,
    VH_ERROR_WRONG_USAGE,
    VH_ERROR_LINE_TOO_LONG,
    VH_ERROR_TOO_LONG,
    VH_ERROR_UNKNOWN_COMMAND,
    VH_ERROR_UNKNOWN_TOOL,
    VH_ERROR_UNKNOWN_ROOM,
    VH_ERROR_UNKNOWN_FLOOR,
    VH_ERROR_UNKNOWN_KIND,
    VH_ERROR_UNKNOWN_ARGUMENT,
    VH_ERROR_NO_SUCH_DEVICE,
    VH_ERROR_NO_DEVICE_TO_SET,
    VH_ERROR_WHICH_DEVICE,
    VH_ERROR_LACKS_FIELD,
    VH_ERROR_CONFLICTING_ARGUMENTS,
    VH_ERROR_INVALID_VALUE,
    VH_ERROR_OUT_OF_RANGE,
    VH_ERROR_NOTHING_TO_SET,
    VH_ERROR_RESULT_TOO_LARGE,
    VH_ERROR_UNSUPPORTED_INTENT,
    VH_ERROR_CLARIFICATION_NEEDED,
    VH_ERROR_VALUE_NOT_REPORTED,
    VH_ERROR_DENIED,
    VH_ERROR_RATE_LIMIT,
    VH_ERROR_CONFIRMATION_REQUIRED,
    VH_ERROR_DEVICE_UNREACHABLE,
    VH_ERROR_DEVICE_REFUSED,
    VH_ERROR_NOT_CONFIRMED,
    VH_ERROR_INVALID_STEP,
    VH_ERROR_INVALID_CONDITION,
    VH_ERROR_INVALID_HYSTERESIS,
    VH_ERROR_INVALID_NAME,
    VH_ERROR_INVALID_TIME,
    VH_ERROR_INVALID_PREFERENCE,
    VH_ERROR_NO_SUCH_ID,
    VH_ERROR_NOTHING_TO_UNDO,
    VH_ERROR_TABLE_FULL,
    VH_ERROR_STOPPED_EARLY,
    VH_ERROR_INVALID_HOME,
    VH_ERROR_INVALID_POLICY,
    VH_ERROR_NO_STORAGE,
    VH_ERROR_INVALID_URL,
    VH_ERROR_TOO_MANY_WORDS,
    VH_ERROR_READ_ONLY,
    VH_ERROR_MODEL_UNREACHABLE,
    VH_ERROR_MODEL_ERROR,
    VH_ERROR_BAD_MODEL_REPLY,
    VH_ERROR_TOO_MANY_ROUNDS,
    VH_ERROR_TURN_TOO_LONG,
} vh_error;

const char *vh_error_message(vh_error error);
const char *vh_error_code(vh_error error);

/* The part of a template that tells how to put a refused call right. */
#define VH_DETAIL(detail) ",'detail':'" detail "'"

/* Opens a refusal with its error and its code, for the caller to add to and close. */
void vh_refusal_open(vh_out *out, vh_error error);

/* The same in two halves, for the refusals whose contract puts a list between them. */
void vh_refusal_open_without_code(vh_out *out, vh_error error);
void vh_refusal_add_code(vh_out *out, vh_error error);

/* Writes a whole refusal. */
void vh_refusal(vh_out *out, vh_error error, const char *detail);

#endif
