/* A stand-in for NuttX's header: only what the driver uses. */
#pragma once

enum { SNIOC_GET_STATE = 300, SNIOC_UPDATED };
