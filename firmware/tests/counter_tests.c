#include "counters.h"
#include "fake_port.h"
#include "test.h"

/* Static, so that they outlast a power cut's longjmp. */
static cf_counters counters;
static uint64_t newest_sent;
static uint64_t newest_accepted;
static uint64_t offered;
static const char *step;

static void power_up(void)
{
    memset(&counters, 0xEE, sizeof counters);
    port.weak_bits_flip = next_random() % 2 == 0;
    CHECK(cf_counters_load(&counters, PAGE_SIZE) == CF_OK);

    /* Nothing that was used is forgotten, and no torn record invents a counter. */
    CHECK(counters.sent >= newest_sent && counters.sent < 100 * (uint64_t)CF_RESERVATION);
    CHECK(counters.received >= newest_accepted && counters.received <= offered);
}

static bool send(void)
{
    uint64_t counter = 0;
    if (cf_counters_take(&counters, &counter) != CF_OK) {
        return false;
    }
    CHECK(counter > newest_sent);
    newest_sent = counter;
    return true;
}

static bool receive(void)
{
    offered += 1 + next_random() % 1000000;
    if (cf_counters_accept(&counters, offered) != CF_OK) {
        return false;
    }
    newest_accepted = offered;
    return true;
}

static void start_afresh(void)
{
    reset_port();
    newest_sent = newest_accepted = offered = 0;
}

/* Sends, receives, uses up the reservation and resets, through four changes of page. Returns how many writes and erases
 * that took. */
static unsigned live_through(fault kind, unsigned first, tear first_tear, unsigned second, tear second_tear)
{
    start_afresh();
    port.fault = kind;
    port.faulty[0] = first;
    port.faulty[1] = second;
    port.tears[0] = first_tear;
    port.tears[1] = second_tear;
    step = "srsrus!rrsus!rrus";

    (void)setjmp(port.power_cut);
    power_up();
    while (*step != '\0') {
        const char action = *step++;
        if (action == 's') {
            send();
        } else if (action == 'r') {
            receive();
        } else if (action == 'u') {
            CHECK(cf_counters_advance(&counters, counters.reserved) == CF_OK);
        } else {
            power_up();
        }
    }

    /* It still works. */
    const unsigned operations = port.operations;
    port.faulty[0] = port.faulty[1] = 0;
    power_up();
    CHECK(send() && receive());
    power_up();
    return operations;
}

static void survives_any_two_faults(void)
{
    const unsigned operations = live_through(POWER_CUT, 0, ALL_DONE, 0, ALL_DONE);
    CHECK(operations == 15 && port.erases[0] >= 2 && port.erases[1] >= 2);
    for (fault kind = POWER_CUT; kind < FAULT_COUNT; kind++) {
        for (unsigned tears = 0; tears < TEAR_COUNT * TEAR_COUNT; tears++) {
            const tear a = (tear)(tears / TEAR_COUNT);
            const tear b = (tear)(tears % TEAR_COUNT);
            if (kind == UNREPORTED && (a == ONE_BIT_WEAK || b == ONE_BIT_WEAK)) {
                continue; /* Flash that reports a write, reads it back and then loses it is beyond any store. */
            }
            for (unsigned first = 1; first <= operations; first++) {
                for (unsigned second = first + 1; second <= operations + 1; second++) {
                    live_through(kind, first, a, second, b);
                }
            }
        }
    }
}

/* The newest record must not be erased to make room for one that cannot be written. */
static void worn_out_flash_keeps_what_it_has(void)
{
    start_afresh();
    power_up();
    CHECK(send() && receive());
    port.fault = UNREPORTED;
    port.tears[0] = GARBAGE;
    port.faulty[0] = port.operations + 1;
    port.fault_lasts = true;
    for (int i = 0; i < 20; i++) {
        CHECK(!receive());
    }
    power_up();
}

enum { SLOTS = PAGE_SIZE / CF_FLASH_RECORD_SIZE };

/* One bit of the slot stays 0. Or a bit and its complement stay 1, so that no record fits. */
static void stick(unsigned page, size_t slot, size_t bit, bool at_1)
{
    const size_t at = slot * CF_FLASH_RECORD_SIZE + bit / 8;
    const uint8_t mask = (uint8_t)(1U << bit % 8);
    if (at_1) {
        port.stuck_at_1[page][at] = port.stuck_at_1[page][at ^ CF_FLASH_RECORD_SIZE / 2] = mask;
    } else {
        port.stuck_at_0[page][at] = mask;
    }
}

/* Also in a node that sleeps through a reset between any two records. */
static void a_stuck_bit_costs_only_its_slot(unsigned page, size_t slot, size_t bit, bool at_1, bool resets)
{
    enum { ROUNDS = 3 };
    start_afresh();
    stick(page, slot, bit, at_1);
    power_up();
    for (int i = 0; i < ROUNDS * (2 * SLOTS - 1); i++) {
        CHECK(resets ? send() : receive());
        if (resets) {
            power_up();
        }
    }
    CHECK(port.erases[0] == ROUNDS && port.erases[1] <= ROUNDS);
    power_up();
}

static void stuck_bits_in_each_slot(void)
{
    for (size_t slot = 0; slot < 2 * (size_t)SLOTS; slot++) {
        for (size_t bit = 0; bit < 8 * (size_t)CF_FLASH_RECORD_SIZE; bit++) {
            for (unsigned way = 0; way < 4; way++) {
                a_stuck_bit_costs_only_its_slot(slot % 2, slot / 2, bit, way & 1, way & 2);
            }
        }
    }
}

static void one_sound_slot_in_each_page_is_enough(size_t sound, bool at_1)
{
    start_afresh();
    for (size_t slot = 0; slot < 2 * (size_t)SLOTS; slot++) {
        if (slot / 2 != sound) {
            stick(slot % 2, slot / 2, 0, at_1);
        }
    }
    for (int i = 0; i < 10; i++) {
        power_up();
        CHECK(send());
    }
}

static void a_page_that_takes_no_record_is_seldom_erased(bool at_1)
{
    start_afresh();
    for (size_t slot = 0; slot < SLOTS; slot++) {
        stick(1, slot, 0, at_1);
    }
    power_up();
    for (unsigned i = 0; i < 5000; i++) {
        CHECK(receive() == (i < SLOTS));
    }
    CHECK(port.erases[0] == 1 && port.erases[1] == 13);

    /* The cause may pass, as a low supply does. */
    memset(port.stuck_at_0, 0, sizeof port.stuck_at_0);
    memset(port.stuck_at_1, 0, sizeof port.stuck_at_1);
    for (unsigned i = 0; !receive(); i++) {
        CHECK(i < 5000);
    }
    for (unsigned i = 0; i < 3 * SLOTS; i++) {
        CHECK(receive());
    }
    power_up();
}

static void wear_is_spread(void)
{
    start_afresh();
    power_up();
    CHECK(port.operations == 0);
    for (int i = 0; i < 30 * CF_RESERVATION; i++) {
        CHECK(send());
    }
    CHECK(newest_sent == 30 * (uint64_t)CF_RESERVATION);
    CHECK(port.operations == 30 + 10 && port.erases[0] == 5 && port.erases[1] == 5);
}

static void flash_that_held_something_else_starts_from_zero(void)
{
    start_afresh();
    memset(port.flash[0], 0, PAGE_SIZE);
    fill_random(port.flash[1], PAGE_SIZE);
    power_up();
    CHECK(send() && newest_sent == 1);
}

/* What nodes in the field have stored. Never change these bytes. */
static void stored_records_keep_their_meaning(void)
{
    static const uint8_t record[CF_FLASH_RECORD_SIZE] = {
        0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x02, 0x00, 0x00, 0x00,
        0xFE, 0xFD, 0xFC, 0xFB, 0xFA, 0xF9, 0xEE, 0xED, 0xEC, 0xEB, 0xEA, 0xE9, 0xFD, 0xFF, 0xFF, 0xFF,
    };
    start_afresh();
    memcpy(port.flash[1], record, sizeof record);
    CHECK(cf_counters_load(&counters, PAGE_SIZE) == CF_OK);
    CHECK(counters.sent == UINT64_C(0x060504030201) && counters.received == UINT64_C(0x161514131211));
    CHECK(cf_counters_accept(&counters, counters.received) == CF_OK);
    CHECK(memcmp(port.flash[1] + sizeof record, record, sizeof record) == 0);
}

/* Both pages as release 1.0.0 left them, with a torn record in the second. Never change these bytes. */
static void released_flash_opens_and_goes_on(void)
{
    static const uint8_t image[2 * PAGE_SIZE] = {
        0xE8, 0x03, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x17, 0xFC,
        0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFE, 0xFF, 0xFF, 0xFF, 0xE8, 0x03, 0x00, 0x00,
        0x00, 0x00, 0x29, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x17, 0xFC, 0xFF, 0xFF, 0xFF, 0xFF,
        0xD6, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFE, 0xFF, 0xFF, 0xFF, 0xD0, 0x07, 0x00, 0x00, 0x00, 0x00, 0x29, 0x00,
        0x00, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x2F, 0xF8, 0xFF, 0xFF, 0xFF, 0xFF, 0xD6, 0xFF, 0xFF, 0xFF,
        0xFF, 0xFF, 0xFE, 0xFF, 0xFF, 0xFF, 0xD0, 0x07, 0x00, 0x00, 0x00, 0x00, 0x92, 0x10, 0x00, 0x00, 0x00, 0x00,
        0x02, 0x00, 0x00, 0x00, 0x2F, 0xF8, 0xFF, 0xFF, 0xFF, 0xFF, 0x6D, 0xEF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFD, 0xFF,
        0xFF, 0xFF, 0xD0, 0x07, 0x00, 0x00, 0x00, 0x00, 0x88, 0x13, 0x00, 0x00, 0x00, 0x00, 0x02, 0xFF, 0xFF, 0xFF,
        0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
        0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
        0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
    };
    start_afresh();
    memcpy(port.flash, image, sizeof image);
    newest_sent = 2000;
    newest_accepted = offered = 4242;
    power_up();
    CHECK(send() && newest_sent == 2001);
    CHECK(port.operations == 1 && memcmp(port.flash, image, sizeof image - CF_FLASH_RECORD_SIZE) == 0);
    power_up();
}

void test_counters(void)
{
    survives_any_two_faults();
    worn_out_flash_keeps_what_it_has();
    stuck_bits_in_each_slot();
    for (int at_1 = 0; at_1 < 2; at_1++) {
        for (size_t sound = 0; sound < SLOTS; sound++) {
            one_sound_slot_in_each_page_is_enough(sound, at_1);
        }
        a_page_that_takes_no_record_is_seldom_erased(at_1);
    }
    wear_is_spread();
    flash_that_held_something_else_starts_from_zero();
    stored_records_keep_their_meaning();
    released_flash_opens_and_goes_on();
}
