#include "example_device.h"
#include "fake_port.h"
#include "server.h"
#include "test.h"

static cf_status last_error;
static unsigned handled;
static const char *handled_text;
static uint8_t command_seen[4];

void cf_on_error(cf_status status)
{
    last_error = status;
}

void cf_on_command(uint8_t command, uint8_t register_id, const uint8_t *body, size_t length)
{
    handled++;
    memcpy(command_seen, (uint8_t[]){command, register_id, (uint8_t)length, body[length - 1]}, 4);
}

/* Refuses a negative value, and caps the rest. It also tries what a handler must not get away with. */
bool cf_on_write_20(int32_t value)
{
    handled++;
    CHECK(cf_receive(0));
    cf_poll();
    CHECK(cf_start(&device, PAGE_SIZE) == CF_BUSY);
    return value >= 0 && cf_set_integer(20, value > 9 ? 9 : value) == CF_OK;
}

bool cf_on_write_21(float value)
{
    CHECK(cf_set_real(21, -value) == CF_OK && cf_send_command(0x80, 1, NULL, 0) == CF_OK);
    CHECK(expect_sent(0x80, BYTES("\x01")) == 1);
    return true;
}

bool cf_on_write_22(const char *text, size_t length)
{
    handled_text = text;
    return cf_set_string(22, text + 1, length - 1) == CF_OK;
}

static void start_afresh(void)
{
    reset_port();
    CHECK(cf_start(&device, PAGE_SIZE) == CF_OK);
    last_error = CF_OK;
    handled = 0;
}

/* `rest` is the verdict and the value. */
static uint64_t expect_reply(uint8_t register_id, uint64_t counter, const uint8_t *rest, size_t length)
{
    uint8_t plaintext[128] = {register_id};
    for (size_t i = 0; i < 8; i++) {
        plaintext[1 + i] = (uint8_t)(counter >> 8 * i);
    }
    memcpy(plaintext + 9, rest, length);
    return expect_sent(REPLY, plaintext, 9 + length);
}

static void expect_ignored(const packet *frame, cf_status reason)
{
    const unsigned operations = port.operations;
    const unsigned handled_before = handled;
    last_error = CF_OK;
    deliver(frame);
    CHECK(last_error == reason && port.output_count == 0 && port.operations == operations && handled == handled_before);
}

static void default_handlers_store_each_type(void)
{
    start_afresh();
    int32_t integer = 0;
    float real = 0;
    const char *text = NULL;
    size_t length = 0;
    deliver(request(1, VALUE, 5, BYTES("\xFE\xFF\xFF\xFF")));
    CHECK(expect_reply(5, 1, BYTES("\0\xFE\xFF\xFF\xFF")) == 1 && cf_get_integer(5, &integer) == CF_OK &&
          integer == -2);
    deliver(request(2, VALUE, 10, BYTES("\0\0\xDC\x41")));
    CHECK(expect_reply(10, 2, BYTES("\0\0\0\xDC\x41")) == 2 && cf_get_real(10, &real) == CF_OK && real == 27.5F);
    deliver(request(3, VALUE, 255, BYTES("a\0\xF4\x8F\xBF\xBF")));
    expect_reply(255, 3, BYTES("\0a\0\xF4\x8F\xBF\xBF"));
    CHECK(cf_get_string(255, &text, &length) == CF_OK && length == 6 && text[0] == 'a');
    deliver(request(4, VALUE, 255, BYTES("")));
    expect_reply(255, 4, BYTES("\0"));
    deliver(request(CF_MAX_COUNTER, READ, 5, BYTES("")));
    expect_reply(5, CF_MAX_COUNTER, BYTES("\0\xFE\xFF\xFF\xFF"));
    CHECK(last_error == CF_OK);
}

static void handlers_of_the_application_replace_them(void)
{
    start_afresh();
    deliver(request(1, VALUE, 21, BYTES("\0\0\xDC\x41")));
    CHECK(expect_reply(21, 1, BYTES("\0\0\0\xDC\xC1")) == 2);
    deliver(request(2, VALUE, 20, BYTES("\x40\0\0\0")));
    expect_reply(20, 2, BYTES("\0\x09\0\0\0"));
    deliver(request(3, VALUE, 20, BYTES("\0\0\0\x80")));
    expect_reply(20, 3, BYTES("\x01"));
    deliver(request(4, VALUE, 22, BYTES("xyz")));
    expect_reply(22, 4, BYTES("\0yz"));
    CHECK(memcmp(handled_text, "\0\0\0", 3) == 0);
    deliver(request(5, 0x80, 77, BYTES("pq")));
    CHECK(memcmp(command_seen, "\x80\x4D\x02q", 4) == 0 && port.output_count == 0 && handled == 3);
    CHECK(last_error == CF_OK);
    expect_ignored(request(5, 0x80, 77, BYTES("pq")), CF_REPLAYED);
}

static void refusals_are_answered_and_use_up_the_counter(void)
{
    static const uint8_t text[CF_STRING_CAPACITY + 1];
    start_afresh();
    deliver(request(1, VALUE, 0, BYTES("\0\0\0\0")));
    expect_reply(0, 1, BYTES("\x01"));
    deliver(request(2, VALUE, 99, BYTES("anything")));
    expect_reply(99, 2, BYTES("\x01"));
    deliver(request(3, READ, 99, BYTES("")));
    expect_reply(99, 3, BYTES("\x01"));
    deliver(request(4, VALUE, 22, text, sizeof text));
    expect_reply(22, 4, BYTES("\x01"));
    deliver(request(5, VALUE, 255, text, sizeof text - 1));
    expect_reply(255, 5, text, sizeof text);
    expect_ignored(request(5, READ, 5, BYTES("")), CF_REPLAYED);
}

static void bad_frames_change_nothing(void)
{
    static const char *const not_utf8[] = {
        "\x80",         "\xC0\x80",         "\xC2",         "\xC2z",        "\xE0\x9F\xBF",     "\xED\xA0\x80",
        "\xED\xBF\xBF", "\xF0\x8F\xBF\xBF", "\xF0\x90\x80", "\xBF\xBF\xBF", "\xF4\x90\x80\x80", "\xF8\x90\x80\x80",
    };
    const uint64_t huge = CF_MAX_COUNTER;
    start_afresh();
    expect_ignored(framed(READ, device.key, 31), CF_NOT_SEALED);
    expect_ignored(sealed(huge, READ, BYTES("bts-01\x05")), CF_WRONG_DIRECTION);
    expect_ignored(request(huge, REPLY, 5, BYTES("\1\0\0\0\0\0\0\0\1")), CF_WRONG_DIRECTION);
    expect_ignored(request(0, READ, 5, BYTES("")), CF_REPLAYED);
    expect_ignored(sealed(TO_NODE | huge, READ, BYTES("bts-02\x05")), CF_WRONG_ID);
    expect_ignored(sealed(TO_NODE | huge, READ, BYTES("bts-01")), CF_WRONG_ID);
    expect_ignored(sealed(TO_NODE | huge, READ, BYTES("")), CF_WRONG_ID);
    expect_ignored(request(huge, READ, 5, BYTES("x")), CF_BAD_VALUE);
    expect_ignored(request(huge, VALUE, 20, BYTES("123")), CF_BAD_VALUE);
    expect_ignored(request(huge, VALUE, 20, BYTES("12345")), CF_BAD_VALUE);
    expect_ignored(request(huge, VALUE, 10, BYTES("\0\0\x80\xFF")), CF_BAD_VALUE);
    expect_ignored(request(huge, VALUE, 0, BYTES("\0\0\xC0\x7F")), CF_BAD_VALUE);
    for (size_t i = 0; i < COUNT(not_utf8); i++) {
        expect_ignored(request(huge, VALUE, 255, (const uint8_t *)not_utf8[i], strlen(not_utf8[i])), CF_BAD_VALUE);
    }
    for (size_t at = 4; at < 48; at++) {
        packet *frame = request(huge, VALUE, 20, BYTES("\1\0\0\0"));
        frame->bytes[at] ^= 1;
        mend_crc(frame);
        expect_ignored(frame, at >= 5 && at < 9 ? CF_OTHER_DEVICE : CF_BAD_TAG);
    }

    deliver(request(1, VALUE, 20, BYTES("\1\0\0\0")));
    expect_reply(20, 1, BYTES("\0\1\0\0\0"));
    CHECK(cf_start(&device, PAGE_SIZE) == CF_OK);
    expect_ignored(request(1, VALUE, 20, BYTES("\1\0\0\0")), CF_REPLAYED);
}

static void frames_of_every_length_are_sent(void)
{
    static uint8_t plaintext[1024 - 32 - 6];
    start_afresh();
    fill_random(plaintext, sizeof plaintext);
    for (size_t length = 0; length < sizeof plaintext; length++) {
        CHECK(cf_send_command(0, plaintext[0], plaintext + 1, length) == CF_OK);
        CHECK(expect_sent(0, plaintext, 1 + length) == 1 + length);
    }
    CHECK(cf_send_command(4, 0, plaintext, sizeof plaintext) == CF_TOO_LONG);
    CHECK(cf_send_command(4, 0, plaintext, SIZE_MAX) == CF_TOO_LONG && port.output_count == 0);
}

static void nothing_is_sent_without_random_bytes(void)
{
    start_afresh();
    port.no_random = true;
    CHECK(cf_send_reading(0) == CF_NO_RANDOM);
    deliver(request(1, READ, 5, BYTES("")));
    CHECK(last_error == CF_NO_RANDOM);
    port.no_random = false;
    port.random_writes_nothing = true;
    CHECK(cf_send_reading(0) == CF_NO_RANDOM && port.output_count == 0);

    port.fixed_random = (const uint8_t *)"stuck!";
    CHECK(cf_send_command(9, 0, NULL, 0) == CF_OK && expect_sent(9, BYTES("\0")) == 1);
    CHECK(cf_send_reading(0) == CF_NO_RANDOM && port.output_count == 0);
}

static void misuse_is_refused(void)
{
    const union {
        uint32_t bits;
        float real;
    } infinity = {0x7F800000};
    int32_t integer = 77;
    start_afresh();
    CHECK(cf_set_real(0, infinity.real) == CF_BAD_VALUE && cf_set_string(255, "\xFF", 1) == CF_BAD_VALUE);
    CHECK(cf_set_string(255, "", CF_STRING_CAPACITY + 1) == CF_TOO_LONG && cf_set_string(255, NULL, 0) == CF_OK);
    CHECK(cf_set_integer(0, 1) == CF_NO_SUCH_REGISTER && cf_send_reading(99) == CF_NO_SUCH_REGISTER);
    CHECK(cf_get_integer(0, &integer) == CF_NO_SUCH_REGISTER && integer == 77);
    CHECK(cf_send_command(VALUE, 0, NULL, 0) == CF_BAD_ARGUMENT &&
          cf_send_command(REPLY, 0, NULL, 0) == CF_BAD_ARGUMENT);

    cf_device bad = device;
    bad.id_length = 256;
    CHECK(cf_start(&bad, PAGE_SIZE) == CF_BAD_ARGUMENT);
    bad.id_length = 6;
    memset(bad.key, 0, sizeof bad.key);
    CHECK(cf_start(&bad, PAGE_SIZE) == CF_BAD_ARGUMENT && cf_start(NULL, PAGE_SIZE) == CF_BAD_ARGUMENT);
    CHECK(cf_start(&device, 32) == CF_BAD_ARGUMENT && cf_start(&device, 80) == CF_BAD_ARGUMENT);

    /* Flash that cannot be read must not pass for flash that is empty. */
    port.reads_fail = true;
    CHECK(cf_start(&device, PAGE_SIZE) == CF_FLASH_FAILED);
    port.reads_fail = false;
    CHECK(cf_send_reading(0) == CF_NOT_STARTED && cf_send_command(9, 0, NULL, 0) == CF_NOT_STARTED);
    CHECK(cf_advance(1) == CF_NOT_STARTED && cf_set_integer(5, 1) == CF_NOT_STARTED);
    expect_ignored(request(1, READ, 5, BYTES("")), CF_NOT_STARTED);
}

static void counters_end_and_never_wrap(void)
{
    start_afresh();
    CHECK(cf_advance(CF_MAX_COUNTER) == CF_BAD_ARGUMENT && cf_advance(CF_MAX_COUNTER - 1) == CF_OK);
    CHECK(cf_start(&device, PAGE_SIZE) == CF_OK && cf_advance(5) == CF_OK);
    CHECK(cf_send_command(9, 0, NULL, 0) == CF_OK && expect_sent(9, BYTES("\0")) == CF_MAX_COUNTER);
    CHECK(cf_send_reading(0) == CF_COUNTERS_EXHAUSTED);
    CHECK(cf_start(&device, PAGE_SIZE) == CF_OK && cf_send_reading(0) == CF_COUNTERS_EXHAUSTED);
    CHECK(port.output_count == 0);
}

/* The whole node, where counter_tests.c has the store alone: nothing acts or leaves before its record is written. */
static void survives_flash_failure(unsigned operation, tear how)
{
    uint64_t newest_sent = 0;
    uint64_t newest_handled = 0;
    start_afresh();
    port.fault = REPORTED;
    port.faulty[0] = operation;
    port.tears[0] = how;
    port.fault_lasts = true;
    for (uint64_t counter = 1; counter <= 6; counter++) {
        const unsigned before = handled;
        deliver(request(counter, 0x80, 0, BYTES("x")));
        newest_handled = handled > before ? counter : newest_handled;
        if (cf_send_command(9, 0, NULL, 0) == CF_OK) {
            const uint64_t sent = expect_sent(9, BYTES("\0"));
            CHECK(sent > newest_sent);
            newest_sent = sent;
        }
        port.fault_lasts = port.operations < operation;
        CHECK(port.output_count == 0 && cf_start(&device, PAGE_SIZE) == CF_OK);
        expect_ignored(request(newest_handled, 0x80, 0, BYTES("x")), CF_REPLAYED);
    }
    CHECK(handled >= 5 && newest_sent > 4000 && port.operations >= operation);
}

void test_node(void)
{
    default_handlers_store_each_type();
    handlers_of_the_application_replace_them();
    refusals_are_answered_and_use_up_the_counter();
    bad_frames_change_nothing();
    frames_of_every_length_are_sent();
    nothing_is_sent_without_random_bytes();
    misuse_is_refused();
    counters_end_and_never_wrap();
    for (unsigned operation = 1; operation <= 15; operation++) {
        for (tear how = NOTHING_DONE; how < TEAR_COUNT; how++) {
            survives_flash_failure(operation, how);
        }
    }
}
