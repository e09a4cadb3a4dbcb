#pragma once

#include "jobs/lw-export.h"

/* Tells whether an export would only write again what its output already holds.
 *
 * Each output has a small record of its own in a hidden folder beside it, so processes can share a
 * tree. A record has hashes of all that went in and of what came out, and no path but the names of
 * the outputs. */
typedef struct LwFingerprint LwFingerprint;

/* Covers our version, the format, the recipe, the write settings and lw_export_list_inputs(). It
 * does not look into the document: @extra must say whatever else shaped that, such as the readers'
 * options or edits.
 *
 * It waits for anyone else who holds the fingerprint of the same output, whose folder must exist.
 */
LwFingerprint *lw_fingerprint_new (const LwExport *export, const char *extra);
void lw_fingerprint_free (LwFingerprint *self);

/* Whether the output was made from the same, and is still as it was written. If so, the nullable
 * @voice_outputs gets what was saved as such. */
gboolean lw_fingerprint_matches (const LwFingerprint *self, GPtrArray **voice_outputs);

/* The paths that were written for this output last time. */
GPtrArray *lw_fingerprint_list_earlier (const LwFingerprint *self);

/* Whether @path is one of those, was saved with the same @request, and is still as it was then. */
gboolean
lw_fingerprint_has_unchanged (const LwFingerprint *self, const char *request, const char *path);

/* Records the output that has just been written. @began is a g_get_real_time() from before any
 * input was read: if one has changed since, nobody knows which version went in, and nothing is
 * recorded. %FALSE only means that the output will be written again. @voice_outputs is nullable:
 * the paths that were written beside the output, in its place. @request says what was asked for,
 * whatever the inputs held. */
gboolean lw_fingerprint_save (const LwFingerprint *self,
                              const char *request,
                              const GPtrArray *voice_outputs,
                              gint64 began);

/* Appends the values of @settings to @text, for an @extra. Files count only as being named. */
void lw_fingerprint_describe_settings (const LwSettings *settings, GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwFingerprint, lw_fingerprint_free)
