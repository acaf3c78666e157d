#include "base/errors.h"

static const struct {
    const char *code, *message;
} errors[] = {
    [VH_ERROR_INVALID_JSON] = {"invalid_json", "invalid JSON"},
    [VH_ERROR_WRONG_USAGE] = {"wrong_usage", "wrong usage"},
    [VH_ERROR_LINE_TOO_LONG] = {"line_too_long", "line too long"},
    [VH_ERROR_TOO_LONG] = {"too_long", "too long"},
    [VH_ERROR_UNKNOWN_COMMAND] = {"unknown_command", "unknown command"},
    [VH_ERROR_UNKNOWN_TOOL] = {"unknown_tool", "unknown tool"},
    [VH_ERROR_UNKNOWN_ROOM] = {"unknown_room", "unknown room"},
    [VH_ERROR_UNKNOWN_FLOOR] = {"unknown_floor", "unknown floor"},
    [VH_ERROR_UNKNOWN_KIND] = {"unknown_kind", "unknown kind"},
    [VH_ERROR_UNKNOWN_ARGUMENT] = {"unknown_argument", "unknown argument"},
    [VH_ERROR_NO_SUCH_DEVICE] = {"no_such_device", "no such device"},
    [VH_ERROR_NO_DEVICE_TO_SET] = {"no_device_to_set", "no such device to set"},
    [VH_ERROR_WHICH_DEVICE] = {"which_device", "which device?"},
    [VH_ERROR_LACKS_FIELD] = {"lacks_field", "the device lacks that field"},
    [VH_ERROR_CONFLICTING_ARGUMENTS] = {"conflicting_arguments", "conflicting arguments"},
    [VH_ERROR_INVALID_VALUE] = {"invalid_value", "invalid value"},
    [VH_ERROR_OUT_OF_RANGE] = {"out_of_range", "out of range"},
    [VH_ERROR_NOTHING_TO_SET] = {"nothing_to_set", "nothing to set"},
    [VH_ERROR_RESULT_TOO_LARGE] = {"result_too_large", "result too large; ask for less"},
    [VH_ERROR_UNSUPPORTED_INTENT] = {"unsupported_intent", "unsupported smart home intent"},
    [VH_ERROR_CLARIFICATION_NEEDED] = {"clarification_needed", "clarification needed"},
    [VH_ERROR_VALUE_NOT_REPORTED] = {"value_not_reported", "value not reported"},
    [VH_ERROR_DENIED] = {"denied", "denied"},
    [VH_ERROR_RATE_LIMIT] = {"rate_limit", "rate limit"},
    [VH_ERROR_CONFIRMATION_REQUIRED] = {"confirmation_required", "confirmation required"},
    [VH_ERROR_DEVICE_UNREACHABLE] = {"device_unreachable", "device unreachable"},
    [VH_ERROR_DEVICE_REFUSED] = {"device_refused", "device refused"},
    [VH_ERROR_NOT_CONFIRMED] = {"not_confirmed", "accepted, not confirmed"},
    [VH_ERROR_INVALID_STEP] = {"invalid_step", "invalid step"},
    [VH_ERROR_INVALID_CONDITION] = {"invalid_condition", "invalid condition"},
    [VH_ERROR_INVALID_HYSTERESIS] = {"invalid_hysteresis", "invalid hysteresis"},
    [VH_ERROR_INVALID_NAME] = {"invalid_name", "invalid name"},
    [VH_ERROR_INVALID_TIME] = {"invalid_time", "invalid time"},
    [VH_ERROR_INVALID_PREFERENCE] = {"invalid_preference", "invalid preference"},
    [VH_ERROR_NO_SUCH_ID] = {"no_such_id", "no such id"},
    [VH_ERROR_NOTHING_TO_UNDO] = {"nothing_to_undo", "nothing to undo"},
    [VH_ERROR_TABLE_FULL] = {"table_full", "table full"},
    [VH_ERROR_STOPPED_EARLY] = {"stopped_early", "stopped early"},
    [VH_ERROR_INVALID_HOME] = {"invalid_home", "invalid home"},
    [VH_ERROR_INVALID_POLICY] = {"invalid_policy", "invalid policy"},
    [VH_ERROR_NO_STORAGE] = {"no_storage", "no storage"},
    [VH_ERROR_INVALID_URL] = {"invalid_url", "invalid URL"},
    [VH_ERROR_TOO_MANY_WORDS] = {"too_many_words", "too many words"},
    [VH_ERROR_READ_ONLY] = {"read_only", "the field is read only"},
    [VH_ERROR_MODEL_UNREACHABLE] = {"model_unreachable", "model unreachable"},
    [VH_ERROR_MODEL_ERROR] = {"model_error", "model error"},
    [VH_ERROR_BAD_MODEL_REPLY] = {"bad_model_reply", "bad model reply"},
    [VH_ERROR_TOO_MANY_ROUNDS] = {"too_many_rounds", "too many rounds"},
    [VH_ERROR_TURN_TOO_LONG] = {"turn_too_long", "turn too long"},
};

const char *vh_error_message(vh_error error)
{
    return errors[error].message;
}

const char *vh_error_code(vh_error error)
{
    return errors[error].code;
}

void vh_refusal_open_without_code(vh_out *out, vh_error error)
{
    vh_emit(out, "{'ok':false,'error':'%s'", vh_error_message(error));
}

void vh_refusal_add_code(vh_out *out, vh_error error)
{
    vh_emit(out, ",'code':'%s'", vh_error_code(error));
}

void vh_refusal_open(vh_out *out, vh_error error)
{
    vh_refusal_open_without_code(out, error);
    vh_refusal_add_code(out, error);
}

void vh_refusal(vh_out *out, vh_error error, const char *detail)
{
    vh_refusal_open(out, error);
    vh_emit(out, VH_DETAIL("%s") "}", detail);
}
