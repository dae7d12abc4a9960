/* The one node of this program: its state, and what it does with a request. */
#include "parser.h"
#include "registers.h"
#include "sealing.h"

enum { MAX_ID_LENGTH = 255 };

/* A reply's body starts with the request's counter and one of these. */
enum { AT_VERDICT = 8, GRANTED = 0, REFUSED = 1 };

static cf_ring ring;
static cf_parser parser;
static cf_session session; /* Its device is NULL until cf_start has succeeded. */
static bool polling;

#ifndef CF_REQUIRE_HANDLERS
CF_WEAK void cf_on_command(uint8_t command, uint8_t register_id, const uint8_t *body, size_t length)
{
    (void)command, (void)register_id, (void)body, (void)length;
}

CF_WEAK void cf_on_error(cf_status status)
{
    (void)status;
}
#endif

static bool has_key(const cf_device *device)
{
    uint8_t bits = 0;
    for (size_t i = 0; i < CF_KEY_SIZE; i++) {
        bits |= device->key[i];
    }
    return bits != 0;
}

cf_status cf_start(const cf_device *device, uint32_t flash_page_size)
{
    if (polling) {
        return CF_BUSY;
    }
    session.device = NULL;
    if (device == NULL || !has_key(device) || device->id_length == 0 || device->id_length > MAX_ID_LENGTH ||
        flash_page_size < 2 * CF_FLASH_RECORD_SIZE || flash_page_size % CF_FLASH_RECORD_SIZE != 0) {
        return CF_BAD_ARGUMENT;
    }
    const cf_status status = cf_counters_load(&session.counters, flash_page_size);
    if (status == CF_OK) {
        session.device = device;
    }
    return status;
}

bool cf_receive(uint8_t byte)
{
    return cf_ring_put(&ring, byte);
}

bool cf_can_receive(void)
{
    return cf_ring_count(&ring) < CF_RING_SIZE;
}

static cf_status check_body(const cf_message *request, const cf_register *target)
{
    switch (request->command) {
    case CF_COMMAND_VALUE:
        /* A write to a register that the node lacks is accepted, so that it can be refused with a reply. */
        return target == NULL || cf_value_is_valid(target->type, request->body, request->length) ? CF_OK : CF_BAD_VALUE;
    case CF_COMMAND_READ:
        return request->length == 0 ? CF_OK : CF_BAD_VALUE;
    case CF_COMMAND_REPLY:
        return CF_WRONG_DIRECTION;
    default:
        return CF_OK;
    }
}

/* With no register, a refusal. */
static cf_status reply(uint8_t register_id, uint64_t request_counter, const cf_register *granted)
{
    uint8_t prefix[AT_VERDICT + 1] = {[AT_VERDICT] = REFUSED};
    cf_store48(prefix, request_counter);
    cf_message message = {CF_COMMAND_REPLY, register_id, prefix, sizeof prefix, NULL, 0};
    if (granted != NULL) {
        prefix[AT_VERDICT] = GRANTED;
        message.body = granted->value;
        message.length = granted->length;
    }
    return cf_seal(&session, &message);
}

static cf_status serve(uint8_t *frame, size_t data_length)
{
    cf_message request;
    uint64_t counter = 0;
    cf_status status = cf_open(&session, frame, data_length, &request, &counter);
    if (status != CF_OK) {
        return status;
    }
    cf_register *target = cf_register_find(session.device, request.register_id);
    status = check_body(&request, target);
    if (status != CF_OK) {
        return status;
    }
    status = cf_counters_accept(&session.counters, counter);
    if (status != CF_OK) {
        return status;
    }

    if (request.command != CF_COMMAND_VALUE && request.command != CF_COMMAND_READ) {
        cf_on_command(request.command, request.register_id, request.body, request.length);
        return CF_OK;
    }
    const bool granted = target != NULL && (request.command == CF_COMMAND_READ ||
                                            cf_register_write(target, request.body, request.length));
    return reply(request.register_id, counter, granted ? target : NULL);
}

static void on_frame(uint8_t *frame, size_t data_length)
{
    const cf_status status = session.device != NULL ? serve(frame, data_length) : CF_NOT_STARTED;
    cf_wipe(frame + CF_AT_DATA, data_length);
    if (status != CF_OK) {
        cf_on_error(status);
    }
}

void cf_poll(void)
{
    /* A handler that waits by polling would otherwise move the frame that it is handling. */
    if (!polling) {
        polling = true;
        cf_parser_poll(&parser, &ring, on_frame);
        polling = false;
    }
}

static cf_status find(uint8_t register_id, cf_register **found)
{
    if (session.device == NULL) {
        return CF_NOT_STARTED;
    }
    *found = cf_register_find(session.device, register_id);
    return *found != NULL ? CF_OK : CF_NO_SUCH_REGISTER;
}

static cf_status find_typed(uint8_t register_id, cf_type type, cf_register **found)
{
    const cf_status status = find(register_id, found);
    return status == CF_OK && (*found)->type != type ? CF_NO_SUCH_REGISTER : status;
}

static cf_status set(uint8_t register_id, cf_type type, const uint8_t *value, size_t length)
{
    cf_register *target = NULL;
    const cf_status status = find_typed(register_id, type, &target);
    return status == CF_OK ? cf_register_store(target, value, length) : status;
}

static cf_status set_number(uint8_t register_id, cf_type type, cf_number number)
{
    uint8_t value[4];
    cf_store32(value, number.bits);
    return set(register_id, type, value, sizeof value);
}

cf_status cf_set_integer(uint8_t register_id, int32_t value)
{
    return set_number(register_id, CF_INTEGER, (cf_number){.integer = value});
}

cf_status cf_set_real(uint8_t register_id, float value)
{
    return set_number(register_id, CF_REAL, (cf_number){.real = value});
}

cf_status cf_set_string(uint8_t register_id, const char *text, size_t length)
{
    return set(register_id, CF_STRING, (const uint8_t *)text, length);
}

cf_status cf_get_integer(uint8_t register_id, int32_t *value)
{
    cf_register *source = NULL;
    const cf_status status = find_typed(register_id, CF_INTEGER, &source);
    if (status == CF_OK) {
        *value = (cf_number){cf_load32(source->value)}.integer;
    }
    return status;
}

cf_status cf_get_real(uint8_t register_id, float *value)
{
    cf_register *source = NULL;
    const cf_status status = find_typed(register_id, CF_REAL, &source);
    if (status == CF_OK) {
        *value = (cf_number){cf_load32(source->value)}.real;
    }
    return status;
}

cf_status cf_get_string(uint8_t register_id, const char **text, size_t *length)
{
    cf_register *source = NULL;
    const cf_status status = find_typed(register_id, CF_STRING, &source);
    if (status == CF_OK) {
        *text = (const char *)source->value;
        *length = source->length;
    }
    return status;
}

cf_status cf_send_reading(uint8_t register_id)
{
    cf_register *source = NULL;
    const cf_status status = find(register_id, &source);
    if (status != CF_OK) {
        return status;
    }
    return cf_seal(&session, &(cf_message){CF_COMMAND_VALUE, register_id, NULL, 0, source->value, source->length});
}

cf_status cf_send_command(uint8_t command, uint8_t register_id, const uint8_t *body, size_t length)
{
    if (session.device == NULL) {
        return CF_NOT_STARTED;
    }
    if (command >= CF_COMMAND_VALUE && command <= CF_COMMAND_REPLY) {
        return CF_BAD_ARGUMENT;
    }
    return cf_seal(&session, &(cf_message){command, register_id, NULL, 0, body, length});
}

cf_status cf_advance(uint64_t counter)
{
    if (session.device == NULL) {
        return CF_NOT_STARTED;
    }
    return counter < CF_MAX_COUNTER ? cf_counters_advance(&session.counters, counter) : CF_BAD_ARGUMENT;
}
