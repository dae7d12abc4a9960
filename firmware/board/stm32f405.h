/* The few registers and interrupts in use, from ST's RM0090 and Arm's Armv7-M manual. */
#ifndef STM32F405_H
#define STM32F405_H

#include <stdint.h>

/* QEMU's board runs at this rate from reset. A real one starts at 16 MHz. */
#define CORE_HZ 168000000U

typedef struct {
    uint32_t control, reload, current;
} systick_registers;
#define SYSTICK ((volatile systick_registers *)0xE000E010)
enum { SYSTICK_ENABLE = 1, SYSTICK_INTERRUPT = 2, SYSTICK_CORE_CLOCK = 4 };

typedef struct {
    uint32_t status, data, baud_rate, control;
} usart_registers;
#define USART1 ((volatile usart_registers *)0x40011000)
enum { USART_ORE = 1 << 3, USART_RXNE = 1 << 5, USART_TXE = 1 << 7 };
enum { USART_RE = 1 << 2, USART_TE = 1 << 3, USART_RXNEIE = 1 << 5, USART_UE = 1 << 13 };
enum { USART1_IRQ = 37 };

#define FLASH_ACCESS_CONTROL (*(volatile uint32_t *)0x40023C00)
enum { FLASH_DCEN = 1 << 10, FLASH_DCRST = 1 << 12 };

#define NVIC_ENABLE ((volatile uint32_t *)0xE000E100)
#define NVIC_DISABLE ((volatile uint32_t *)0xE000E180)

void on_reset(void);
void on_systick(void);
void on_usart1(void);

#endif
