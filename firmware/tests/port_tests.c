/* board/port.c, against a model of what RM0090 describes and QEMU lacks: an overrun, and the flash's data cache. */
#include "stm32f405.h"
#include "test.h"

static struct {
    uint32_t status, data_register[1], baud_rate, control;
} usart;
static uint32_t access_control;
static unsigned cache_resets;
static unsigned bytes_received;

/* A read of the data, after one of the status, clears both flags. */
static int touch_data(void)
{
    usart.status &= ~(uint32_t)(USART_RXNE | USART_ORE);
    return 0;
}

/* Each access sees what the one before it wrote. A reset counts only while the cache is off. */
static volatile uint32_t *touch_access_control(void)
{
    cache_resets += (access_control & (FLASH_DCEN | FLASH_DCRST)) == FLASH_DCRST;
    return &access_control;
}

#undef USART1
#undef FLASH_ACCESS_CONTROL
#define USART1 (&usart)
#define FLASH_ACCESS_CONTROL (*touch_access_control())
#define data data_register[touch_data()]
#include "port.c" // NOLINT(bugprone-suspicious-include)

bool cf_can_receive(void)
{
    return true;
}

bool cf_receive(uint8_t byte)
{
    CHECK(byte == 'x');
    bytes_received++;
    return true;
}

static void the_interrupt_ends(uint32_t status, unsigned bytes)
{
    usart.status = status;
    usart.data_register[0] = 'x';
    bytes_received = 0;
    on_usart1();
    CHECK(usart.status == 0 && bytes_received == bytes);
}

static void a_read_passes_the_cache(uint32_t setting)
{
    uint8_t record[CF_FLASH_RECORD_SIZE];
    access_control = setting;
    cache_resets = 0;
    CHECK(cf_port_flash_read(0, 0, record));
    CHECK(cache_resets == 1 && access_control == setting);
}

int main(void)
{
    enum { FIVE_WAIT_STATES = 5 };
    port_start();
    the_interrupt_ends(USART_RXNE, 1);
    the_interrupt_ends(USART_RXNE | USART_ORE, 1);
    the_interrupt_ends(USART_ORE, 0);
    a_read_passes_the_cache(FIVE_WAIT_STATES | FLASH_DCEN);
    a_read_passes_the_cache(FIVE_WAIT_STATES);
    print("The port passed.\n");
    return 0;
}
