#include "dialogs/lw-option-control.h"
#include "inspector/lw-group-contents.h"
#include "inspector/lw-option-grid.h"
#include "model/lw-i18n.h"
#include "workspace/lw-clip-edits.h"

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
on_changed (LwOptionControl *control, LwClip *clip)
{
  g_autoptr (GHashTable) pairs = lw_settings_dup_pairs (lw_clip_get_document (clip)->recipe, "map");
  const char *shape = g_object_get_data (G_OBJECT (control), "shape");
  const char *viseme = lw_option_control_get_value (control);
  g_autofree char *text = NULL;

  if (viseme != NULL)
    g_hash_table_insert (pairs, g_strdup (shape), g_strdup (viseme));
  else
    g_hash_table_remove (pairs, shape);

  text = lw_option_join_pairs (pairs);
  lw_clip_set_recipe (clip, "map", text);
}

static LwOptionControl *
add_shape (GtkWidget *grid, LwClip *clip, const char *shape)
{
  LwOptionControl *control = lw_option_control_new (&viseme_option, FALSE);
  g_autofree char *name = g_strdup_printf (_ ("Viseme of “%s”"), shape);

  lw_option_control_set_name (control, name);
  g_object_set_data (G_OBJECT (control), "shape", (gpointer) shape);
  g_signal_connect_object (control, "changed", G_CALLBACK (on_changed), clip, 0);
  lw_option_grid_add (grid, shape, _ ("The viseme that this shape stands for"),
                      GTK_WIDGET (control));

  return control;
}

static GPtrArray *
list_unknown (const LwDocument *document)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *shapes = g_ptr_array_new ();

  for (guint i = 0; i < document->voices->len; i++)
    {
      const LwVoice *voice = document->voices->pdata[i];

      g_hash_table_remove_all (seen);
      for (guint j = 0; j < voice->cues->len && shapes->len < MAX_SHAPES; j++)
        {
          const char *shape = lw_voice_get_cue (voice, j)->shape;

          if (shape != voice->rest && g_hash_table_add (seen, (gpointer) shape)
              && lw_vocabulary_get_viseme (voice->vocabulary, shape, LW_MODEL_NATURAL)
                   == LW_VISEME_UNKNOWN
              && !g_ptr_array_find (shapes, shape, NULL))
            g_ptr_array_add (shapes, (gpointer) shape);
        }
    }

  return shapes;
}

static gboolean
has_shapes (const GPtrArray *controls, const GPtrArray *shapes)
{
  gboolean is_same = controls->len == shapes->len;

  for (guint i = 0; is_same && i < shapes->len; i++)
    is_same = g_object_get_data (controls->pdata[i], "shape") == shapes->pdata[i];

  return is_same;
}

static void
rebuild (GtkBox *box, GPtrArray *controls, LwClip *clip, const GPtrArray *shapes)
{
  lw_box_remove_all (box);
  g_ptr_array_set_size (controls, 0);
  for (guint i = 0; i < shapes->len; i++)
    g_ptr_array_add (controls, add_shape (GTK_WIDGET (box), clip, shapes->pdata[i]));
}

static void
follow_document (LwClip *clip, GtkBox *box)
{
  const LwDocument *document = lw_clip_get_document (clip);
  GPtrArray *controls = g_object_get_data (G_OBJECT (box), "controls");
  g_autoptr (GPtrArray) shapes = list_unknown (document);
  g_autoptr (GHashTable) pairs = lw_settings_dup_pairs (document->recipe, "map");

  if (!has_shapes (controls, shapes))
    rebuild (box, controls, clip, shapes);
  for (guint i = 0; i < shapes->len; i++)
    lw_option_control_set_value (controls->pdata[i], g_hash_table_lookup (pairs, shapes->pdata[i]));
}

gboolean
lw_shape_list_applies (LwClip *clip)
{
  g_autoptr (GPtrArray) shapes = list_unknown (lw_clip_get_document (clip));

  return shapes->len > 0;
}

GtkWidget *
lw_shape_list_new (LwWorkspace *workspace, LwClip *clip)
{
  GtkWidget *box = lw_option_grid_new ();

  g_object_set_data_full (G_OBJECT (box), "controls", g_ptr_array_new (),
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect_object (clip, "changed", G_CALLBACK (follow_document), box, 0);
  follow_document (clip, GTK_BOX (box));

  return box;
}
