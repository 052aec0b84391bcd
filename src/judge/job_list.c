#include "judge/job_list.h"

#include "judge/suites.h"

#include "base/quote.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool is_existing_file(const char *path)
{
    struct stat metadata;
    return stat(path, &metadata) == 0 && !S_ISDIR(metadata.st_mode);
}

/* If an operand such as "go Q16" is not a file, limn runs it as a job or suggests its own -e
 * option. A "./" prevents both, but appears in limn's messages, so add it only where it may be
 * needed. */
static const char *format_file_operand(const char *path)
{
    static const char portable_characters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-/";
    bool is_unambiguous = path[strspn(path, portable_characters)] == '\0' || *path == '/' ||
                          *path == '.' || is_existing_file(path);
    return is_unambiguous ? path : scratch_printf("./%s", path);
}

bool job_list_open(struct job_list *list, const char *limn_path, const char *source)
{
    const char *suite_text = is_existing_file(source) ? nullptr : find_suite(source);
    const char *operand = suite_text ? "-" : format_file_operand(source);
    const char *const argv[] = {limn_path, "--info", "--label", "--", operand, nullptr};
    struct command command = {argv, .stdin_text = suite_text, .is_foreground = true};
    *list = (struct job_list){
        .source_name = strcmp(source, "-") == 0 ? "stdin" : escape_string(source),
        .is_shadowing_suite = !suite_text && find_suite(source),
    };
    if (!subprocess_start(&list->limn, command, 0))
        return false;
    list->json_stream = fdopen(fcntl(list->limn.process.stdout_fd, F_DUPFD_CLOEXEC, 0), "r");
    return list->json_stream != nullptr;
}

/* Return a copy of the string value that follows `key` in `json`, or nullptr if `key` is absent.
 * The value must need no unescaping. `key` cannot match inside a value, where quotes are escaped.
 */
static const char *find_json_value(const char *json, const char *key)
{
    const char *value = strstr(json, key);
    if (!value)
        return nullptr;
    value += strlen(key);
    return scratch_printf("%.*s", (int)strcspn(value, "\""), value);
}

bool job_list_read(struct job_list *list, struct listed_job *job)
{
    ssize_t length = getline(&list->json_line, &list->json_capacity, list->json_stream);
    if (length <= 0 || list->json_line[length - 1] != '\n')
        return false;
    *job = (struct listed_job){
        .canonical = find_json_value(list->json_line, "\"job\":\""),
        .source_name = list->source_name,
        .line_number = find_json_value(list->json_line, "\"line\":\""),
    };
    return true;
}

bool job_list_close(struct job_list *list)
{
    bool is_at_eof = feof(list->json_stream);
    bool has_read_error = ferror(list->json_stream);
    (void)fclose(list->json_stream);
    free(list->json_line);
    (void)subprocess_finish(&list->limn, !is_at_eof);
    return is_at_eof ? subprocess_get_shell_status(&list->limn) < EXIT_STATUS_ERROR
                     : !has_read_error;
}
