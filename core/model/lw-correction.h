#pragma once

#include "model/lw-document.h"

/* The correction layer: sparse, signed keys that are added over a capture or a bake.
 *
 * Each shape's keys are an LwChannel in LwDocument.corrections, named as its lane is and in that
 * lane's unit, at the times of the clip. They are joined by a monotone cubic, which never
 * overshoots, and are 0 outside the first and the last. Read them with the functions here, since
 * lw_channel_sample() would join them with lines.
 *
 * Each voice has keys of its own, and these functions see the active voice's. For any voice but the
 * first, a channel's name is the voice's, a tab, and the shape's. */

/* The keys of the shape @name, in any of its spellings, or %NULL. */
const LwChannel *lw_document_find_correction (const LwDocument *self, const char *name);

/* Those of every shape, as LwChannels with the shapes' own names, kinds and units. */
GPtrArray *lw_document_list_corrections (const LwDocument *self);

/* Whether there is any key, muted or not. */
gboolean lw_document_has_corrections (const LwDocument *self);

/* Gives the shape @name the keys of @keys, or none if that is %NULL, in a document that is not yet
 * shared. */
void lw_document_put_correction (LwDocument *self, const char *name, const LwChannel *keys);

/* Keeps each voice's keys with it, in a copy of @old whose voice at @index was renamed or removed.
 */
void lw_document_reassign_corrections (LwDocument *self, const LwDocument *old, guint index);

/* Whether the lane @name can be corrected: a weight or an angle, but no part of a pose. */
gboolean lw_correction_suits (const char *name);

/* Empties @keys, which must hold one, into a correction of @name. Its kind is never a weight's, as
 * it is signed. */
LwChannel *lw_correction_new (LwKeyBuffer *keys, const char *name);

/* @self is nullable, and then gives 0. */
double lw_correction_sample (const LwChannel *self, double time);

/* The same for many rising @times, in one pass. */
void lw_correction_sample_many (const LwChannel *self,
                                const double *times,
                                gsize n_times,
                                float *values);
