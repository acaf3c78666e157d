#include "ports/nuttx/drivers.h"

#ifdef CONFIG_BUILD_FLAT

#include "ports/nuttx/nodes.h"

static const vh_driver *const configured[] = {
#ifdef CONFIG_DEV_GPIO
    &vh_gpio_driver,
#endif
#ifdef CONFIG_PWM
    &vh_pwm_driver,
#endif
#ifdef CONFIG_SENSORS
    &vh_uorb_driver,
#endif
    NULL,
};

void vh_nuttx_add_drivers(vh_home *home)
{
    vh_nodes_release_all(); /* those of an earlier start, as statics outlive a program */
    for (unsigned i = 0; configured[i]; i++) {
        vh_home_add_driver(home, configured[i], NULL);
    }
}

#else

void vh_nuttx_add_drivers(vh_home *home)
{
    (void)home;
}

#endif
