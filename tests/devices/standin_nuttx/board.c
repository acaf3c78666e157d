/*
 * The native firmware with the NuttX drivers, on a stand-in for a NuttX board. Each device node is
 * a text file of the same path under the folder $STANDIN_BOARD:
 *
 *   a pin    "in" or "out", and then each level that it has had; the last is the present one
 *   a PWM    "pwm", and then a line for each start and stop
 *   a topic  "topic", and then the two floats of each sample
 */
#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <nuttx/fs/fs.h>
#include <nuttx/ioexpander/gpio.h>
#include <nuttx/sensors/ioctl.h>
#include <nuttx/sensors/sensor.h>
#include <nuttx/timers/pwm.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drivers/user.h"
#include "ports/nuttx/drivers.h"

struct standin_node {
    FILE *stream;
    char type[8];
    struct pwm_info_s pwm;
};

typedef struct {
    uint64_t timestamp;
    float values[2];
} topic_sample;

int file_open(struct file *file, const char *path, int flags, ...)
{
    (void)flags;
    char whole[512];
    snprintf(whole, sizeof whole, "%s%s", getenv("STANDIN_BOARD"), path);
    FILE *stream = fopen(whole, "r+");
    if (!stream) {
        return -ENOENT;
    }
    setbuf(stream, NULL);
    file->node = calloc(1, sizeof *file->node);
    file->node->stream = stream;
    return fscanf(stream, "%7s", file->node->type) == 1 ? 0 : -EIO;
}

int file_close(struct file *file)
{
    fclose(file->node->stream);
    free(file->node);
    return 0;
}

static bool next_sample(FILE *stream, topic_sample *sample)
{
    clearerr(stream);
    return fscanf(stream, "%f %f", &sample->values[0], &sample->values[1]) == 2;
}

ssize_t file_read(struct file *file, void *buffer, size_t size)
{
    return next_sample(file->node->stream, buffer) ? (ssize_t)size : -ENODATA;
}

static int pin_ioctl(struct standin_node *pin, int request, unsigned long argument)
{
    if (request == GPIOC_PINTYPE) {
        *(enum gpio_pintype_e *)argument = pin->type[0] == 'o' ? GPIO_OUTPUT_PIN : GPIO_INPUT_PIN;
    } else if (request == GPIOC_WRITE) {
        fseek(pin->stream, 0, SEEK_END);
        fprintf(pin->stream, " %lu", argument);
    } else if (request == GPIOC_READ) {
        fseek(pin->stream, -1, SEEK_END);
        int level = fgetc(pin->stream);
        *(bool *)argument = level == '1';
        return level == '0' || level == '1' ? 0 : -EIO;
    } else {
        return -ENOTTY;
    }
    return 0;
}

static int pwm_ioctl(struct standin_node *node, int request, unsigned long argument)
{
    fseek(node->stream, 0, SEEK_END);
    if (request == PWMIOC_SETCHARACTERISTICS) {
        node->pwm = *(struct pwm_info_s *)argument;
    } else if (request == PWMIOC_START) {
        fprintf(node->stream, "\n%u Hz, duty %u", node->pwm.frequency, node->pwm.duty);
    } else if (request == PWMIOC_STOP) {
        fprintf(node->stream, "\nstop");
    } else if (request != PWMIOC_GETCHARACTERISTICS) {
        return -ENOTTY;
    }
    return 0;
}

static int topic_ioctl(struct standin_node *topic, int request, unsigned long argument)
{
    if (request == SNIOC_GET_STATE) {
        ((struct sensor_state_s *)argument)->esize = sizeof(topic_sample);
    } else if (request == SNIOC_UPDATED) {
        topic_sample sample;
        long position = ftell(topic->stream);
        *(bool *)argument = next_sample(topic->stream, &sample);
        fseek(topic->stream, position, SEEK_SET);
    } else {
        return -ENOTTY;
    }
    return 0;
}

int file_ioctl(struct file *file, int request, ...)
{
    va_list rest;
    va_start(rest, request);
    unsigned long argument = va_arg(rest, unsigned long);
    va_end(rest);
    if (strcmp(file->node->type, "pwm") == 0) {
        return pwm_ioctl(file->node, request, argument);
    }
    if (strcmp(file->node->type, "topic") == 0) {
        return topic_ioctl(file->node, request, argument);
    }
    return pin_ioctl(file->node, request, argument);
}

void vh_user_setup(vh_home *home)
{
    vh_nuttx_add_drivers(home);
}
