#include "dialogs/lw-encoding-question.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-question.h"
#include "model/lw-i18n.h"

typedef struct
{
  LwWorkspace *workspace;
  GtkEditable *entry;
  char **paths;
  LwOpenMode mode;
} Question;

static void
question_free (gpointer data)
{
  Question *self = data;

  g_strfreev (self->paths);
  g_free (self);
}

static void
on_accepted (Question *self)
{
  g_autofree char *encoding = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));

  lw_workspace_open_as (self->workspace, (const char *const *) self->paths, self->mode,
                        LW_MODEL_AS_CHARACTER, *encoding != '\0' ? encoding : NULL);
}

void
lw_ask_for_encoding (GtkWindow *parent,
                     const char *const *paths,
                     LwOpenMode mode,
                     const char *cause,
                     LwWorkspace *workspace)
{
  g_autofree char *body = lw_dup_sentence (cause);
  GtkWidget *dialog = adw_message_dialog_new (parent, _ ("Which Encoding?"), body);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Text encoding"), NULL);
  Question *self = g_new (Question, 1);

  *self = (Question){ workspace, GTK_EDITABLE (entry), g_strdupv ((char **) paths), mode };
  g_object_set_data_full (G_OBJECT (dialog), "lw-question", self, question_free);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Text encoding"), -1);
  lw_question_lay_out (ADW_MESSAGE_DIALOG (dialog), entry, _ ("_Open"));
  g_signal_connect_swapped (dialog, "response::accept", G_CALLBACK (on_accepted), self);

  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}
