// Handlers as a C++ program has them. The script `check` also builds this with other types.
#include "example_device.h"

#ifndef INTEGER_PARAMETERS
#define INTEGER_PARAMETERS int32_t
#endif
#ifndef REAL_PARAMETERS
#define REAL_PARAMETERS float
#endif
#ifndef STRING_PARAMETERS
#define STRING_PARAMETERS const char *, size_t
#endif
#ifndef ERROR_PARAMETERS
#define ERROR_PARAMETERS cf_status
#endif
#ifndef COMMAND_PARAMETERS
#define COMMAND_PARAMETERS uint8_t, uint8_t, const uint8_t *, size_t
#endif

extern "C" unsigned handled;

static bool handle()
{
    handled++;
    return true;
}

bool cf_on_write_5(INTEGER_PARAMETERS)
{
    return handle();
}

bool cf_on_write_21(REAL_PARAMETERS)
{
    return handle();
}

bool cf_on_write_22(STRING_PARAMETERS)
{
    return handle();
}

void cf_on_command(COMMAND_PARAMETERS)
{
    handle();
}

void cf_on_error(ERROR_PARAMETERS)
{
    handle();
}

#ifndef ONLY_SOME
bool cf_on_write_10(float)
{
    return false;
}

bool cf_on_write_20(int32_t)
{
    return false;
}

bool cf_on_write_255(const char *, size_t)
{
    return false;
}
#endif
