/* Preloaded, it gives a pseudo-terminal the modem lines of a real port, and prints them whenever they are set. */
#define _GNU_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Linux raises both as a port opens. */
static int lines = TIOCM_DTR | TIOCM_RTS;

int ioctl(int descriptor, unsigned long request, ...)
{
    va_list rest;
    va_start(rest, request);
    int *bits = va_arg(rest, int *);
    va_end(rest);
    switch (request) {
    case TIOCMGET:
        *bits = lines;
        return 0;
    case TIOCMSET:
        lines = *bits;
        break;
    case TIOCMBIS:
        lines |= *bits;
        break;
    case TIOCMBIC:
        lines &= ~*bits;
        break;
    default:
        return (int)syscall(SYS_ioctl, descriptor, request, bits);
    }

    dprintf(STDOUT_FILENO, "DTR %s, RTS %s\n", lines & TIOCM_DTR ? "up" : "low", lines & TIOCM_RTS ? "up" : "low");
    return 0;
}
