/* F_2^m: one bit plane, in blocks of 128 bits. */
#ifndef PBC_F2M_FIELD_H
#define PBC_F2M_FIELD_H

#include "small_field.h"

/* Each sets the layout and the arithmetic. */
void f2m_install_portable(small_field *S);
void f2m_install_pclmul(small_field *S);

#endif
