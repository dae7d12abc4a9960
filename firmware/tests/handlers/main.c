/* Sends a frame to each kind of handler in handlers.cpp, and checks that it ran. */
#include "../fake_port.h"
#include "../server.h"
#include "../test.h"

unsigned handled;

int main(void)
{
    reset_port();
    CHECK(cf_start(&device, PAGE_SIZE) == CF_OK);
    deliver(request(1, VALUE, 5, BYTES("\1\0\0\0")));
    deliver(request(2, VALUE, 21, BYTES("\0\0\xDC\x41")));
    deliver(request(3, VALUE, 22, BYTES("text")));
    deliver(request(4, 0x80, 0, BYTES("command")));
    deliver(request(4, 0x80, 0, BYTES("replay")));
    CHECK(handled == 5);
    return 0;
}
