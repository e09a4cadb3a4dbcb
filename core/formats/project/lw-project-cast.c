#include "formats/project/lw-project-private.h"
#include "model/lw-cast.h"

static const LwField member_fields[] = {
  { "name", LW_FIELD_TEXT, offsetof (LwCastMember, name) },
  { "mouths_path", LW_FIELD_PATH, offsetof (LwCastMember, mouths_path) },
  { "head_path", LW_FIELD_PATH, offsetof (LwCastMember, head_path) },
  { "mouth_x",
    LW_FIELD_NUMBER,
    offsetof (LwCastMember, place.x),
    { -LW_MAX_MOUTH_OFFSET, LW_MAX_MOUTH_OFFSET } },
  { "mouth_y",
    LW_FIELD_NUMBER,
    offsetof (LwCastMember, place.y),
    { -LW_MAX_MOUTH_OFFSET, LW_MAX_MOUTH_OFFSET } },
  { "mouth_scale",
    LW_FIELD_NUMBER,
    offsetof (LwCastMember, place.scale),
    { LW_MIN_MOUTH_SCALE, LW_MAX_MOUTH_SCALE } },
  { 0 },
};

void
lw_project_put_cast (LwProjectWriter *self, const GPtrArray *cast)
{
  if (cast == NULL || cast->len == 0)
    return;

  lw_json_begin (&self->json, "cast", '[');

  for (guint i = 0; i < cast->len; i++)
    {
      const LwCastMember *member = cast->pdata[i];

      lw_json_begin (&self->json, NULL, '{');
      lw_project_put_fields (self, member_fields, member);
      lw_project_put_settings (self, "settings", member->settings);
      lw_json_end (&self->json, '}');
    }

  lw_json_end (&self->json, ']');
}

GPtrArray *
lw_project_read_cast (LwProjectReader *self, const LwJson *parent)
{
  LwJson list = lw_json_get_member (parent, "cast");
  GPtrArray *cast = lw_project_count (&list) > 0 ? lw_cast_new () : NULL;

  for (guint i = 0; i < lw_project_count (&list); i++)
    {
      LwJson json = lw_json_get_element (&list, i);
      LwJson settings = lw_json_get_member (&json, "settings");
      LwCastMember *member = lw_cast_member_new ("");

      lw_project_read_fields (self, &json, member_fields, member);
      lw_project_read_settings (self, &settings, member->settings);
      g_ptr_array_add (cast, member);
    }

  return cast;
}
