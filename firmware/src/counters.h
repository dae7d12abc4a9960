/* The two counters, kept in two pages of flash: "Counters in flash" in docs/firmware.md. */
#ifndef CF_COUNTERS_H
#define CF_COUNTERS_H

#include "chacha_frames.h"

#define CF_RESERVATION 1000

typedef struct {
    uint64_t sent;     /* No frame has had a higher counter. */
    uint64_t reserved; /* Counters above `sent` and up to this one are recorded as used, and free to use. */
    uint64_t received;
    uint32_t generation; /* Of `page`. It rises by one at each change of page. */
    uint32_t page_size;
    uint32_t next_offset;
    uint32_t failed_changes; /* Of page, since the last one that succeeded. */
    unsigned page;           /* Holds the newest good record, and is never the one erased. */
} cf_counters;

cf_status cf_counters_load(cf_counters *counters, uint32_t page_size);

/* Gives a counter to send with, which flash already records as used. */
cf_status cf_counters_take(cf_counters *counters, uint64_t *counter);

/* Records a received counter, which must be above `received`. The frame may be acted on only after CF_OK. */
cf_status cf_counters_accept(cf_counters *counters, uint64_t counter);

/* Records every counter up to this one as sent. It must be below CF_MAX_COUNTER. */
cf_status cf_counters_advance(cf_counters *counters, uint64_t counter);

#endif
