#include "console/long_line.h"

#include "base/errors.h"

void vh_long_line_init(vh_long_line *kept)
{
    kept->broken = false;
    kept->len = 0;
}

void vh_long_line_drop(vh_long_line *kept)
{
    vh_wipe(kept->text, kept->len);
    vh_long_line_init(kept);
}

/* Reads what follows the command: one blank, the text, and '|'. False if it is not like that. */
static bool read_piece(vh_text rest, vh_text *piece)
{
    while (rest.len && rest.at[rest.len - 1] != '|') {
        rest.len--;
    }
    if (rest.len < 2) {
        return false;
    }
    *piece = (vh_text){rest.at + 1, rest.len - 2};
    return true;
}

/* Adds a piece. False after writing a whole refusal. */
static bool keep(vh_long_line *kept, vh_text rest, vh_out *out)
{
    vh_text piece;
    if (kept->broken) {
        vh_refusal(out, VH_ERROR_WRONG_USAGE,
                   "nothing ran, since an earlier piece was refused; send the line again");
        return false;
    }
    if (!read_piece(rest, &piece)) {
        vh_refusal(out, VH_ERROR_WRONG_USAGE, "nothing ran; end the text of each piece with |");
        return false;
    }
    if (piece.len > sizeof kept->text - kept->len) {
        vh_refusal_open(out, VH_ERROR_LINE_TOO_LONG);
        vh_emit(out, VH_DETAIL("nothing ran; the limit is %d bytes for all pieces together") "}",
                VH_LONG_LINE);
        return false;
    }
    for (size_t i = 0; i < piece.len; i++) {
        kept->text[kept->len++] = piece.at[i];
    }
    return true;
}

vh_line_status vh_long_line_take(vh_long_line *kept, vh_text *line, vh_out *out)
{
    vh_text whole = vh_text_trim(*line), words = whole;
    vh_text command = vh_text_word(&words);
    bool is_last = vh_text_is(command, "last");
    if (!is_last && !vh_text_is(command, "more")) {
        return VH_LINE_PLAIN;
    }
    if (!keep(kept, vh_text_skip(whole, command.len), out)) {
        vh_emit_newline(out);
        vh_long_line_drop(kept);
        kept->broken = !is_last;
        return VH_LINE_ANSWERED;
    }
    if (!is_last) {
        vh_emit(out, VH_OK ",'kept':%u}\n", (unsigned)kept->len);
        return VH_LINE_ANSWERED;
    }
    *line = (vh_text){kept->text, kept->len};
    return VH_LINE_JOINED;
}

void vh_long_line_break(vh_long_line *kept)
{
    bool was_begun = kept->len > 0 || kept->broken;
    vh_long_line_drop(kept);
    kept->broken = was_begun;
}
