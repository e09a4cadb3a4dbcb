#pragma once

#include <glib.h>

/* CMU's 39 phones, and AX for a reduced vowel. */
#define LW_N_PHONES 40

/* The index of a phone. */
typedef guint8 LwPhone;

#define LW_SILENCE LW_N_PHONES

const char *lw_phone_get_name (LwPhone self);

/* Returns whether the first @length bytes of @name are a phone, in any letter case. */
gboolean lw_phone_parse (const char *name, gsize length, LwPhone *phone);

/* Appends the phones of @pronunciation, such as "HH AX L OW", to @array. */
void lw_phones_append (GByteArray *array, const char *pronunciation);

/* Whether it begins with a silent closure that the lips take no part in. */
gboolean lw_phone_is_tongue_stop (LwPhone self);

/* The CMU phone, or the rest, that shows @self before @next. Both may be %LW_SILENCE. */
const char *lw_phone_get_shape (LwPhone self, LwPhone next);
