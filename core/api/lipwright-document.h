#pragma once

#include <gio/gio.h>

#include "lipwright-track.h"

G_BEGIN_DECLS

/* What some files hold, and the recipe for baking it. Several threads may use one document at once,
 * except while lipwright_document_set_option() runs.
 *
 * Notes say what a call assumed, repaired or could not carry, and are meant to be shown to people.
 * A call that fails sets them to %NULL. */
typedef struct LipwrightDocument LipwrightDocument;

/**
 * lipwright_document_open:
 * @paths: (array zero-terminated=1) (element-type filename): one or more of cues, captures,
 *   projects, expressions and a sound, in any order
 * @format: (nullable): a format's id, or %NULL to let each file's content decide
 * @options: (array zero-terminated=1) (nullable): the readers' options, each as "KEY=VALUE"
 * @notes: (out) (optional) (transfer full) (array zero-terminated=1): for g_strfreev()
 *
 * Two takes that share a curve fail with %LIPWRIGHT_ERROR_USAGE.
 *
 * Returns: (transfer full) (nullable): one document of all the files, or %NULL on error
 */
LipwrightDocument *lipwright_document_open (const char *const *paths,
                                            const char *format,
                                            const char *const *options,
                                            char ***notes,
                                            GError **error);

/**
 * lipwright_document_ref:
 *
 * Returns: (transfer full): @self
 */
LipwrightDocument *lipwright_document_ref (LipwrightDocument *self);

/**
 * lipwright_document_unref:
 * @self: (transfer full): the document
 */
void lipwright_document_unref (LipwrightDocument *self);

/**
 * lipwright_document_get_rate:
 * @numerator: (out) (optional): of the exact rate, such as 30000
 * @denominator: (out) (optional): of the exact rate, such as 1001
 *
 * Returns: frames a second
 */
double
lipwright_document_get_rate (const LipwrightDocument *self, int *numerator, int *denominator);

double lipwright_document_get_duration (const LipwrightDocument *self);

/**
 * lipwright_document_get_sound:
 * @offset: (out) (optional): the time among the document's cues, keys and events at which the sound
 *   begins; only a project has one that is not 0
 *
 * Returns: (transfer none) (nullable) (type filename): the sound that was given, found or linked
 */
const char *lipwright_document_get_sound (const LipwrightDocument *self, double *offset);

guint lipwright_document_get_n_voices (const LipwrightDocument *self);

/**
 * lipwright_document_get_voice:
 *
 * Returns: (transfer none): the voice
 */
const LipwrightVoice *lipwright_document_get_voice (const LipwrightDocument *self, guint index);

guint lipwright_document_get_n_channels (const LipwrightDocument *self);

/**
 * lipwright_document_get_channel:
 *
 * Returns: (transfer none): the channel, as it was read
 */
const LipwrightChannel *lipwright_document_get_channel (const LipwrightDocument *self, guint index);

guint lipwright_document_get_n_events (const LipwrightDocument *self);

/**
 * lipwright_document_get_event:
 *
 * Returns: (transfer none): the event
 */
const LipwrightEvent *lipwright_document_get_event (const LipwrightDocument *self, guint index);

/**
 * lipwright_document_set_option:
 * @name: an option of the recipe, as the command line spells it but without the dashes in front
 * @value: (nullable): such as "true", "0.5" or "arkit"; %NULL restores the default
 *
 * Changes later bakes and exports, but not the document's voices, channels or events.
 *
 * Returns: %FALSE, with the recipe as it was, if the name or value is not allowed
 */
gboolean lipwright_document_set_option (LipwrightDocument *self,
                                        const char *name,
                                        const char *value,
                                        GError **error);

/**
 * lipwright_document_bake:
 * @notes: (out) (optional) (transfer full) (array zero-terminated=1): for g_strfreev()
 * @cancellable: (nullable): for another thread to stop it
 *
 * Applies the recipe. The track is in the rig that "retarget" names, or else the source's own,
 * whatever "character" says, and its keys are not thinned. Like an export, it is moved to undo the
 * sound's offset.
 *
 * Returns: (transfer full) (nullable): the track, or %NULL on error
 */
LipwrightTrack *lipwright_document_bake (const LipwrightDocument *self,
                                         char ***notes,
                                         GCancellable *cancellable,
                                         GError **error);

/**
 * lipwright_document_export:
 * @path: (type filename): the file to make or replace, or "-" for standard output
 * @format: (nullable): a format's id, or %NULL to let the suffix of @path decide
 * @options: (array zero-terminated=1) (nullable): the writer's options, each as "KEY=VALUE"
 * @notes: (out) (optional) (transfer full) (array zero-terminated=1): for g_strfreev()
 * @cancellable: (nullable): for another thread to stop it
 *
 * Bakes as the format needs, and writes. A project is saved with its recipe instead.
 *
 * It fails with %LIPWRIGHT_ERROR_IS_INPUT if @path is a file that goes into the export, unless it
 * saves a project over the one that was opened.
 *
 * Returns: %FALSE on error, which leaves any old file as it was
 */
gboolean lipwright_document_export (const LipwrightDocument *self,
                                    const char *path,
                                    const char *format,
                                    const char *const *options,
                                    char ***notes,
                                    GCancellable *cancellable,
                                    GError **error);

/**
 * LipwrightExportFlags:
 * @LIPWRIGHT_EXPORT_NONE: as lipwright_document_export()
 * @LIPWRIGHT_EXPORT_FORCE: the output may replace one of the inputs
 */
typedef enum
{
  LIPWRIGHT_EXPORT_NONE = 0,
  LIPWRIGHT_EXPORT_FORCE = 1 << 0,
} LipwrightExportFlags;

/**
 * lipwright_document_export_full:
 * @path: (type filename): the file to make or replace, or "-" for standard output
 * @format: (nullable): a format's id, or %NULL to let the suffix of @path decide
 * @options: (array zero-terminated=1) (nullable): the writer's options, each as "KEY=VALUE"
 * @notes: (out) (optional) (transfer full) (array zero-terminated=1): for g_strfreev()
 * @cancellable: (nullable): for another thread to stop it
 *
 * lipwright_document_export(), with @flags.
 *
 * Returns: %FALSE on error, which leaves any old file as it was
 */
gboolean lipwright_document_export_full (const LipwrightDocument *self,
                                         const char *path,
                                         const char *format,
                                         const char *const *options,
                                         LipwrightExportFlags flags,
                                         char ***notes,
                                         GCancellable *cancellable,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LipwrightDocument, lipwright_document_unref)

G_END_DECLS
