#include "counters.h"
#include "bytes.h"

/* A record is these 16 bytes and then their complement. A write or an erase that stops halfway moves bits one way only,
 * so it cannot turn one good record into another. */
enum { AT_RESERVED = 0, AT_RECEIVED = 6, AT_GENERATION = 12, HALF = CF_FLASH_RECORD_SIZE / 2 };

/* One bad slot costs no frame, and flash that is busy for a moment does not use up its page. */
enum { TRIES = 2 };

static bool is_good(const uint8_t record[CF_FLASH_RECORD_SIZE])
{
    for (size_t i = 0; i < HALF; i++) {
        if ((record[i] ^ record[HALF + i]) != 0xFF) {
            return false;
        }
    }
    return true;
}

static bool is_erased(const uint8_t record[CF_FLASH_RECORD_SIZE])
{
    for (size_t i = 0; i < CF_FLASH_RECORD_SIZE; i++) {
        if (record[i] != 0xFF) {
            return false;
        }
    }
    return true;
}

static void raise_to(uint64_t *counter, uint64_t value)
{
    if (*counter < value) {
        *counter = value;
    }
}

cf_status cf_counters_load(cf_counters *counters, uint32_t page_size)
{
    /* With no good record, page 1 counts as full, so the first write begins by erasing page 0. */
    *counters = (cf_counters){.page_size = page_size, .page = 1, .next_offset = page_size};
    for (unsigned page = 0; page < 2; page++) {
        uint32_t end = 0;
        bool newest = false;
        for (uint32_t offset = 0; offset < page_size; offset += CF_FLASH_RECORD_SIZE) {
            uint8_t record[CF_FLASH_RECORD_SIZE];
            if (!cf_port_flash_read(page, offset, record)) {
                return CF_FLASH_FAILED;
            }
            if (!is_good(record)) {
                continue;
            }
            end = offset + CF_FLASH_RECORD_SIZE;
            raise_to(&counters->reserved, cf_load48(record + AT_RESERVED));
            raise_to(&counters->received, cf_load48(record + AT_RECEIVED));

            /* The counters cannot say which page is newer: a torn record may read as good only on some days. */
            if (cf_load32(record + AT_GENERATION) > counters->generation) {
                counters->generation = cf_load32(record + AT_GENERATION);
                newest = true;
            }
        }
        if (newest) {
            counters->page = page;
            counters->next_offset = end;
        }
    }
    counters->sent = counters->reserved;
    return CF_OK;
}

static void encode(uint8_t record[CF_FLASH_RECORD_SIZE], uint32_t generation, uint64_t reserved, uint64_t received)
{
    cf_store48(record + AT_RESERVED, reserved);
    cf_store48(record + AT_RECEIVED, received);
    cf_store32(record + AT_GENERATION, generation);
    for (size_t i = 0; i < HALF; i++) {
        record[HALF + i] = (uint8_t)~record[i];
    }
}

/* Puts the record in the first slot from `*offset` on that is erased and reads it back, and moves `*offset` past every
 * slot that it looked at. */
static bool append(unsigned page, uint32_t *offset, uint32_t page_size, uint32_t tries, const uint8_t *record)
{
    while (tries > 0 && *offset < page_size) {
        const uint32_t slot = *offset;
        *offset += CF_FLASH_RECORD_SIZE;

        uint8_t found[CF_FLASH_RECORD_SIZE];
        const bool readable = cf_port_flash_read(page, slot, found);
        if (readable && !is_erased(found)) {
            continue;
        }
        if (readable && cf_port_flash_write(page, slot, record) && cf_port_flash_read(page, slot, found) &&
            memcmp(found, record, sizeof found) == 0) {
            return true;
        }
        tries--;
    }
    return false;
}

static bool change_page(cf_counters *counters, const uint8_t *record)
{
    /* Only attempts 1, 2, 4, 8 and so on are made, so a lasting fault wears nothing out and a passing one ends. */
    const uint32_t attempt = ++counters->failed_changes;
    if ((attempt & (attempt - 1)) != 0) {
        return false;
    }

    /* Erased even if it looks so, since an erase that was cut short can. Any slot will do: the next attempt would cost
     * another erase, and meet the same bad slots first. */
    const unsigned other = 1 - counters->page;
    uint32_t offset = 0;
    if (!cf_port_flash_erase(other) || !append(other, &offset, counters->page_size, UINT32_MAX, record)) {
        return false;
    }
    counters->page = other;
    counters->generation++;
    counters->next_offset = offset;
    counters->failed_changes = 0;
    return true;
}

/* The counters and the page change only once the record has been read back. */
static cf_status store(cf_counters *counters, uint64_t reserved, uint64_t received)
{
    uint8_t record[CF_FLASH_RECORD_SIZE];
    encode(record, counters->generation, reserved, received);
    if (!append(counters->page, &counters->next_offset, counters->page_size, TRIES, record)) {
        encode(record, counters->generation + 1, reserved, received);
        if (counters->next_offset < counters->page_size || !change_page(counters, record)) {
            return CF_FLASH_FAILED;
        }
    }
    counters->reserved = reserved;
    counters->received = received;
    return CF_OK;
}

cf_status cf_counters_take(cf_counters *counters, uint64_t *counter)
{
    if (counters->sent >= CF_MAX_COUNTER) {
        return CF_COUNTERS_EXHAUSTED;
    }
    if (counters->sent == counters->reserved) {
        const uint64_t wanted = counters->sent + CF_RESERVATION;
        const cf_status status = store(counters, wanted < CF_MAX_COUNTER ? wanted : CF_MAX_COUNTER, counters->received);
        if (status != CF_OK) {
            return status;
        }
    }
    *counter = ++counters->sent;
    return CF_OK;
}

cf_status cf_counters_accept(cf_counters *counters, uint64_t counter)
{
    return store(counters, counters->reserved, counter);
}

cf_status cf_counters_advance(cf_counters *counters, uint64_t counter)
{
    const cf_status status = counter > counters->reserved ? store(counters, counter, counters->received) : CF_OK;
    if (status == CF_OK) {
        raise_to(&counters->sent, counter);
    }
    return status;
}
