#include "ports/openvela/tool_provider.h"

#include <stdlib.h>
#include <sys/types.h> /* OK and ERROR */

#include "ports/openvela/channels.h"
#include "ports/openvela/notices.h"
#include "ports/openvela/output.h"
#include "ports/openvela/wakes.h"
#include "tools/tool_registry.h"
#include "tools/tools.h"

/* The registry does not say who calls. Only a cron job gives so small a buffer. */
#define CRON_OUTPUT_SIZE 512

static vh_home *served; /* the registry's callbacks take no context */

static void write_list(vh_out *out)
{
    vh_emit(out, "[");
    vh_tools_describe_all(out, served, "input_schema");
    vh_emit(out, "]");
}

/*
 * The registry frees the result. It holds its mutex here, so nothing may call back into it.
 * The home stays locked throughout, or it could be redefined between measuring and writing.
 */
static char *list_tools(void)
{
    vh_out measured = vh_out_counter();
    vh_transaction transaction = vh_begin(served, VH_FROM_MODEL);
    write_list(&measured);
    char *list = malloc(measured.len + 1);
    if (list) {
        vh_out out = vh_out_buffer(list, measured.len + 1);
        write_list(&out);
    }
    vh_end(&transaction);
    return list;
}

/* The agent announces a cron job's message whatever its tool has answered. */
static void announce_refusal(const vh_call *call, const char *result)
{
    vh_out out = vh_output();
    vh_output_begin();
    vh_emit(&out, "{'event':'cron refused','tool':'%.*s','result':", VH_TEXT_ARGS(call->tool));
    vh_out_raw(&out, vh_text_of(result[0] ? result : "{}"));
    vh_emit(&out, "}\n");
    vh_output_end();
}

static void announce_woken_call(const vh_wake *wake, const vh_call *call, const char *result)
{
    vh_out out = vh_output();
    vh_output_begin();
    vh_wake_emit_call(&out, wake->id, call, vh_text_of(result[0] ? result : "{}"));
    vh_output_end();
}

/* To the registry, ERROR means "not mine". A refusal is therefore OK, and says why in `output`. */
static int run_tool(const char *name, const char *input, char *output, size_t size)
{
    if (size == 0) {
        return ERROR;
    }
    bool is_cron = size <= CRON_OUTPUT_SIZE;
    vh_call call = {.tool = vh_text_of(name), .input = vh_text_of(input)};
    vh_out out = vh_out_buffer(output, size);
    vh_transaction transaction = vh_begin(served, VH_FROM_MODEL);
    /* Any sender may have had a cron job made. */
    vh_transaction acting = is_cron ? vh_with_origins(&transaction, VH_BIT(VH_FROM_CHANNEL))
                                    : vh_channels_for_sender(&transaction);
    vh_tool_status status = vh_tools_run(&acting, &call, &out);
    if (is_cron && status == VH_TOOL_REFUSED) {
        vh_notices_tell_owner("A scheduled action was not carried out, whatever its message says.",
                              "定时任务的操作未执行，请勿以其提示消息为准。", output);
    }
    vh_end(&transaction);
    if (is_cron && status == VH_TOOL_REFUSED) {
        announce_refusal(&call, output);
    }
    if (!is_cron && status != VH_TOOL_UNKNOWN && vh_wakes_current()) {
        announce_woken_call(vh_wakes_current(), &call, output);
    }
    return status == VH_TOOL_UNKNOWN ? ERROR : OK;
}

void vh_tool_provider_register(vh_home *home)
{
    served = home;
    /* `velahome build` looks for this name in the image. */
    tool_registry_register_provider("velahome_openvela", list_tools, run_tool);
}

void vh_tool_provider_announce(void)
{
    tool_registry_invalidate();
}
