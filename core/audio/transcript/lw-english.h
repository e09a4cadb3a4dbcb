#pragma once

#include <glib.h>

/* The ways to read @word, a result of lw_plain_word(), likeliest first. They mend what eSpeak NG
 * would misread: “$5.20” gives “5 $ 20”, where it says “dollar five point two zero”. */
char **lw_english_list_readings (const char *word);

/* The length of a sum such as “$5 million” at the start of @text, or 0. It is said as one word. */
gsize lw_english_measure_sum (const char *text);
