#include "process/executable.h"

#include "base/string_view.h"

#include <errno.h>
#include <paths.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Set errno if the result is false. */
static bool is_executable_file(const char *path)
{
    struct stat metadata;
    if (stat(path, &metadata) != 0)
        return false;
    errno = EACCES;
    return S_ISREG(metadata.st_mode) && access(path, X_OK) == 0;
}

static const char *search_directories(const char *directories, const char *name)
{
    int error = ENOENT;
    while (directories) {
        const char *colon = strchr(directories, ':');
        int length = (int)strcspn(directories, ":");
        const char *path = length > 0 ? scratch_printf("%.*s/%s", length, directories, name) : name;
        if (is_executable_file(path))
            return path;
        if (errno == EACCES)
            error = EACCES;
        directories = colon ? colon + 1 : nullptr;
    }
    errno = error;
    return nullptr;
}

const char *find_executable(const char *name)
{
    if (*name == '\0' || strchr(name, '/'))
        return is_executable_file(name) ? name : nullptr;
    const char *directories = getenv("PATH");
    return search_directories(directories ? directories : _PATH_DEFPATH, name);
}
