#include "model/lw-notes.h"

#include <math.h>

#include "model/lw-i18n.h"

#define MAX_NAMES_SHOWN 9
#define MAX_LETTERS_SHOWN 48

static void
free_note (gpointer data)
{
  LwNote *note = data;

  g_free (note->text);
  g_free (note);
}

LwNotes *
lw_notes_new (void)
{
  return g_ptr_array_new_with_free_func (free_note);
}

G_GNUC_PRINTF (4, 0)
static void
add_valist (LwNotes *self, double time, const char *option, const char *format, va_list args)
{
  g_autofree char *text = NULL;
  LwNote *note;

  if (self == NULL)
    return;

  text = g_strdup_vprintf (format, args);
  for (guint i = 0; i < self->len; i++)
    if (g_str_equal (lw_notes_get (self, i)->text, text))
      return;

  note = g_new (LwNote, 1);
  *note = (LwNote){ g_steal_pointer (&text), option, time };
  g_ptr_array_add (self, note);
}

void
lw_notes_add (LwNotes *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  add_valist (self, NAN, NULL, format, args);
  va_end (args);
}

void
lw_notes_add_for (LwNotes *self, const char *option, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  add_valist (self, NAN, option, format, args);
  va_end (args);
}

void
lw_notes_add_at (LwNotes *self, double time, const char *option, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  add_valist (self, time, option, format, args);
  va_end (args);
}

void
lw_notes_extend (LwNotes *self, const LwNotes *other, const char *prefix)
{
  for (guint i = 0; other != NULL && i < other->len; i++)
    {
      const LwNote *note = lw_notes_get (other, i);

      lw_notes_add_at (self, note->time, note->option, "%s%s%s", prefix ? prefix : "",
                       prefix ? ": " : "", note->text);
    }
}

void
lw_name_list_add (LwNameList *self, const char *name)
{
  g_autoptr (GString) shown = NULL;

  if (self->seen == NULL)
    {
      self->seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      self->text = g_string_new (NULL);
    }

  if (g_hash_table_contains (self->seen, name))
    return;

  g_hash_table_add (self->seen, g_strdup (name));
  if (++self->count > MAX_NAMES_SHOWN)
    return;

  shown = g_string_new (NULL);
  for (int i = 0; i < MAX_LETTERS_SHOWN && *name != '\0'; i++, name = g_utf8_next_char (name))
    g_string_append_unichar (
      shown, g_unichar_iscntrl (g_utf8_get_char (name)) ? ' ' : g_utf8_get_char (name));
  if (*name != '\0')
    g_string_append (shown, "…");

  if (self->count > 1)
    g_string_append (self->text, C_ ("list", ", "));
  /* Translators: a name in a list. */
  g_string_append_printf (self->text, _ ("“%s”"), shown->str);
}

const char *
lw_name_list_finish (LwNameList *self)
{
  g_return_val_if_fail (self->count > 0, "");

  if (self->count > MAX_NAMES_SHOWN)
    {
      guint more = self->count - MAX_NAMES_SHOWN;

      g_string_append_printf (self->text, P_ (" and %u more", " and %u more", more), more);
    }

  return self->text->str;
}

void
lw_name_list_clear (LwNameList *self)
{
  if (self->seen != NULL)
    {
      g_hash_table_unref (self->seen);
      g_string_free (self->text, TRUE);
    }
  *self = (LwNameList){ 0 };
}
