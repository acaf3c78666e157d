/* A stand-in for NuttX's header: only what the driver uses. */
#pragma once

enum { GPIOC_WRITE = 100, GPIOC_READ, GPIOC_PINTYPE };
enum gpio_pintype_e { GPIO_INPUT_PIN, GPIO_OUTPUT_PIN, GPIO_OUTPUT_PIN_OPENDRAIN };
