#include "api/lipwright-format.h"

#include "formats/lw-format.h"
#include "model/lw-i18n-setup.h"
#include "model/lw-i18n.h"

static const LwFormat *
unwrap (const LipwrightFormat *self)
{
  return (const LwFormat *) self;
}

guint
lipwright_get_n_formats (void)
{
  guint count = 0;

  while (lw_formats[count] != NULL)
    count++;

  return count;
}

const LipwrightFormat *
lipwright_get_format (guint index)
{
  g_return_val_if_fail (index < lipwright_get_n_formats (), NULL);

  return (const LipwrightFormat *) lw_formats[index];
}

const char *
lipwright_format_get_id (const LipwrightFormat *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return unwrap (self)->id;
}

const char *
lipwright_format_get_label (const LipwrightFormat *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  lw_i18n_bind ();
  return _ (unwrap (self)->label);
}

const char *const *
lipwright_format_get_suffixes (const LipwrightFormat *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return unwrap (self)->suffixes;
}

gboolean
lipwright_format_can_read (const LipwrightFormat *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return unwrap (self)->read != NULL;
}

gboolean
lipwright_format_can_write (const LipwrightFormat *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return unwrap (self)->write != NULL;
}
