/* Each voice's own look: in edits, projects and exports. */

#include <glib/gstdio.h>

#include "edit/lw-voice-edit.h"
#include "jobs/lw-export-inputs.h"
#include "jobs/lw-export.h"
#include "jobs/lw-source.h"
#include "lw-test.h"
#include "model/lw-cast.h"
#include "model/lw-error.h"
#include "model/lw-recipe.h"

#define CUES "0.00\tX\n0.25\tD\n0.50\tscream\n0.75\tA\n1.00\tX\n"

/* ANN, and BOB, who is active. */
static LwDocument *
make_scene (void)
{
  g_autoptr (LwDocument) read = lw_test_read ("line.tsv", CUES, NULL, NULL);
  g_autoptr (LwDocument) ann = lw_document_with_voice_name (read, 0, "ANN");

  return lw_document_with_new_voice (ann, "BOB", LW_VOCABULARY_RHUBARB, 1);
}

static void
give_character (LwDocument *document, const char *name, const char *path)
{
  g_autoptr (LwCastMember) look = lw_document_dup_look (document, name);

  lw_settings_set (look->settings, "character", path, NULL);
  lw_document_set_look (document, look);
}

/* Core reads only their names. */
static void
give_mouths (LwDocument *document, const char *name, const char *folder, const char *files)
{
  g_autoptr (LwCastMember) look = lw_document_dup_look (document, name);
  g_auto (GStrv) names = g_strsplit (files, " ", -1);

  for (char **each = names; *each != NULL; each++)
    {
      g_autofree char *path = g_build_filename (folder, *each, NULL);

      g_assert_true (g_file_set_contents_full (path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }

  look->mouths_path = g_strdup (folder);
  lw_document_set_look (document, look);
}

static void
test_own_settings (void)
{
  g_autoptr (LwDocument) document = make_scene ();
  g_autoptr (LwDocument) bob = NULL;
  g_autoptr (LwSettings) flags = lw_recipe_new ();

  lw_settings_set (document->recipe, "character", "/all.glb", NULL);
  give_character (document, "bob", "/bob.glb");
  lw_settings_set (document->recipe, "bones", "head=Skull", NULL);
  lw_settings_set (document->recipe, "gain", "jawOpen=2", NULL);
  lw_document_set_setting (document, "retarget", "vrm", NULL);
  lw_document_set_setting (document, "style", "shout", NULL);

  bob = lw_document_resolve_look (document);
  g_assert_cmpstr (lw_settings_get (bob->recipe, "character"), ==, "/bob.glb");
  g_assert_cmpstr (lw_settings_get (bob->recipe, "retarget"), ==, "vrm");
  g_assert_cmpstr (lw_settings_get (bob->recipe, "gain"), ==, "jawOpen=2");
  g_assert_null (lw_settings_get (bob->recipe, "bones"));
  g_assert_null (lw_settings_get (document->recipe, "retarget"));
  g_assert_cmpstr (lw_settings_get (document->recipe, "style"), ==, "shout");

  lw_settings_set (document->recipe, "voice", "ANN", NULL);
  g_assert_cmpstr (lw_document_get_character_path (document), ==, "/all.glb");

  lw_settings_set (document->recipe, "voice", "BOB", NULL);
  lw_settings_set (flags, "character", "/flag.glb", NULL);
  lw_document_overrule_cast (document, flags);
  g_assert_cmpstr (lw_document_get_character_path (document), ==, "/flag.glb");
}

static void
test_rename (void)
{
  g_autoptr (LwDocument) document = make_scene ();
  g_autoptr (LwDocument) renamed = NULL;

  give_character (document, "BOB", "/bob.glb");
  renamed = lw_document_with_voice_name (document, 1, "Robert");

  g_assert_cmpstr (lw_document_get_character_path (renamed), ==, "/bob.glb");
  g_assert_null (lw_cast_find (renamed->cast, "BOB"));
  g_assert_nonnull (lw_cast_find (document->cast, "BOB"));
}

static void
test_project (void)
{
  const char *folder = lw_test_make_folder ();
  g_autofree char *path = g_build_filename (folder, "scene.lipwright", NULL);
  g_autofree char *model = g_build_filename (folder, "bob.glb", NULL);
  g_autoptr (LwDocument) document = make_scene ();
  g_autoptr (LwCastMember) ann = lw_cast_member_new ("ANN");
  g_autoptr (LwSettings) settings = lw_settings_new (lw_format_project.write_options);
  g_autoptr (LwSource) source = NULL;
  g_autofree char *text = NULL;

  ann->mouths_path = g_build_filename (folder, "ann 100%", NULL);
  ann->head_path = g_build_filename (folder, "head.png", NULL);
  ann->place = (LwMouthPlace){ -3, 0, 0.35 };
  lw_document_set_look (document, ann);
  give_character (document, "BOB", model);
  lw_document_set_setting (document, "bones", "jaw=-", NULL);

  g_assert_true (lw_export (&(LwExport){ document, &lw_format_project, settings, path }, NULL, NULL,
                            NULL, NULL));
  source = lw_source_read (path, NULL, NULL, NULL);
  g_assert_cmpuint (source->document->cast->len, ==, 2);
  g_assert_true (lw_cast_equal (source->document->cast, document->cast));

  g_file_get_contents (path, &text, NULL, NULL);
  lw_test_assert_matches (text, "*\"version\": 3*\"./head.png\"*\"./bob.glb\"*");
}

static void
test_own_character (void)
{
  g_autoptr (LwDocument) document = make_scene ();
  g_autoptr (GError) error = NULL;
  g_autofree char *of_ann = NULL;

  give_character (document, "BOB", "/nowhere/bob.glb");
  of_ann = lw_test_write (document, "godot", "voice=ANN map=scream=aa", NULL);
  lw_test_assert_matches (of_ann, "*Head:viseme_aa*");

  g_assert_null (lw_test_try_write (document, "godot", "voice=BOB", NULL, &error));
  lw_test_assert_matches (error->message, "*bob.glb*");
}

static void
test_drawings_are_inputs (void)
{
  const char *folder = lw_test_make_folder ();
  g_autofree char *path = g_build_filename (folder, "head.png", NULL);
  g_autoptr (LwDocument) document = make_scene ();
  const LwFormat *format = lw_format_find_writer ("moho", NULL);
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  g_autoptr (GError) error = NULL;

  give_mouths (document, "ANN", folder, "A.png B.png head.png");
  lw_export_check_inputs (&(LwExport){ document, format, settings, path }, NULL, &error);
  g_assert_error (error, LW_ERROR, LW_ERROR_IS_INPUT);
}

typedef struct
{
  const char *name;
  const char *files; /* of ANN, whose cues have a scream */
  const char *format;
  const char *options;
  const char *result; /* a pattern for the file, or for the error */
} Extra;

static const Extra extras[] = {
  { "moho", "AI.png MBP.png scream.png", "moho", "voice=ANN", "*\n7 AI\n13 scream\n19 MBP\n*" },
  { "prefix", "ann-A.png ann-D.png ann-Scream.PNG", "moho", "voice=ANN", "*\n13 scream\n*" },
  { "mapped", "AI.png E.png scream.png", "moho", "voice=ANN map=scream=O", "*\n13 scream\n*" },
  { "no-drawing", "AI.png E.png", "moho", "voice=ANN map=scream=O", "*\n13 O\n*" },
  { "unknown", "AI.png E.png", "moho", "voice=ANN", "the shape “scream” has no viseme*" },
  { "spine", "A.png D.png scream.png", "spine", "voice=ANN", "*0.5*\"name\": \"scream\"*" },
  { "spine-chosen", "A.png D.png scream.png", "spine", "voice=ANN drawings=scream=wail",
    "*0.5*\"name\": \"wail\"*" },
  { "curves", "A.png D.png scream.png", "godot", "voice=ANN", "the shape “scream” has no viseme*" },
};

static void
test_extra (gconstpointer data)
{
  const Extra *row = data;
  g_autoptr (LwDocument) document = make_scene ();
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  give_mouths (document, "ANN", lw_test_make_folder (), row->files);
  text = lw_test_try_write (document, row->format, row->options, NULL, &error);
  lw_test_assert_matches (text != NULL ? text : error->message, row->result);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/cast/own-settings", test_own_settings);
  g_test_add_func ("/cast/rename", test_rename);
  g_test_add_func ("/cast/project", test_project);
  g_test_add_func ("/cast/own-character", test_own_character);
  g_test_add_func ("/cast/drawings-are-inputs", test_drawings_are_inputs);
  lw_test_add_table ("/cast/extra", extras, test_extra);

  return g_test_run ();
}
