/* 64 elements side by side. */
#define VECTOR_WORDS 1
#define TARGET
#define SETTLE(v) (void)(v)
#define KERNELS sliced_portable_kernels
#include "sliced_kernels.h"
