/* Functions that do not return. */
#ifndef __ACCIR_STDNORETURN_H
#define __ACCIR_STDNORETURN_H

#define noreturn _Noreturn

#endif
