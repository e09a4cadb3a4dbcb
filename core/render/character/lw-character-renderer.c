#include "render/character/lw-character-renderer.h"

#include <epoxy/gl.h>

#include "lw-core-resources.h"
#include "model/lw-error.h"

#define N_SAMPLES 4

/* Blended surfaces that are at least this opaque hide what is behind them, and need no sorting. */
#define SOLID_ALPHA 0.9f

enum
{
  POSITIONS,
  NORMALS,
  UVS,
  TINTS,
  SHARES,
  INDICES,
  N_BUFFERS
};

/* An attribute holds four numbers, so the shader takes the last bone's share by itself. */
#define LAST_SHARE (SHARES + 1)
G_STATIC_ASSERT (LW_N_BONES == 5);

typedef struct
{
  GLuint array;
  GLuint buffers[N_BUFFERS];
  GLuint texture;
  guint revision; /* of the posed mesh, as it was sent */
} Part;

struct _LwCharacterRenderer
{
  LwCharacterAsset *asset;
  Part *parts;
  GHashTable *textures; /* from a GdkPixbuf, or %NULL for white, to its name */
  GLuint program;
  GLuint framebuffer; /* the caller's own has jagged edges */
  GLuint renderbuffers[2];
  LwShot shot; /* these two are of the picture in it; the first has no size until there is one */
  LwSkeleton skeleton;
};

static void
attach_shader (GLuint program, GLenum kind, const char *version, const char *name)
{
  g_autofree char *path = g_strconcat ("/org/lipwright/core/shaders/", name, NULL);
  g_autoptr (GBytes) text = g_resource_lookup_data (lw_core_get_resource (), path, 0, NULL);
  GLuint shader = glCreateShader (kind);

  glShaderSource (shader, 2, (const char *[]){ version, g_bytes_get_data (text, NULL) }, NULL);
  glCompileShader (shader);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

static GLuint
link_program (GError **error)
{
  const char *version =
    !epoxy_is_desktop_gl () ? "#version 300 es\nprecision highp float;\n" : "#version 150\n";
  GLuint program = glCreateProgram ();
  GLint is_linked;
  char log[256] = "";

  attach_shader (program, GL_VERTEX_SHADER, version, "character.vert");
  attach_shader (program, GL_FRAGMENT_SHADER, version, "character.frag");
  glBindAttribLocation (program, POSITIONS, "position");
  glBindAttribLocation (program, NORMALS, "normal");
  glBindAttribLocation (program, UVS, "uv");
  glBindAttribLocation (program, TINTS, "tint");
  glBindAttribLocation (program, SHARES, "shares");
  glBindAttribLocation (program, LAST_SHARE, "last_share");
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &is_linked);
  if (is_linked)
    return program;

  glGetProgramInfoLog (program, sizeof log, NULL, log);
  glDeleteProgram (program);
  g_set_error_literal (error, LW_ERROR, LW_ERROR_UNSUPPORTED, log);
  return 0;
}

static GLuint
get_texture (LwCharacterRenderer *self, GdkPixbuf *picture)
{
  static const guint8 white[] = { 255, 255, 255, 255 };
  GLuint texture = GPOINTER_TO_UINT (g_hash_table_lookup (self->textures, picture));

  if (texture != 0)
    return texture;

  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8,
                picture != NULL ? gdk_pixbuf_get_width (picture) : 1,
                picture != NULL ? gdk_pixbuf_get_height (picture) : 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                picture != NULL ? gdk_pixbuf_read_pixels (picture) : white);
  glGenerateMipmap (GL_TEXTURE_2D);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  g_hash_table_insert (self->textures, picture, GUINT_TO_POINTER (texture));

  return texture;
}

static void
send (const Part *part, int buffer, const float *values, int n_components, gsize n_vertices)
{
  glBindBuffer (GL_ARRAY_BUFFER, part->buffers[buffer]);
  glBufferData (GL_ARRAY_BUFFER, n_vertices * n_components * sizeof (float), values,
                GL_DYNAMIC_DRAW);
  glVertexAttribPointer (buffer, n_components, GL_FLOAT, GL_FALSE, 0, NULL);
  glEnableVertexAttribArray (buffer);
}

static void
send_pose (Part *part, const LwPosedMesh *posed)
{
  part->revision = posed->revision;
  glBindVertexArray (part->array);
  send (part, POSITIONS, posed->positions, 3, posed->mesh->n_vertices);
  send (part, NORMALS, posed->normals, 3, posed->mesh->n_vertices);
}

static void
send_shares (const Part *part, const LwMesh *mesh, const guint8 *carriers)
{
  g_autofree float *shares = lw_skeleton_dup_shares (carriers, mesh);
  GLsizei stride = LW_N_BONES * sizeof (float);

  glBindVertexArray (part->array);
  glBindBuffer (GL_ARRAY_BUFFER, part->buffers[SHARES]);
  glBufferData (GL_ARRAY_BUFFER, mesh->n_vertices * stride, shares, GL_STATIC_DRAW);
  glVertexAttribPointer (SHARES, 4, GL_FLOAT, GL_FALSE, stride, NULL);
  glVertexAttribPointer (LAST_SHARE, 1, GL_FLOAT, GL_FALSE, stride,
                         GSIZE_TO_POINTER (4 * sizeof (float)));
  glEnableVertexAttribArray (SHARES);
  glEnableVertexAttribArray (LAST_SHARE);
}

static void
part_init (Part *part, LwCharacterRenderer *self, const LwPosedMesh *posed)
{
  const LwMesh *mesh = posed->mesh;

  glGenVertexArrays (1, &part->array);
  glGenBuffers (N_BUFFERS, part->buffers);
  send_pose (part, posed);
  if (mesh->uvs != NULL)
    send (part, UVS, mesh->uvs, 2, mesh->n_vertices);
  if (mesh->colors != NULL)
    send (part, TINTS, mesh->colors, 4, mesh->n_vertices);

  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, part->buffers[INDICES]);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, mesh->n_indices * sizeof (guint32), mesh->indices,
                GL_STATIC_DRAW);
  part->texture =
    get_texture (self, g_hash_table_lookup (self->asset->pictures, mesh->material.texture));
}

LwCharacterRenderer *
lw_character_renderer_new (LwCharacterAsset *asset, GError **error)
{
  GLuint program = link_program (error);
  guint n_meshes = asset->character->meshes->len;
  LwCharacterRenderer *self;

  if (program == 0)
    return NULL;

  self = g_new (LwCharacterRenderer, 1);
  *self = (LwCharacterRenderer){ lw_character_asset_ref (asset), g_new0 (Part, n_meshes),
                                 g_hash_table_new (NULL, NULL), program };
  glGenFramebuffers (1, &self->framebuffer);
  glGenRenderbuffers (G_N_ELEMENTS (self->renderbuffers), self->renderbuffers);
  for (guint i = 0; i < n_meshes; i++)
    part_init (&self->parts[i], self, &asset->meshes[i]);

  return self;
}

static void
delete_texture (gpointer picture, gpointer name, gpointer data)
{
  glDeleteTextures (1, &(GLuint){ GPOINTER_TO_UINT (name) });
}

void
lw_character_renderer_free (LwCharacterRenderer *self)
{
  for (guint i = 0; i < self->asset->character->meshes->len; i++)
    {
      glDeleteVertexArrays (1, &self->parts[i].array);
      glDeleteBuffers (N_BUFFERS, self->parts[i].buffers);
    }

  g_hash_table_foreach (self->textures, delete_texture, NULL);
  glDeleteFramebuffers (1, &self->framebuffer);
  glDeleteRenderbuffers (G_N_ELEMENTS (self->renderbuffers), self->renderbuffers);
  glDeleteProgram (self->program);

  g_hash_table_unref (self->textures);
  g_free (self->parts);
  lw_character_asset_unref (self->asset);
  g_free (self);
}

static void
bind_framebuffer (LwCharacterRenderer *self, int width, int height)
{
  static const GLenum uses[][2] = { { GL_RGBA8, GL_COLOR_ATTACHMENT0 },
                                    { GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT } };

  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  for (gsize i = 0;
       (width != self->shot.width || height != self->shot.height) && i < G_N_ELEMENTS (uses); i++)
    {
      glBindRenderbuffer (GL_RENDERBUFFER, self->renderbuffers[i]);
      glRenderbufferStorageMultisample (GL_RENDERBUFFER, N_SAMPLES, uses[i][0], width, height);
      glFramebufferRenderbuffer (GL_FRAMEBUFFER, uses[i][1], GL_RENDERBUFFER,
                                 self->renderbuffers[i]);
    }
}

static GLint
find (const LwCharacterRenderer *self, const char *uniform)
{
  return glGetUniformLocation (self->program, uniform);
}

static void
set_matrices (const LwCharacterRenderer *self,
              const char *uniform,
              const graphene_matrix_t *matrices,
              int count)
{
  float values[LW_N_BONES][16];

  for (int i = 0; i < count; i++)
    graphene_matrix_to_float (&matrices[i], values[i]);
  glUniformMatrix4fv (find (self, uniform), count, GL_FALSE, values[0]);
}

static void
draw_parts (const LwCharacterRenderer *self, gboolean is_solid)
{
  glDepthMask (is_solid);
  (is_solid ? glDisable : glEnable) (GL_BLEND);

  for (guint i = 0; i < self->asset->character->meshes->len; i++)
    {
      const LwMesh *mesh = self->asset->meshes[i].mesh;
      const LwMaterial *material = &mesh->material;
      const float least[] = { [LW_ALPHA_OPAQUE] = -1,
                              [LW_ALPHA_MASK] = material->alpha_cutoff,
                              [LW_ALPHA_BLEND] = SOLID_ALPHA };

      if (!is_solid && material->alpha_mode != LW_ALPHA_BLEND)
        continue;

      (material->is_double_sided ? glDisable : glEnable) (GL_CULL_FACE);
      glUniform4fv (find (self, "color"), 1, material->color);
      glUniform2f (find (self, "alphas"), is_solid ? least[material->alpha_mode] : 0.01f,
                   is_solid ? 2 : SOLID_ALPHA);
      glUniform1f (find (self, "opaque"), is_solid);
      glUniform1f (find (self, "lit"), material->is_unlit ? 0.3f : 1);

      glBindTexture (GL_TEXTURE_2D, self->parts[i].texture);
      glBindVertexArray (self->parts[i].array);
      glVertexAttrib4f (TINTS, 1, 1, 1, 1); /* for a mesh with none */
      glDrawElements (GL_TRIANGLES, mesh->n_indices, GL_UNSIGNED_INT, NULL);
    }
}

/* A skinned vertex lies between where it rests and where each bone would take it. */
static void
cover_change (const LwCharacterRenderer *self, const LwPosedMesh *posed, LwPixelBox *region)
{
  graphene_matrix_t rest;

  if (posed->low.x > posed->high.x)
    return;

  lw_shot_cover (&self->shot, &posed->low, &posed->high, graphene_matrix_init_identity (&rest),
                 region);
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    lw_shot_cover (&self->shot, &posed->low, &posed->high, &self->skeleton.moves[bone], region);
}

/* Returns the region to draw again. With no GPU the cost is in the pixels, and while the head is
 * still, speech changes few of them. */
static LwPixelBox
update_morphs (LwCharacterRenderer *self, const LwShot *shot, const LwCharacterPose *pose)
{
  gboolean is_still =
    lw_shot_equal (shot, &self->shot) && lw_skeleton_equal (&pose->skeleton, &self->skeleton);
  LwPixelBox region = { shot->width, shot->height, 0, 0 };

  for (guint i = 0; i < self->asset->character->meshes->len; i++)
    {
      LwPosedMesh *posed = &self->asset->meshes[i];

      lw_posed_mesh_update (posed, pose->weights->pdata[i]);
      if (self->parts[i].revision == posed->revision)
        continue;

      is_still &= self->parts[i].revision + 1 == posed->revision;
      if (is_still)
        cover_change (self, posed, &region);
      send_pose (&self->parts[i], posed);
    }

  return is_still ? region : (LwPixelBox){ 0, 0, shot->width, shot->height };
}

static void
update_shares (LwCharacterRenderer *self, const LwSkeleton *skeleton)
{
  const LwCharacter *character = self->asset->character;
  g_autofree guint8 *carriers = NULL;

  if (self->shot.width > 0
      && memcmp (self->skeleton.nodes, skeleton->nodes, sizeof skeleton->nodes) == 0)
    return;

  carriers = lw_skeleton_dup_carriers (skeleton, character);
  for (guint i = 0; i < character->meshes->len; i++)
    send_shares (&self->parts[i], lw_character_get_mesh (character, i), carriers);
}

void
lw_character_renderer_draw (LwCharacterRenderer *self,
                            const LwShot *shot,
                            const LwCharacterPose *pose,
                            gboolean is_kept)
{
  LwPixelBox region = update_morphs (self, shot, pose);
  GLint target;

  update_shares (self, &pose->skeleton);

  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &target);
  bind_framebuffer (self, shot->width, shot->height);
  self->shot = *shot;
  self->skeleton = pose->skeleton;

  glViewport (0, 0, shot->width, shot->height);
  glScissor (region.left, region.bottom, MAX (region.right - region.left, 0),
             MAX (region.top - region.bottom, 0));
  glEnable (GL_SCISSOR_TEST);
  glDepthMask (GL_TRUE);
  glClearColor (0, 0, 0, 0);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

  glUseProgram (self->program);
  set_matrices (self, "projection", &shot->projection, 1);
  set_matrices (self, "view", &shot->view, 1);
  set_matrices (self, "moves", pose->skeleton.moves, LW_N_BONES);
  draw_parts (self, TRUE);
  draw_parts (self, FALSE);

  if (!is_kept)
    glDisable (GL_SCISSOR_TEST);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, target);
  glBlitFramebuffer (0, 0, shot->width, shot->height, 0, 0, shot->width, shot->height,
                     GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer (GL_FRAMEBUFFER, target);
  glDisable (GL_SCISSOR_TEST);
}
