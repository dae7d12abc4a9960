/* QEMU has the USART and SysTick. It lacks the random generator and the flash controller, so the host's files stand in
 * for those. It also needs no clocks or pins set up, as a real board does. */
#include "port.h"
#include "chacha_frames.h"
#include "semihosting.h"
#include "stm32f405.h"
#include <string.h>

#define USART1_IRQ_BIT (1U << USART1_IRQ % 32)

static volatile uint32_t milliseconds;
static uintptr_t random_file;
static uintptr_t flash_file;

void port_start(void)
{
    random_file = host_open("/dev/urandom", HOST_READ);
    flash_file = host_open("/dev/fd/9", HOST_UPDATE); /* The script `emulate` opens and locks it. */

    SYSTICK->reload = CORE_HZ / 1000 - 1;
    SYSTICK->control = SYSTICK_ENABLE | SYSTICK_INTERRUPT | SYSTICK_CORE_CLOCK;
    USART1->baud_rate = CORE_HZ / 2 / 115200;
    USART1->control = USART_UE | USART_TE | USART_RE | USART_RXNEIE;
}

void on_systick(void)
{
    milliseconds++;
}

void on_usart1(void)
{
    /* QEMU has no baud rate: it delivers the next byte as soon as this one is read. So a full ring leaves it unread. */
    if (!cf_can_receive()) {
        NVIC_DISABLE[USART1_IRQ / 32] = USART1_IRQ_BIT;
        return;
    }

    /* An overrun raises this interrupt too, even with no byte waiting, until the status and then the data are read. */
    const uint32_t status = USART1->status;
    if (status & (USART_RXNE | USART_ORE)) {
        const uint8_t byte = (uint8_t)USART1->data;
        if (status & USART_RXNE) {
            cf_receive(byte);
        }
    }
}

void port_wait(void)
{
    NVIC_ENABLE[USART1_IRQ / 32] = USART1_IRQ_BIT;
    __asm__ volatile("wfi");
}

void cf_port_uart_write(const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        while (!(USART1->status & USART_TXE)) {
        }
        USART1->data = bytes[i];
    }
}

uint32_t cf_port_milliseconds(void)
{
    return milliseconds;
}

bool cf_port_random(uint8_t *bytes, size_t count)
{
    return host_read(random_file, bytes, count);
}

/* A write also changes the data cache and an erase does not, so a read through it shows nothing about the cells. */
static void reset_data_cache(void)
{
    const uint32_t setting = FLASH_ACCESS_CONTROL;
    const uint32_t off = setting & ~(uint32_t)FLASH_DCEN;
    FLASH_ACCESS_CONTROL = off;
    FLASH_ACCESS_CONTROL = off | FLASH_DCRST;
    FLASH_ACCESS_CONTROL = off;
    FLASH_ACCESS_CONTROL = setting;
}

bool cf_port_flash_read(unsigned page, uint32_t offset, uint8_t record[CF_FLASH_RECORD_SIZE])
{
    reset_data_cache();
    return host_seek(flash_file, page * FLASH_PAGE_SIZE + offset) &&
           host_read(flash_file, record, CF_FLASH_RECORD_SIZE);
}

bool cf_port_flash_write(unsigned page, uint32_t offset, const uint8_t record[CF_FLASH_RECORD_SIZE])
{
    /* A word at a time, as the chip does, so that a kill can tear the record. */
    bool written = host_seek(flash_file, page * FLASH_PAGE_SIZE + offset);
    for (size_t i = 0; written && i < CF_FLASH_RECORD_SIZE; i += 4) {
        written = host_write(flash_file, record + i, 4);
    }
    return written;
}

bool cf_port_flash_erase(unsigned page)
{
    uint8_t erased[CF_FLASH_RECORD_SIZE];
    memset(erased, 0xFF, sizeof erased);
    bool written = host_seek(flash_file, page * FLASH_PAGE_SIZE);
    for (size_t i = 0; written && i < FLASH_PAGE_SIZE; i += sizeof erased) {
        written = host_write(flash_file, erased, sizeof erased);
    }
    return written;
}
