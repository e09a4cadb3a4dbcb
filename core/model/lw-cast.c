#include "model/lw-cast.h"

#include "model/lw-recipe.h"
#include "model/lw-speaker-name.h"
#include "model/lw-string.h"

/* What was set for one model means nothing to another, so these never come from the document. */
#define MODEL_STAGES (LW_STAGE_CHARACTER | LW_STAGE_MATCH)
#define LOOK_STAGES (MODEL_STAGES | LW_STAGE_RIG | LW_STAGE_TRIM)

static LwSettings *
look_settings_new (void)
{
  LwSettings *settings = lw_recipe_new ();

  for (guint i = lw_settings_get_n_options (settings); i-- > 0;)
    {
      const LwOption *option = lw_settings_get_option (settings, i);

      if (!(option->stage & LOOK_STAGES))
        lw_settings_forget (settings, option->name);
    }

  return settings;
}

LwCastMember *
lw_cast_member_new (const char *name)
{
  LwCastMember *self = g_atomic_rc_box_new0 (LwCastMember);

  self->name = g_strdup (name);
  self->settings = look_settings_new ();

  return self;
}

LwCastMember *
lw_cast_member_copy (const LwCastMember *self)
{
  LwCastMember *copy = g_atomic_rc_box_new (LwCastMember);

  *copy =
    (LwCastMember){ g_strdup (self->name), g_strdup (self->mouths_path), g_strdup (self->head_path),
                    self->place, lw_settings_copy (self->settings) };
  return copy;
}

LwCastMember *
lw_cast_member_ref (const LwCastMember *self)
{
  return g_atomic_rc_box_acquire ((LwCastMember *) self);
}

static void
clear_member (gpointer data)
{
  LwCastMember *self = data;

  g_free (self->name);
  g_free (self->mouths_path);
  g_free (self->head_path);
  lw_settings_free (self->settings);
}

void
lw_cast_member_unref (LwCastMember *self)
{
  g_atomic_rc_box_release_full (self, clear_member);
}

gboolean
lw_cast_member_equal (const LwCastMember *self, const LwCastMember *other)
{
  return g_str_equal (self->name, other->name)
         && g_strcmp0 (self->mouths_path, other->mouths_path) == 0
         && g_strcmp0 (self->head_path, other->head_path) == 0 && self->place.x == other->place.x
         && self->place.y == other->place.y && self->place.scale == other->place.scale
         && lw_settings_equal (self->settings, other->settings);
}

GPtrArray *
lw_cast_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) lw_cast_member_unref);
}

static guint
count_members (const GPtrArray *cast)
{
  return cast != NULL ? cast->len : 0;
}

/* Leaves out the nullable @member. */
static GPtrArray *
copy_cast (const GPtrArray *cast, const LwCastMember *member)
{
  GPtrArray *copy = lw_cast_new ();

  for (guint i = 0; i < count_members (cast); i++)
    if (cast->pdata[i] != member)
      g_ptr_array_add (copy, lw_cast_member_ref (cast->pdata[i]));

  return copy;
}

const LwCastMember *
lw_cast_find (const GPtrArray *cast, const char *name)
{
  const LwCastMember *similar = NULL;

  for (guint i = 0; i < count_members (cast); i++)
    {
      const LwCastMember *member = cast->pdata[i];

      if (g_str_equal (member->name, name))
        return member;
      if (similar == NULL && lw_speaker_names_match (member->name, name))
        similar = member;
    }

  return similar;
}

GPtrArray *
lw_cast_with_member (const GPtrArray *cast, const LwCastMember *member)
{
  GPtrArray *copy = copy_cast (cast, NULL);
  guint index = 0;

  while (index < copy->len
         && !g_str_equal (((const LwCastMember *) copy->pdata[index])->name, member->name))
    index++;

  if (index < copy->len)
    g_ptr_array_remove_index (copy, index);
  g_ptr_array_insert (copy, index, lw_cast_member_ref (member));

  return copy;
}

gboolean
lw_cast_equal (const GPtrArray *cast, const GPtrArray *other)
{
  if (count_members (cast) != count_members (other))
    return FALSE;

  for (guint i = 0; cast != other && i < count_members (cast); i++)
    if (!lw_cast_member_equal (cast->pdata[i], other->pdata[i]))
      return FALSE;

  return TRUE;
}

const char *
lw_document_get_speaker (const LwDocument *self)
{
  const LwVoice *voice = lw_document_get_active_voice (self, NULL);

  return voice != NULL ? voice->name : "";
}

/* A look that was chosen before there was any voice serves those that came later. */
static const LwCastMember *
find_member (const LwDocument *self, const char *name)
{
  const LwCastMember *member = lw_cast_find (self->cast, name);

  return member != NULL ? member : lw_cast_find (self->cast, "");
}

static const LwCastMember *
find_active_member (const LwDocument *self)
{
  return self->cast != NULL ? find_member (self, lw_document_get_speaker (self)) : NULL;
}

static void
copy_setting (LwSettings *settings, const LwSettings *source, const char *name)
{
  lw_settings_set (settings, name,
                   lw_settings_is_set (source, name) ? lw_settings_get (source, name) : NULL, NULL);
}

static gboolean
decides_option (const LwCastMember *member, const LwOption *option)
{
  return (option->stage & MODEL_STAGES) || lw_settings_is_set (member->settings, option->name);
}

/* Makes @look the document's own. */
static void
adopt_look (LwDocument *self, const LwCastMember *look)
{
  lw_set_string (&self->mouths_path, look->mouths_path);

  for (guint i = 0; i < lw_settings_get_n_options (look->settings); i++)
    {
      const LwOption *option = lw_settings_get_option (look->settings, i);

      if (decides_option (look, option))
        copy_setting (self->recipe, look->settings, option->name);
    }
}

LwCastMember *
lw_document_dup_look (const LwDocument *self, const char *name)
{
  const LwCastMember *member = find_member (self, name);
  LwCastMember *look = member != NULL ? lw_cast_member_copy (member) : lw_cast_member_new (name);

  if (*look->name == '\0')
    lw_set_string (&look->name, name);
  if (member != NULL)
    return look;

  look->mouths_path = g_strdup (self->mouths_path);
  for (guint i = 0; i < lw_settings_get_n_options (look->settings); i++)
    {
      const LwOption *option = lw_settings_get_option (look->settings, i);

      if (option->stage & MODEL_STAGES)
        copy_setting (look->settings, self->recipe, option->name);
    }

  return look;
}

LwDocument *
lw_document_resolve_look (const LwDocument *self)
{
  const LwCastMember *member = find_active_member (self);
  LwDocument *document;

  if (member == NULL)
    return lw_document_ref (self);

  document = lw_document_copy (self);
  adopt_look (document, member);
  return document;
}

const LwSettings *
lw_document_get_settings_for (const LwDocument *self, const char *name)
{
  const LwCastMember *member = find_active_member (self);
  const LwOption *option = member != NULL ? lw_settings_find_option (member->settings, name) : NULL;

  return option != NULL && decides_option (member, option) ? member->settings : self->recipe;
}

const char *
lw_document_get_character_path (const LwDocument *self)
{
  return lw_settings_get (lw_document_get_settings_for (self, "character"), "character");
}

static void
take_cast (LwDocument *self, GPtrArray *cast)
{
  g_clear_pointer (&self->cast, g_ptr_array_unref);
  self->cast = cast;
}

void
lw_document_set_cast (LwDocument *self, const GPtrArray *cast)
{
  take_cast (self, cast != NULL ? g_ptr_array_ref ((GPtrArray *) cast) : NULL);
}

void
lw_document_set_member (LwDocument *self, const LwCastMember *member)
{
  take_cast (self, lw_cast_with_member (self->cast, member));
}

void
lw_document_set_look (LwDocument *self, const LwCastMember *look)
{
  if (self->voices->len <= 1 && find_member (self, look->name) == NULL && look->head_path == NULL
      && look->place.scale == 0)
    adopt_look (self, look);
  else
    lw_document_set_member (self, look);
}

gboolean
lw_document_set_setting (LwDocument *self, const char *name, const char *value, GError **error)
{
  const LwCastMember *member = find_active_member (self);
  const LwOption *option = member != NULL ? lw_settings_find_option (member->settings, name) : NULL;
  g_autoptr (LwCastMember) changed = NULL;

  /* A rig goes with a character. To undo a choice is to undo it where it was made. */
  if (option == NULL
      || !(decides_option (member, option)
           || (value != NULL && lw_settings_is_set (member->settings, "character"))))
    return lw_settings_set (self->recipe, name, value, error);

  changed = lw_document_dup_look (self, lw_document_get_speaker (self));
  if (!lw_settings_set (changed->settings, name, value, error))
    return FALSE;

  lw_document_set_member (self, changed);
  return TRUE;
}

void
lw_document_overrule_cast (LwDocument *self, const LwSettings *settings)
{
  for (guint i = 0; i < count_members (self->cast); i++)
    {
      g_autoptr (LwCastMember) member = lw_cast_member_copy (self->cast->pdata[i]);

      for (guint j = 0; j < lw_settings_get_n_options (member->settings); j++)
        {
          const LwOption *option = lw_settings_get_option (member->settings, j);

          if (lw_settings_is_set (settings, option->name)
              || ((option->stage & MODEL_STAGES) && lw_settings_is_set (settings, "character")))
            copy_setting (member->settings, settings, option->name);
        }

      lw_document_set_member (self, member);
    }
}

void
lw_document_rename_member (LwDocument *self, const char *old_name, const char *name)
{
  const LwCastMember *member = lw_cast_find (self->cast, old_name);
  const LwCastMember *namesake = lw_cast_find (self->cast, name);
  g_autoptr (LwCastMember) renamed = NULL;

  if (member == NULL || (namesake != NULL && namesake != member))
    return;

  renamed = lw_cast_member_copy (member);
  lw_set_string (&renamed->name, name);

  if (lw_document_find_voice (self, old_name) == NULL)
    take_cast (self, copy_cast (self->cast, member));
  lw_document_set_member (self, renamed);
}
