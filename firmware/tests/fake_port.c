#include "fake_port.h"
#include "test.h"

fake_port port;

void reset_port(void)
{
    memset(&port, 0, sizeof port);
    memset(port.flash, 0xFF, sizeof port.flash);
}

void cf_port_uart_write(const uint8_t *bytes, size_t count)
{
    CHECK(count > 0 && count <= sizeof port.output - port.output_count);
    memcpy(port.output + port.output_count, bytes, count);
    port.output_count += count;
}

uint32_t cf_port_milliseconds(void)
{
    return port.now;
}

bool cf_port_random(uint8_t *bytes, size_t count)
{
    if (port.fixed_random != NULL) {
        memcpy(bytes, port.fixed_random, count);
    } else if (!port.random_writes_nothing) {
        fill_random(bytes, count);
    }
    return !port.no_random;
}

bool cf_port_flash_read(unsigned page, uint32_t offset, uint8_t record[CF_FLASH_RECORD_SIZE])
{
    CHECK(page < 2 && offset < PAGE_SIZE && offset % CF_FLASH_RECORD_SIZE == 0);
    for (size_t i = 0; i < CF_FLASH_RECORD_SIZE; i++) {
        const size_t at = offset + i;
        const int cell = port.flash[page][at] ^ (port.weak_bits_flip ? port.weak_bits[page][at] : 0);
        record[i] = (uint8_t)((cell & ~port.stuck_at_0[page][at]) | port.stuck_at_1[page][at]);
    }
    return !port.reads_fail;
}

static void tear_bytes(tear how, uint8_t *cells, uint8_t *weak_bits, const uint8_t *wanted, size_t count)
{
    const size_t point = next_random() % count;
    bool spared = false;
    for (size_t n = 0; n < count; n++) {
        const size_t i = (point + n) % count;
        const unsigned changing = cells[i] ^ wanted[i];
        unsigned left = 0;
        if (how == NOTHING_DONE || (how == FIRST_BYTES_DONE && i >= point)) {
            left = changing;
        } else if (how == SOME_BITS_DONE) {
            left = changing & next_random();
        } else if (how == GARBAGE) {
            left = next_random();
        } else if ((how == ONE_BIT_LEFT || how == ONE_BIT_WEAK) && !spared) {
            left = changing & (0 - changing);
            spared = left != 0;
        }
        cells[i] = (uint8_t)(wanted[i] ^ left);
        weak_bits[i] = (uint8_t)(how == ONE_BIT_WEAK ? left : 0);
    }
}

static bool operate(unsigned page, uint32_t offset, const uint8_t *wanted, size_t count)
{
    uint8_t *cells = port.flash[page] + offset;
    uint8_t *weak_bits = port.weak_bits[page] + offset;
    port.operations++;
    for (size_t i = 0; i < COUNT(port.faulty); i++) {
        if (port.operations == port.faulty[i] || (port.fault_lasts && port.operations > port.faulty[0])) {
            tear_bytes(port.tears[i], cells, weak_bits, wanted, count);
            if (port.fault == POWER_CUT) {
                longjmp(port.power_cut, 1);
            }
            return port.fault == UNREPORTED;
        }
    }
    memcpy(cells, wanted, count);
    memset(weak_bits, 0, count);
    return true;
}

bool cf_port_flash_write(unsigned page, uint32_t offset, const uint8_t record[CF_FLASH_RECORD_SIZE])
{
    uint8_t before[CF_FLASH_RECORD_SIZE];
    CHECK(cf_port_flash_read(page, offset, before));
    for (size_t i = 0; i < sizeof before; i++) {
        CHECK(before[i] == 0xFF);
    }
    return operate(page, offset, record, CF_FLASH_RECORD_SIZE);
}

bool cf_port_flash_erase(unsigned page)
{
    CHECK(page < 2);
    uint8_t erased[PAGE_SIZE];
    memset(erased, 0xFF, sizeof erased);
    port.erases[page]++;
    return operate(page, 0, erased, sizeof erased);
}
