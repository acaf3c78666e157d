/* A user's own driver takes the place of this file. */
#include "drivers/user.h"

void vh_user_setup(vh_home *home)
{
    (void)home;
}
