// The examples stop at the first failure.
#pragma once

#include "margrave.h"

#include <stdio.h>
#include <stdlib.h>

static inline void check(MargraveStatus status) {
    if (status != MARGRAVE_STATUS_OK) {
        fprintf(stderr, "error: %s\n", margrave_last_error());
        exit(EXIT_FAILURE);
    }
}
