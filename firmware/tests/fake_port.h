/* A port in memory, whose flash can fail or lose power in the middle of an operation. */
#ifndef FAKE_PORT_H
#define FAKE_PORT_H

#include "chacha_frames.h"
#include <setjmp.h>

enum { PAGE_SIZE = 3 * CF_FLASH_RECORD_SIZE };

/* What an interrupted write or erase leaves. */
typedef enum {
    NOTHING_DONE,
    ALL_DONE,
    FIRST_BYTES_DONE,
    SOME_BITS_DONE,
    ONE_BIT_LEFT,
    ONE_BIT_WEAK, /* It reads as done after some resets, and not after others. */
    GARBAGE,
    TEAR_COUNT
} tear;

typedef enum { POWER_CUT, REPORTED, UNREPORTED, FAULT_COUNT } fault;

typedef struct {
    uint32_t now;

    uint8_t output[2048];
    size_t output_count;

    bool no_random;
    bool random_writes_nothing;
    const uint8_t *fixed_random;

    uint8_t flash[2][PAGE_SIZE];
    uint8_t weak_bits[2][PAGE_SIZE];
    bool weak_bits_flip;
    uint8_t stuck_at_0[2][PAGE_SIZE];
    uint8_t stuck_at_1[2][PAGE_SIZE];
    bool reads_fail;
    unsigned erases[2];

    /* Writes and erases are numbered from 1. Those in faulty[] are torn. */
    unsigned operations;
    unsigned faulty[2];
    tear tears[2];
    fault fault;
    bool fault_lasts; /* Every operation after faulty[0] is torn as that was. */
    jmp_buf power_cut;
} fake_port;

extern fake_port port;

/* With erased flash. */
void reset_port(void);

#endif
