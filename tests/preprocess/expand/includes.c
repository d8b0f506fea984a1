#include "../include/guarded.h"
#include <guarded.h>
#undef GUARDED
#include <guarded.h>
#include <once.h>
#include "../include/next/../once.h"
#define HEADER(name) <name.h>
#include HEADER(layered)
#include <half_guarded.h>
#include <half_guarded.h>
