#include "window/lw-draft-bars.h"

#include "dialogs/lw-bar.h"
#include "model/lw-i18n.h"

/* More bars than this have to be scrolled. */
#define MAX_IN_VIEW 2
#define MAX_HEIGHT 120

struct _LwDraftBars
{
  AdwBin parent_instance;

  GtkBox *list;
};

G_DEFINE_FINAL_TYPE (LwDraftBars, lw_draft_bars, ADW_TYPE_BIN)

static void
offer (LwDraftBars *self, const LwDraft *draft)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (draft->time);
  g_autofree char *when = g_date_time_format (time, _ ("%-d %B at %R"));
  g_autofree char *text =
    g_strdup_printf (_ ("Unsaved changes to “%s” were kept on %s"), draft->name, when);
  GtkWidget *bar = lw_bar_new (GTK_MESSAGE_INFO, text);

  lw_bar_add_button (bar, _ ("Recover"), "win.recover-draft", draft->id);
  lw_bar_add_button (bar, _ ("Discard"), "win.discard-draft", draft->id);
  lw_bar_add_button (bar, _ ("Later"), "win.postpone-draft", draft->id);
  gtk_box_append (self->list, bar);
}

static void
offer_all (LwDraftBars *self, guint count)
{
  g_autofree char *text =
    g_strdup_printf (P_ ("There is %u draft", "There are %u drafts", count), count);
  GtkWidget *bar = lw_bar_new (GTK_MESSAGE_INFO, text);

  lw_bar_add_button (bar, _ ("Discard All…"), "win.ask-discard-drafts", NULL);
  lw_bar_add_button (bar, _ ("All Later"), "win.postpone-drafts", NULL);
  gtk_box_append (self->list, bar);
}

static void
update (LwDraftBars *self, LwDrafts *drafts)
{
  g_autoptr (GPtrArray) offered = lw_drafts_claim_offered (drafts);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->list))) != NULL)
    gtk_box_remove (self->list, child);

  if (offered->len > MAX_IN_VIEW)
    offer_all (self, offered->len);
  for (guint i = 0; i < offered->len; i++)
    offer (self, offered->pdata[i]);
  gtk_widget_set_visible (GTK_WIDGET (self), offered->len > 0);
}

void
lw_draft_bars_set_drafts (LwDraftBars *self, LwDrafts *drafts)
{
  g_signal_connect_object (drafts, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self, drafts);
}

static void
lw_draft_bars_class_init (LwDraftBarsClass *klass)
{
}

static void
lw_draft_bars_init (LwDraftBars *self)
{
  self->list = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "overlay-scrolling", FALSE, "propagate-natural-height", TRUE,
                                   "max-content-height", MAX_HEIGHT, "child", self->list, NULL));
}
