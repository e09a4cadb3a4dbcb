#include "cli/lw-cli-flags.h"
#include "cli/lw-cli.h"
#include "io/lw-json-writer.h"
#include "model/lw-i18n.h"

static void
put_options (LwJsonWriter *json, const char *name, const LwSettings *settings)
{
  lw_json_begin (json, name, '[');

  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      const LwOption *option = lw_settings_get_option (settings, i);
      g_autofree char *values = lw_option_describe_values (option);

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_string (json, "name", option->name);
      lw_json_put_string (json, "default", option->initial);
      lw_json_put_string (json, "values", values);
      lw_json_put_string (json, "help", _ (option->help));
      lw_json_end (json, '}');
    }

  lw_json_end (json, ']');
}

static LwSettings *
new_read_settings (const LwFormat *format)
{
  return format->read != NULL ? lw_format_new_read_settings (format) : lw_settings_new (NULL);
}

static void
put_format (LwJsonWriter *json, const LwFormat *format)
{
  g_autoptr (LwSettings) reading = new_read_settings (format);
  g_autoptr (LwSettings) writing = lw_settings_new (format->write_options);

  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "id", format->id);
  lw_json_put_string (json, "label", _ (format->label));

  lw_json_begin_inline (json, "suffixes", '[');
  for (const char *const *suffix = format->suffixes; *suffix != NULL; suffix++)
    lw_json_put_string (json, NULL, *suffix);
  lw_json_end (json, ']');

  lw_json_put_boolean (json, "reads", format->read != NULL);
  lw_json_put_boolean (json, "writes", format->write != NULL);
  put_options (json, "read_options", reading);
  put_options (json, "write_options", writing);
  lw_json_end (json, '}');
}

static void
append_options (GString *out, const char *flag, const LwSettings *settings)
{
  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      const LwOption *option = lw_settings_get_option (settings, i);
      g_autofree char *values = lw_option_describe_values (option);

      g_string_append_printf (out, "\n  %s %s=%s\n      %s%s\n      ", flag, option->name,
                              option->initial != NULL ? option->initial : "…", _ (option->help),
                              C_ ("full stop", "."));
      g_string_append_printf (out, _ ("Takes %s.\n"), values);
    }
}

static void
append_format (GString *out, const LwFormat *format, gboolean in_detail)
{
  g_autoptr (LwSettings) reading = new_read_settings (format);
  g_autoptr (LwSettings) writing = lw_settings_new (format->write_options);

  g_string_append_printf (
    out, "%-14s %-6s%-7s%-15s %s\n", format->id, format->read != NULL ? _ ("read") : "",
    format->write != NULL ? _ ("write") : "", format->suffixes[0], _ (format->label));
  if (!in_detail)
    return;

  if (format->usage != NULL)
    g_string_append_printf (out, "\n%s\n", _ (format->usage));
  append_options (out, "--read", reading);
  append_options (out, "--write", writing);
}

gboolean
lw_cli_formats (char **args, GError **error)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = { { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, _ ("Print JSON") },
                                   { 0 } };
  g_autoptr (GString) out = g_string_new (NULL);
  g_auto (LwFlags) flags = { 0 };
  LwJsonWriter json = { out };
  guint n_found = 0;
  const char *id;

  lw_flags_init (&flags, _ ("[ID]"), _ ("Lists the formats, or the options of one."));
  g_option_context_add_main_entries (flags.context, entries, NULL);
  if (!lw_flags_parse (&flags, args, error))
    return FALSE;

  id = flags.files != NULL ? flags.files[0] : NULL;
  if (id != NULL && flags.files[1] != NULL)
    return lw_fail (error, LW_ERROR_USAGE, _ ("name one format, or none"));

  if (as_json)
    lw_json_begin (&json, NULL, '[');
  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      if (id != NULL && !g_str_equal (id, (*format)->id))
        continue;

      n_found++;
      if (as_json)
        put_format (&json, *format);
      else
        append_format (out, *format, id != NULL);
    }
  if (as_json)
    lw_json_end (&json, ']');

  if (n_found == 0)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("there is no format “%s”; “lipwright-cli formats” lists them"), id);

  return lw_cli_print (out, error);
}
