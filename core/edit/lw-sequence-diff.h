#pragma once

#include <glib.h>

#define LW_NO_MATCH (-1)

/* Matches two arrays of strings by a longest common subsequence. Returns, for each of @before, its
 * index in @after or %LW_NO_MATCH. Time and memory grow with the length, not with its square, so
 * past some thousands of differences the matches may be fewer than they could be. */
int *lw_sequence_diff (const GPtrArray *before, const GPtrArray *after);
