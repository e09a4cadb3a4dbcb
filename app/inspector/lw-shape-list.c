#include "dialogs/lw-option-control.h"
#include "inspector/lw-option-grid.h"
#include "inspector/lw-pages.h"
#include "model/lw-i18n.h"

/* A file with more unknown shapes than this is not a file of mouths. */
#define MAX_SHAPES 64

static const LwChoice visemes[] = {
  { "sil", N_ ("sil: at rest") }, { "PP", N_ ("PP: p, b, m") },
  { "FF", N_ ("FF: f, v") },      { "TH", N_ ("TH: th") },
  { "DD", N_ ("DD: t, d") },      { "kk", N_ ("kk: k, g") },
  { "CH", N_ ("CH: ch, sh") },    { "SS", N_ ("SS: s, z") },
  { "nn", N_ ("nn: n, l") },      { "RR", N_ ("RR: r") },
  { "aa", N_ ("aa: car") },       { "E", N_ ("E: bed") },
  { "I", N_ ("I: see") },         { "O", N_ ("O: toe") },
  { "U", N_ ("U: boot") },        { 0 },
};

static const LwOption viseme_option = {
  "map", N_ ("Viseme"), NULL, LW_OPTION_CHOICE, .choices = visemes, .placeholder = N_ ("Not mapped")
};

static void
on_changed (LwOptionControl *control, LwSession *session)
{
  g_autoptr (GHashTable) pairs =
    lw_settings_dup_pairs (lw_session_get_document (session)->recipe, "map");
  const char *shape = g_object_get_data (G_OBJECT (control), "shape");
  const char *viseme = lw_option_control_get_value (control);
  g_autofree char *text = NULL;

  if (viseme != NULL)
    g_hash_table_insert (pairs, g_strdup (shape), g_strdup (viseme));
  else
    g_hash_table_remove (pairs, shape);

  text = lw_option_join_pairs (pairs);
  lw_session_set_recipe (session, "map", text);
}

static void
add_shape (GtkWidget *grid, LwSession *session, const char *shape, const char *viseme)
{
  LwOptionControl *control = lw_option_control_new (&viseme_option, FALSE);
  g_autofree char *name = g_strdup_printf (_ ("Viseme of “%s”"), shape);

  lw_option_control_set_name (control, name);
  lw_option_control_set_value (control, viseme);
  g_object_set_data (G_OBJECT (control), "shape", (gpointer) shape);
  g_signal_connect_object (control, "changed", G_CALLBACK (on_changed), session, 0);
  lw_option_grid_add (grid, shape, _ ("The viseme that this shape stands for"),
                      GTK_WIDGET (control));
}

static void
on_opened (LwSession *session, GtkBox *box)
{
  const LwDocument *document = lw_session_get_document (session);
  g_autoptr (GHashTable) pairs =
    document != NULL ? lw_settings_dup_pairs (document->recipe, "map") : NULL;
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GtkWidget *grid = lw_option_grid_new ();

  lw_box_remove_all (box);
  lw_box_add_heading (box, _ ("Unknown Shapes"));
  gtk_box_append (box, grid);
  gtk_box_append (box, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));

  for (guint i = 0; document != NULL && i < document->voices->len; i++)
    {
      const LwVoice *voice = document->voices->pdata[i];

      for (guint j = 0; j < voice->cues->len && g_hash_table_size (listed) < MAX_SHAPES; j++)
        {
          const char *shape = lw_voice_get_cue (voice, j)->shape;

          if (shape != voice->rest
              && lw_vocabulary_get_viseme (voice->vocabulary, shape, LW_MODEL_NATURAL)
                   == LW_VISEME_UNKNOWN
              && g_hash_table_add (listed, (gpointer) shape))
            add_shape (grid, session, shape, g_hash_table_lookup (pairs, shape));
        }
    }

  gtk_widget_set_visible (GTK_WIDGET (box), g_hash_table_size (listed) > 0);
}

GtkWidget *
lw_shape_list_new (LwSession *session)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  g_signal_connect_object (session, "opened", G_CALLBACK (on_opened), box, 0);
  return box;
}
