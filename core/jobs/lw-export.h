#pragma once

#include "jobs/lw-export-request.h"

/* Plans, bakes, cuts and writes; a project is written as it is. A failure leaves any old file as it
 * was, but for those of the voices before. @summary, which is of all the files, is nullable. */
gboolean lw_export (const LwExport *self,
                    LwExportSummary *summary,
                    LwNotes *notes,
                    GCancellable *cancellable,
                    GError **error);

/* Lays the options that are set in @recipe over @document's own, which a project brings. */
void lw_export_override_recipe (LwDocument *document, const LwSettings *recipe);
void lw_export_override_settings (LwSettings *settings, const LwSettings *overrides);

/* The settings that @document remembers for @format, under those that are set in @overrides. */
LwSettings *lw_export_merge_settings (const LwDocument *document,
                                      const LwFormat *format,
                                      const LwSettings *overrides);

/* Fails with a usage error if the writer cannot take the rig of @recipe. That is for one given as a
 * flag: a document's own yields to the format. */
gboolean lw_export_check_rig (const LwFormat *format, const LwSettings *recipe, GError **error);

/* The name of the file at @source, which may be %NULL, with @format's suffix for its own. */
char *lw_export_name_after (const char *source, const LwFormat *format);
