#include "face/fbx/lw-fbx-layer.h"

/* Far more than any direction, texture coordinate or material's number. */
#define MAX_VALUE 1e9

static const struct
{
  const char *name;
  LwFbxMapping mapping;
} mappings[] = {
  { "ByPolygonVertex", LW_FBX_BY_CORNER }, { "ByVertice", LW_FBX_BY_POINT },
  { "ByVertex", LW_FBX_BY_POINT },         { "ByControlPoint", LW_FBX_BY_POINT },
  { "ByPolygon", LW_FBX_BY_POLYGON },      { "AllSame", LW_FBX_ALL_SAME },
};

LwFbxLayer
lw_fbx_layer_read (LwFbxFile *file,
                   const LwFbxObject *geometry,
                   const char *element,
                   const char *values,
                   const char *indices,
                   guint width)
{
  const LwFbxRecord *record = lw_fbx_record_find (geometry->record, element);
  LwSpan mapping = lw_fbx_record_get_child (record, "MappingInformationType").bytes;
  LwSpan reference = lw_fbx_record_get_child (record, "ReferenceInformationType").bytes;
  LwFbxLayer self = { .width = width };

  for (gsize i = 0; i < G_N_ELEMENTS (mappings); i++)
    if (lw_span_is (mapping, mappings[i].name))
      {
        self.mapping = mappings[i].mapping;
        self.values = lw_fbx_file_read_numbers (file, record, values, &self.n_items);
        self.n_items /= width;
        if (indices != NULL && lw_span_has_prefix (reference, "Index"))
          self.indices = lw_fbx_file_read_integers (file, record, indices, &self.n_indices);
        break;
      }

  return self;
}

void
lw_fbx_layer_clear (LwFbxLayer *self)
{
  g_free (self->values);
  g_free (self->indices);
}

void
lw_fbx_layer_get (const LwFbxLayer *self, const LwFbxCorner *corner, float *item)
{
  const guint32 places[] = { [LW_FBX_BY_CORNER] = corner->index,
                             [LW_FBX_BY_POINT] = corner->point,
                             [LW_FBX_BY_POLYGON] = corner->polygon,
                             [LW_FBX_ALL_SAME] = 0 };
  guint64 place = places[self->mapping];

  if (self->indices != NULL)
    place = place < self->n_indices ? (guint64) self->indices[place] : G_MAXUINT64;

  for (guint i = 0; i < self->width; i++)
    item[i] = place < self->n_items
                ? (float) CLAMP (self->values[place * self->width + i], -MAX_VALUE, MAX_VALUE)
                : 0;
}
