#include "jobs/lw-given-mouths.h"

#include "face/lw-mouth-files.h"
#include "io/lw-path.h"
#include "model/lw-cast.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-notes.h"
#include "model/lw-speaker-name.h"
#include "model/lw-string.h"

/* A folder's own name may hold "=". */
static LwCastMember *
parse_one (const char *argument, GError **error)
{
  const char *equals = g_file_test (argument, G_FILE_TEST_IS_DIR) ? NULL : strchr (argument, '=');
  const char *folder = equals != NULL ? equals + 1 : argument;
  g_autofree char *voice = g_utf8_make_valid (argument, equals != NULL ? equals - argument : 0);
  g_autofree char *name = g_filename_display_name (folder);
  g_autoptr (LwMouthFiles) files = lw_mouth_files_find (folder);
  LwCastMember *member;

  if (files == NULL || g_hash_table_size (files->shapes) == 0)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_USAGE,
                   _ ("there are no readable drawings named after mouths in %s"), name);
      return NULL;
    }

  member = lw_cast_member_new (voice);
  member->mouths_path = g_canonicalize_filename (folder, NULL);
  return member;
}

GPtrArray *
lw_given_mouths_parse (const char *const *arguments, GError **error)
{
  g_autoptr (GPtrArray) mouths = lw_cast_new ();

  for (; *arguments != NULL; arguments++)
    {
      LwCastMember *member = parse_one (*arguments, error);

      if (member == NULL)
        return NULL;

      g_ptr_array_add (mouths, member);
    }

  return g_steal_pointer (&mouths);
}

/* A head and a place were chosen for one set of drawings, and do not suit another. */
static void
give_mouths (LwDocument *document, const char *name, const char *folder, gboolean keeps_character)
{
  g_autoptr (LwCastMember) look = lw_document_dup_look (document, name);

  if (look->mouths_path == NULL || !lw_path_is_same_file (look->mouths_path, folder))
    {
      g_clear_pointer (&look->head_path, g_free);
      look->place = (LwMouthPlace){ 0 };
    }

  lw_set_string (&look->mouths_path, folder);
  if (!keeps_character)
    lw_settings_set (look->settings, "character", NULL, NULL);
  lw_document_set_member (document, look);
}

static void
give_mouths_to_all (LwDocument *document, const char *folder, gboolean keeps_character)
{
  lw_set_string (&document->mouths_path, folder);
  if (!keeps_character)
    lw_settings_set (document->recipe, "character", NULL, NULL);

  for (guint i = 0; document->cast != NULL && i < document->cast->len; i++)
    give_mouths (document, ((const LwCastMember *) document->cast->pdata[i])->name, folder,
                 keeps_character);
}

void
lw_given_mouths_apply (const GPtrArray *mouths, const LwSettings *recipe, LwDocument *document)
{
  for (guint i = 0; mouths != NULL && i < mouths->len; i++)
    {
      const LwCastMember *given = mouths->pdata[i];

      if (*given->name == '\0')
        give_mouths_to_all (document, given->mouths_path, lw_settings_is_set (recipe, "character"));
    }

  for (guint i = 0; mouths != NULL && i < mouths->len; i++)
    {
      const LwCastMember *given = mouths->pdata[i];

      if (*given->name != '\0')
        give_mouths (document, given->name, given->mouths_path, FALSE);
    }
}

static gboolean
check_voice (const LwDocument *document, const char *name, GError **error)
{
  g_auto (LwNameList) names = { 0 };

  for (guint i = 0; i < document->voices->len; i++)
    {
      const LwVoice *voice = document->voices->pdata[i];

      if (lw_speaker_names_match (voice->name, name))
        return TRUE;
      lw_name_list_add (&names, voice->name);
    }

  if (names.count == 0)
    return lw_fail (error, LW_ERROR_USAGE, _ ("there is no voice “%s” to give drawings to"), name);

  return lw_fail (error, LW_ERROR_USAGE, _ ("there is no voice “%s”; the voices are %s"), name,
                  lw_name_list_finish (&names));
}

gboolean
lw_given_mouths_check_voices (const GPtrArray *mouths, const LwDocument *document, GError **error)
{
  for (guint i = 0; mouths != NULL && i < mouths->len; i++)
    {
      const LwCastMember *given = mouths->pdata[i];

      if (*given->name != '\0' && !check_voice (document, given->name, error))
        return FALSE;
    }

  return TRUE;
}
