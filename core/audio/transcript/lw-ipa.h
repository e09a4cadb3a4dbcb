#pragma once

#include <glib.h>

/* Appends the phones for @ipa, as eSpeak NG's @voice writes it, to @phones, parted by spaces. A
 * doubled sound is one phone. Letters that ipa-phones.tsv lacks are passed over. */
void lw_ipa_append_phones (GString *phones, const char *voice, const char *ipa);
