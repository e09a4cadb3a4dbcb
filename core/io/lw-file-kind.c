/* Files that people bring, and that Lipwright knows but does not read. */

#include "io/lw-file-kind.h"

#include "io/lw-binary.h"
#include "io/lw-file-window.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

/* Pieces of signatures. */
#define TEXT "(?:\\xef\\xbb\\xbf)?\\s*+"
#define JSON TEXT "\\{"
#define XML(root) TEXT "(?:<[?!][^>]*+>\\s*+)*+<" root "\\b"
#define UNITY_YAML TEXT "%YAML.*?tag:unity3d\\.com"
#define ZIP "PK\\x03\\x04"
#define OLE "\\xd0\\xcf\\x11\\xe0"
#define GZIP_OR_ZSTD "\\x1f\\x8b\\x08|\\x28\\xb5\\x2f\\xfd"
#define BINARY "(?!\\xff\\xfe|\\xfe\\xff)(?=[^\\x00-\\x08]*+.)"

/* Somewhere ahead. It leaps from quote to quote, since ".*?" would try the name at every byte. */
#define MEMBER(name, value) "(?=(?:[^\"]*+\"(?!" name "\"\\s*:\\s*" value "))*+[^\"]*+\")"

typedef struct
{
  const char *description;
  const char *signature; /* nullable */

  /* For files whose content is shared with other kinds, or has no mark; nullable. */
  const char *suffix;
  const char *signature_with_suffix;
} Kind;

/* The first that fits is taken, so archives come after the kinds that are stored in one. */
static const Kind kinds[] = {
  { N_ (
      "Live2D motions are written but not read; open the cues, capture or project that this one was made from"),
    JSON "(?:" MEMBER ("Curves", "\\[")
      MEMBER ("Segments", "\\[") "|" MEMBER ("TotalSegmentCount", "") ")" },
  { N_ (
      "Live2D expressions are written but not read; open the expression or project that this one was made from"),
    JSON MEMBER ("Type", "\"Live2D Expression\"") },
  { N_ (
      "this is a Live2D model, which is not shown; to export a motion for it, name its .model3.json in the option “model3”"),
    "MOC3[\\x00-\\x08]|CAFF" BINARY "|" JSON "(?:" MEMBER ("FileReferences", "\\{") "|" MEMBER (
      "PhysicsSettingCount", "") "|" MEMBER ("GroupId", "\"") MEMBER ("Parameters", "\\[") ")" },
  { N_ (
      "Unity clips are written but not read; open the cues, capture or project that this one was made from"),
    UNITY_YAML ".*?[\\r\\n]AnimationClip:" },
  { N_ (
      "this is a Unity .meta file, which holds no animation; to export a clip for its sprites, name it in the option “sprites”"),
    TEXT "fileFormatVersion: *\\d+\\s+guid:" },
  { N_ ("this is a Unity asset, which is not read; bring a character as FBX, glTF or VRM"),
    "UnityFS\\x00|" UNITY_YAML, ".unitypackage", GZIP_OR_ZSTD },
  { N_ (
      "Godot resources are written but not read; open the cues, capture or project that this one was made from, or export a scene as glTF"),
    "RS[RC]C" BINARY "|" TEXT "\\[gd_(?:resource|scene) " },
  { N_ (
      "Spine skeletons are written but not read; to add a mouth’s animation to this one, name it in the option “skeleton”"),
    JSON "(?:" MEMBER ("skeleton", "\\{[^{}]*\"spine\"\\s*:") "|" MEMBER ("bones", "\\[")
      MEMBER ("slots", "\\[") ")" },
  { N_ (
      "this is a Spine project, which is not read; export it as JSON, and name that in the option “skeleton”"),
    NULL, ".spine", BINARY },
  { N_ (
      "this is a binary Spine skeleton, which is not read; export it as JSON, and name that in the option “skeleton”"),
    NULL, ".skel", BINARY },
  { N_ (
      "Unreal curve tables are written but not read; open the cues, capture or project that this one was made from"),
    TEXT "\"?(?:Name|---)\"? *[,;\\t] *\"?0[-+\\d.,;\\t\"eE ]*+[\\r\\n]" },
  { N_ ("this is an Unreal asset, which is not read; export it from Unreal as glTF"),
    "\\xc1\\x83\\x2a\\x9e" },
  { N_ (
      "this is the report of a batch, which is written but not read; open one of the files that it lists"),
    JSON MEMBER ("up_to_date", "\\d") MEMBER ("passed_over", "\\d") },

  { N_ ("this is Vosk’s JSON, which is not read; have it write SRT subtitles instead"),
    TEXT "(?:\\[\\s*+)?\\{" MEMBER ("result", "\\[\\s*+\\{[^{}]*\"word\"") },
  { N_ (
      "this is the Montreal Forced Aligner’s JSON, which is not read; have it write TextGrid or CSV instead"),
    JSON MEMBER ("tiers", "\\{") MEMBER ("entries", "\\[") },
  { N_ (
      "this is a CTM file, which is not read; save its words as a table of start, duration and word, under those headings"),
    NULL, ".ctm", TEXT "(?:;;[^\\n]*+\\n)*+\\S++[ \\t]++\\S++(?:[ \\t]++[\\d.]++){2}[ \\t]++\\S" },
  { N_ ("these are SBV subtitles, which are not read; save them as SRT or WebVTT"),
    TEXT "\\d+:\\d\\d:\\d\\d\\.\\d+,\\d+:\\d\\d:\\d\\d\\.\\d+ *[\\r\\n]" },

  { N_ (
      "this is an FBX file in ASCII, which is not read; export it again as binary FBX 2011 or later"),
    TEXT "(?:; FBX \\d|FBXHeaderExtension:)" },
  { N_ ("this is a USD file, which is not read; convert it to glTF (.glb), for example in Blender"),
    "PXR-USDC|" TEXT "#usda \\d|" ZIP ".{26}[^\\x00]{1,255}?\\.usd" },
  { N_ ("this is a Blender file, which is not read; export it from Blender as glTF (.glb)"),
    "BLENDER(?:[-_][vV]|\\d\\d-\\d\\dv)\\d{3}", ".blend", GZIP_OR_ZSTD },
  { N_ ("this is a Maya scene, which is not read; export it as binary FBX"),
    "FOR[48].{4,12}Maya|" TEXT "//Maya ASCII" },
  { N_ ("this is a Maya animation, which is not read; export the scene as binary FBX"),
    TEXT "(?:anim|atom)Version \\d" },
  { N_ (
      "this is an Alembic cache, which holds moving vertices and no shapes; export the rigged character as glTF (.glb)"),
    "Ogawa[\\x00\\xff]", ".abc", "\\x89HDF" },
  { N_ ("this is a COLLADA file, which is not read; convert it to glTF (.glb)"), XML ("COLLADA") },
  { N_ ("this is an OBJ mesh, which has no shapes to animate; export the character as glTF (.glb)"),
    NULL, ".obj", "(?:.*?\\n)?v +-?\\d" },
  { N_ (
      "this is BVH motion capture of a body, which is not read; bring the face’s capture as CSV or JSON"),
    TEXT "HIERARCHY\\s+ROOT\\s" },
  { N_ (
      "this is an MMD model (PMX or PMD), which is not shown; export a .vmd for it, or convert it to VRM or glTF"),
    "PMX \\x00\\x00|PMX \\x66\\x66|Pmd\\x00\\x00" },
  { N_ ("this is an MMD pose, which is not read; save it from MMD as a motion (.vmd)"),
    TEXT "Vocaloid Pose Data" },
  { N_ (
      "this is a Moho project, which is not read; open its sound, and export switch data (.dat) for the mouth’s layer"),
    ZIP ".*?\\.(?:moho|anime)proj|" JSON MEMBER (
      "mime_type", "\"application/x-vnd\\.lm_mohodoc") "|application/x-vnd\\.lm_mohodoc",
    ".moho", ZIP },
  { N_ (
      "this is an After Effects project, which is not read; render its sound as a WAV, and open that"),
    "RIFX.{4}Egg!|" XML ("AfterEffectsProject") },
  { N_ (
      "this is a Photoshop document, which is not read; save each mouth as a PNG named after its shape, and use their folder"),
    "8BPS\\x00" },
  { N_ (
      "this is a picture; to use drawings as mouths, name each after its shape, and use their folder"),
    "\\x89PNG|\\xff\\xd8\\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\\x00{4}|II\\*\\x00|MM\\x00\\*|\\xabKTX|v/1\\x01"
    "|.{4}ftyp(?:avi[fs]|hei[cx]|mif1)|" XML ("svg"),
    ".tga", BINARY },

  { N_ ("this is a spreadsheet, which is not read; save the sheet as CSV"),
    ZIP ".*?(?:xl/(?:work|_rels|theme|styles|shared|draw)|opendocument\\.spreadsheet)", ".xls",
    OLE },
  { N_ ("this is not plain text but a Word or other formatted document; save it as text in UTF-8"),
    "\\{\\\\rtf|" ZIP
    ".*?(?:word/(?:document|_rels|numbering|settings|styles)|opendocument\\.text)",
    ".doc", OLE },
  { N_ (
      "this is an Office document, which is not read; save a sheet as CSV, or words as text in UTF-8"),
    OLE "|" ZIP ".{26}\\[Content_Types\\]" },
  { N_ ("this is not plain text but a PDF document; copy its words into a text file"), "%PDF-\\d" },
  { N_ (
      "this is a MIDI file, which holds notes and no sound; render the singing as a WAV, and open that"),
    "MThd\\x00|RIFF.{4}RMID" },
  { N_ (
      "this is a NumPy array, which does not name its shapes; save it as CSV, with their names in the first row"),
    "\\x93NUMPY|" ZIP ".{26}[^\\x00]{1,255}?\\.npy" },
  { N_ ("this is a zip archive; unpack it, and open the files in it"), ZIP "|PK\\x05\\x06" },
  { N_ ("this is a compressed archive; unpack it, and open the files in it"),
    GZIP_OR_ZSTD "|7z\\xbc\\xaf|Rar!\\x1a|\\xfd7zXZ|BZh\\d1AY|.{257}ustar[ \\x00]" BINARY },

  { N_ ("this is named as an FBX file, but is not one; export it again as binary FBX"), NULL,
    ".fbx", "(?!" LW_FBX_SIGNATURE "|" LW_GLB_SIGNATURE ")." },
};

/* A batch asks about thousands of files, so each signature is compiled once. */
static GRegex *
compile (const char *signature)
{
  static GMutex mutex;
  static GHashTable *compiled;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (compiled == NULL)
    compiled = g_hash_table_new (NULL, NULL);
  if (!g_hash_table_contains (compiled, signature))
    g_hash_table_insert (
      compiled, (gpointer) signature,
      g_regex_new (signature, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL));

  return g_hash_table_lookup (compiled, signature);
}

gboolean
lw_signature_matches (const char *signature, LwSpan contents)
{
  return g_regex_match_full (compile (signature), contents.data,
                             (gssize) MIN (contents.length, LW_HEAD_BYTES), 0, 0, NULL, NULL);
}

const char *
lw_unread_kind_describe (const char *name, LwSpan contents)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS (kinds); kind++)
    if ((kind->signature != NULL && lw_signature_matches (kind->signature, contents))
        || (kind->suffix != NULL && g_str_has_suffix (lower, kind->suffix)
            && lw_signature_matches (kind->signature_with_suffix, contents)))
      return _ (kind->description);

  return NULL;
}

const char *
lw_unread_kind_describe_file (const char *path)
{
  g_autoptr (LwFileWindow) file = lw_file_window_open (path);

  return file != NULL ? lw_unread_kind_describe (path, lw_file_window_peek_head (file, 0)) : NULL;
}

gboolean
lw_unread_kind_check (const char *path, GError **error)
{
  const char *description = lw_unread_kind_describe_file (path);
  g_autofree char *name = g_filename_display_name (path);

  if (description == NULL)
    return TRUE;

  g_clear_error (error);
  return lw_fail (error, LW_ERROR_SYNTAX, "%s: %s", name, description);
}
