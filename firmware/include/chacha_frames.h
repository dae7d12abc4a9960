/* A node that exchanges sealed frames over a UART. docs/firmware.md has the porting guide and the protocol.
 *
 * cf_receive and cf_can_receive are for the UART's interrupt, on the core that runs the rest. The cf_aead functions
 * keep no state. Call everything else from one thread, and never from an interrupt.
 *
 * SPDX-License-Identifier: MIT */
#ifndef CHACHA_FRAMES_H
#define CHACHA_FRAMES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CF_EXTERN extern "C"
extern "C" {
#else
#define CF_EXTERN extern
#endif

#define CF_KEY_SIZE 32
#define CF_NONCE_SIZE 12
#define CF_TAG_SIZE 16
#define CF_MAX_COUNTER ((UINT64_C(1) << 47) - 1)
#define CF_FLASH_RECORD_SIZE 32

#define CF_WEAK __attribute__((weak))

typedef enum {
    CF_OK,

    CF_NOT_STARTED,        /* cf_start has not succeeded. */
    CF_BUSY,               /* cf_start was called from a handler. */
    CF_BAD_ARGUMENT,       /* See the function that returned it. */
    CF_NO_SUCH_REGISTER,   /* The device has no register of that ID and type. */
    CF_TOO_LONG,           /* For the register, or for a frame. */
    CF_NO_RANDOM,          /* The port gave no random bytes, or zeros, or the same as last time. */
    CF_FLASH_FAILED,       /* The port could not read or erase, or no slot that was tried took the record. */
    CF_COUNTERS_EXHAUSTED, /* The device needs a new number and key. */

    CF_NOT_SEALED,      /* The frame is too short to hold a nonce and a tag. */
    CF_OTHER_DEVICE,    /* It has another device's number. */
    CF_WRONG_DIRECTION, /* It comes from a node. */
    CF_BAD_TAG,         /* It was forged or damaged, or sealed with another key. */
    CF_REPLAYED,        /* Its counter is not above the last one accepted. */
    CF_WRONG_ID,        /* Its plaintext does not start with this device's ID and a register. */
    CF_BAD_VALUE        /* A wrong length, a real that is not finite, or text that is not UTF-8. */
} cf_status;

/* ---- The port: the functions that you write. They must not call the library ---- */

/* Transmits or queues all the bytes before it returns. A frame comes in pieces of up to 64. */
void cf_port_uart_write(const uint8_t *bytes, size_t count);

/* A clock that starts anywhere and wraps at 2^32. */
uint32_t cf_port_milliseconds(void);

/* Gives bytes that nobody can predict and that differ after each reset, or returns false. Then the node sends
 * nothing, not even a reply. */
bool cf_port_random(uint8_t *bytes, size_t count);

/* Two pages, 0 and 1, that nothing else uses. An erase sets every byte of one to FF. Offsets are multiples of the
 * record's size, and a record is written only where the flash reads as erased. `record` may be unaligned. Each function
 * returns when the operation has ended, with false if it failed. A read must come from the cells, never from a cache.
 * An erase need not verify: the library skips a slot with a stuck bit, but cannot use a page whose erase failed. */
bool cf_port_flash_read(unsigned page, uint32_t offset, uint8_t record[CF_FLASH_RECORD_SIZE]);
bool cf_port_flash_write(unsigned page, uint32_t offset, const uint8_t record[CF_FLASH_RECORD_SIZE]);
bool cf_port_flash_erase(unsigned page);

/* ---- The device ---- */

typedef enum { CF_INTEGER, CF_REAL, CF_STRING } cf_type;

/* CF_DEFINE_DEVICE fills these in. */
typedef struct {
    const char *name;
    cf_type type;
    uint8_t id;
    bool writable;
    uint16_t length;
    uint16_t capacity;
    uint8_t *value; /* As a frame carries it. */
    union {
        bool (*integer)(int32_t value);
        bool (*real)(float value);
        bool (*string)(const char *text, size_t length);
    } handler;
} cf_register;

typedef struct {
    uint32_t number;
    const char *id;
    size_t id_length;
    uint8_t key[CF_KEY_SIZE];
    cf_register *registers;
    size_t register_count;
} cf_device;

/* The bytes of RAM that each string register gets. A longer write is refused. */
#ifndef CF_STRING_CAPACITY
#define CF_STRING_CAPACITY 64
#endif
#if CF_STRING_CAPACITY < 1 || CF_STRING_CAPACITY > 727
#error "CF_STRING_CAPACITY must be 1 to 727, which is what a reply holds beside the longest ID."
#endif

/* Defines `const cf_device name` from the header that `chacha-frames header` wrote. Use it once, outside any function,
 * in a C file. The spare register at the end is there because C has no empty arrays. */
/* clang-format off */
#define CF_DEFINE_DEVICE(name)                                                      \
    static cf_register name##_registers[] = {CF_DEVICE_REGISTERS(CF_REGISTER) {0}}; \
    const cf_device name = {                                                        \
        CF_DEVICE_NUMBER, CF_DEVICE_ID, sizeof CF_DEVICE_ID - 1, CF_DEVICE_KEY,     \
        name##_registers, sizeof name##_registers / sizeof(cf_register) - 1}

#define CF_REGISTER(id, name, type, writable) {name, CF_##type, id, writable, CF_STORAGE_##type(cf_on_write_##id)},
#define CF_STORAGE_INTEGER(handler) 4, 4, (uint8_t[4]){0}, {.integer = (handler)}
#define CF_STORAGE_REAL(handler) 4, 4, (uint8_t[4]){0}, {.real = (handler)}
#define CF_STORAGE_STRING(handler) 0, CF_STRING_CAPACITY, (uint8_t[CF_STRING_CAPACITY]){0}, {.string = (handler)}
/* clang-format on */

/* ---- Handlers: weak functions that you may define. They run inside cf_poll, and may send ---- */

/* With CF_REQUIRE_HANDLERS defined for the whole build there are no defaults. The linker then searches archives for
 * cf_on_command, cf_on_error and the handler of each writable register, and fails if it lacks one. */
#ifdef CF_REQUIRE_HANDLERS
#define CF_LINKAGE_true
#else
#define CF_LINKAGE_true CF_WEAK
#endif
#define CF_LINKAGE_false CF_WEAK
#define CF_LINKAGE_1 CF_LINKAGE_true
#define CF_LINKAGE_0 CF_LINKAGE_false

/* The device's header declares one for each register, such as `bool cf_on_write_5(int32_t value)`. The default stores
 * the value. Yours returns false to refuse, or stores what the reply should carry with cf_set_integer or its like.
 * `text` has no terminator, and is wiped when the handler returns. */
#define CF_DECLARE_HANDLER(id, name, type, writable)                             \
    CF_EXTERN CF_LINKAGE_##writable bool cf_on_write_##id(CF_PARAMETERS_##type); \
    CF_FORBID_OVERLOADS(cf_on_write_##id, CF_##type == CF_STRING ? 2 : 1)
#define CF_PARAMETERS_INTEGER int32_t value
#define CF_PARAMETERS_REAL float value
#define CF_PARAMETERS_STRING const char *text, size_t length

/* An accepted frame with a command of the application's. The default ignores it. */
void cf_on_command(uint8_t command, uint8_t register_id, const uint8_t *body, size_t length);

/* Why a frame that passed its CRC was not acted on, or why its reply was not sent. A request that got a refusal is no
 * error. The default does nothing. */
void cf_on_error(cf_status status);

/* ---- The node ---- */

/* Reads the counters from flash, and writes nothing. `device` must outlive the node. CF_BAD_ARGUMENT means a key of
 * zeros, an ID that is not 1 to 255 bytes, or a page that is not a whole number of records, two or more. */
cf_status cf_start(const cf_device *device, uint32_t flash_page_size);

/* Puts a byte from the UART in the ring buffer. Returns false, and drops the byte, if that is full. */
bool cf_receive(uint8_t byte);
bool cf_can_receive(void);

/* Takes what the ring buffer holds, and acts on and answers each good frame. Call it often, with or without input. */
void cf_poll(void);

/* These change a register, also a read-only one, and send nothing. */
cf_status cf_set_integer(uint8_t register_id, int32_t value);
cf_status cf_set_real(uint8_t register_id, float value);
cf_status cf_set_string(uint8_t register_id, const char *text, size_t length);

/* These leave their outputs alone on failure. `text` points into the register, and has no terminator. */
cf_status cf_get_integer(uint8_t register_id, int32_t *value);
cf_status cf_get_real(uint8_t register_id, float *value);
cf_status cf_get_string(uint8_t register_id, const char **text, size_t *length);

/* Sends a register's present value as a reading. On failure nothing was transmitted. */
cf_status cf_send_reading(uint8_t register_id);

/* Sends a command of the application's. CF_BAD_ARGUMENT means command 1, 2 or 3, which are the protocol's. */
cf_status cf_send_command(uint8_t command, uint8_t register_id, const uint8_t *body, size_t length);

/* Makes later frames count from above `counter`, for a node whose flash was lost. It never moves back.
 * CF_BAD_ARGUMENT means that no counter would be left. */
cf_status cf_advance(uint64_t counter);

/* ---- ChaCha20-Poly1305 of RFC 8439, by itself ---- */

/* Output and input may start at the same address, and must not overlap otherwise. Never repeat a nonce under a key,
 * and do not use the device's key here. */
void cf_aead_encrypt(uint8_t *ciphertext, uint8_t tag[CF_TAG_SIZE], const uint8_t *plaintext, uint32_t length,
                     const uint8_t nonce[CF_NONCE_SIZE], const uint8_t key[CF_KEY_SIZE], const uint8_t *associated,
                     uint32_t associated_length);

/* Checks the tag before it decrypts. If that is wrong, it fills `plaintext` with zeros and returns false. */
__attribute__((warn_unused_result)) bool cf_aead_decrypt(uint8_t *plaintext, const uint8_t *ciphertext, uint32_t length,
                                                         const uint8_t tag[CF_TAG_SIZE],
                                                         const uint8_t nonce[CF_NONCE_SIZE],
                                                         const uint8_t key[CF_KEY_SIZE], const uint8_t *associated,
                                                         uint32_t associated_length);

#ifdef __cplusplus
}
#endif

/* ---- For the compiler ---- */

/* In C++ a handler with other parameter types, such as int where int32_t is long, is an overload that nothing calls.
 * A template is instantiated at the end of the file, where it sees such an overload: a call with arguments that convert
 * to any type must find one function at the right count of arguments, and none at another. */
#if defined __cplusplus && __cplusplus >= 201103L
extern "C++" {
struct cf_any {
    template <class T> operator T &() const;
};
}
/* clang-format off */
#define CF_FORBID_OVERLOADS(handler, count) extern "C++" {                                                            \
    template <class... A> constexpr auto handler##_fits(int, A... any) -> decltype((void)handler(any...), true)       \
    { return sizeof...(any) == (count); }                                                                             \
    template <class... A> constexpr bool handler##_fits(long, A...) { return sizeof...(A) != (count); }               \
    template <class A> void handler##_check(A)                                                                        \
    {                                                                                                                 \
        static_assert(handler##_fits(0, A()) && handler##_fits(0, A(), A()) && handler##_fits(0, A(), A(), A()) &&    \
                      handler##_fits(0, A(), A(), A(), A()),                                                          \
                      #handler " would never run: it needs exactly the parameter types in chacha_frames.h");          \
    }                                                                                                                 \
    inline void handler##_check() { handler##_check(cf_any()); } }
/* clang-format on */
#else
#define CF_FORBID_OVERLOADS(handler, count)
#endif

CF_FORBID_OVERLOADS(cf_on_command, 4)
CF_FORBID_OVERLOADS(cf_on_error, 1)

#endif
