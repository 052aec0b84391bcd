#include "cli/operands.h"

#include "kinds/kind.h"
#include "parse/row_reader.h"
#include "parse/tokenizer.h"

#include <unistd.h>

static bool has_digit(string_view text)
{
    for (size_t i = 0; i < text.length; i++)
        if (ascii_is_digit(text.bytes[i]))
            return true;
    return false;
}

static string_view get_second_field(string_view row)
{
    struct tokenizer tokenizer;
    (void)tokenizer_init(&tokenizer, row);
    return tokenizer_read_field(&tokenizer);
}

static bool is_job_in_operands(char *const *operands, size_t operand_count)
{
    string_view first_operand = sv_wrap_cstr(operands[0]);
    if (find_kind(first_operand))
        return operand_count > 1 && has_digit(sv_wrap_cstr(operands[1]));
    /* A job may be quoted as one argument, but an existing file ("shelf 1.csv") has priority. */
    return has_leading_kind(first_operand) && has_digit(get_second_field(first_operand)) &&
           access(operands[0], F_OK) != 0;
}

const char *join_job_operands(char *const *operands, size_t operand_count)
{
    if (operand_count == 0 || !is_job_in_operands(operands, operand_count))
        return nullptr;
    size_t size = 0;
    for (size_t i = 0; i < operand_count; i++)
        size += strlen(operands[i]) + 1;
    char *job = scratch_alloc(size);
    char *end = stpcpy(job, operands[0]);
    for (size_t i = 1; i < operand_count; i++)
        end = stpcpy(stpcpy(end, " "), operands[i]);
    return job;
}
