#include <bad_paste.h>
