#include "page/lw-reload-bar.h"

#include "dialogs/lw-bar.h"
#include "lw-demo.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

struct _LwReloadBar
{
  AdwBin parent_instance;

  LwClip *clip;
};

G_DEFINE_FINAL_TYPE (LwReloadBar, lw_reload_bar, ADW_TYPE_BIN)

static void
update (LwReloadBar *self)
{
  g_auto (GStrv) changed = lw_clip_dup_files (self->clip, TRUE);
  guint n_more = MAX (g_strv_length (changed), 1) - 1;
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), changed[0] != NULL && !lw_demo_owns (changed[0]));
  if (changed[0] == NULL)
    return;

  name = g_filename_display_basename (changed[0]);
  text = n_more == 0 ? g_strdup_printf (_ ("“%s” has changed on disk"), name)
                     : g_strdup_printf (P_ ("“%s” and %u more file have changed on disk",
                                            "“%s” and %u more files have changed on disk", n_more),
                                        name, n_more);
  lw_bar_set_text (adw_bin_get_child (ADW_BIN (self)), text);
}

static void
lw_reload_bar_finalize (GObject *object)
{
  LwReloadBar *self = LW_RELOAD_BAR (object);

  g_object_unref (self->clip);

  G_OBJECT_CLASS (lw_reload_bar_parent_class)->finalize (object);
}

static void
lw_reload_bar_class_init (LwReloadBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_reload_bar_finalize;
}

static void
lw_reload_bar_init (LwReloadBar *self)
{
  GtkWidget *bar = lw_bar_new (GTK_MESSAGE_WARNING, "");

  lw_bar_add_button (bar, _ ("Reload"), "win.reload", NULL);
  lw_bar_add_button (bar, _ ("Ignore"), "win.ignore-changes", NULL);
  adw_bin_set_child (ADW_BIN (self), bar);
}

GtkWidget *
lw_reload_bar_new (LwClip *clip)
{
  LwReloadBar *self = g_object_new (LW_TYPE_RELOAD_BAR, NULL);

  self->clip = g_object_ref (clip);
  lw_follow (clip, "disk-changed", update, self);

  return GTK_WIDGET (self);
}
