#pragma once

#include "dialogs/lw-export-dialog.h"

struct _LwExportDialog
{
  AdwWindow parent_instance;

  GtkWidget *export_button;
  GtkWidget *form;
  GtkWidget *model_group;
  GtkLabel *usage;
  AdwPreferencesGroup *recipe_group;
  AdwPreferencesGroup *format_group;
  AdwPreferencesGroup *part_group;
  GtkLabel *summary;
  GtkLabel *remarks;
  GtkSpinner *spinner;
  GtkProgressBar *progress;

  LwWorkspace *workspace;
  LwClip *clip;
  LwDocument *document; /* with the recipe as it is set here */
  LwSound *sound;
  LwCharacter *character;
  const LwFormat *format;
  LwSettings *settings;
  char *near;
  GPtrArray *controls;
  GHashTable *overrides;
  LwOption voice_option; /* the recipe's, with this document's voices for choices */
  LwChoice *voices;
  GStringChunk *strings; /* of those choices */
  gboolean each_voice;
  char *asked_path; /* whose voices' files the user is being asked about */

  GCancellable *cancellable; /* ends with the dialog */
  gboolean is_working;
  gboolean is_stale;  /* something changed while a trial ran */
  char *pending_path; /* chosen while a trial ran */
};

static inline gboolean
lw_export_dialog_renders (LwExportDialog *self)
{
  return self->format->group == LW_FORMAT_PICTURES;
}

/* lw-export-dialog.c */

/* The document with the look that it would be exported for, which a line may borrow. */
LwDocument *lw_export_dialog_resolve_look (LwExportDialog *self);

/* Runs the export with no file, and shows what it would write. */
void lw_export_dialog_try_out (LwExportDialog *self);

/* lw-export-dialog-rows.c */

void lw_export_dialog_add_rows (LwExportDialog *self);
void lw_export_dialog_remove_rows (LwExportDialog *self);
