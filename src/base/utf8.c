#include "base/utf8.h"

#include <locale.h>
#include <wchar.h>

size_t utf8_decode(string_view input, wchar_t *character)
{
    /* setlocale is slow, and ASCII does not need it. */
    static bool is_locale_set;
    if (!is_locale_set && !is_ascii_byte(input.bytes[0])) {
        (void)setlocale(LC_CTYPE, "C.UTF-8");
        is_locale_set = true;
    }
    size_t length = mbrtowc(character, input.bytes, input.length, &(mbstate_t){});
    return length <= input.length ? length : 0;
}

bool utf8_is_valid(string_view input)
{
    while (input.length > 0) {
        wchar_t character;
        size_t length = utf8_decode(input, &character);
        if (length == 0)
            return false;
        input = sv_remove_prefix(input, length);
    }
    return true;
}
