#include "dialogs/lw-presets.h"

#include "lw-accessible.h"
#include "model/lw-i18n.h"

static const struct
{
  const char *option;
  const char *value;
  const char *label; /* %NULL shows the value */
} presets[] = {
  { "size", "640x360" },
  { "size", "1280x720" },
  { "size", "1920x1080" },
  { "size", "3840x2160" },
  { "size", "1080x1080" },
  { "size", "1080x1920" },
  { "background", "transparent", N_ ("Transparent") },
  { "background", "white", N_ ("White") },
  { "background", "black", N_ ("Black") },
  { "background", "#00b140", N_ ("Green Screen") },
  { "background", "#0047bb", N_ ("Blue Screen") },
};

static void
on_picked (GSimpleAction *action, GVariant *value, GtkEditable *field)
{
  gtk_editable_set_text (field, g_variant_get_string (value, NULL));
}

static GMenuModel *
make_menu (const LwOption *option)
{
  GMenu *menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (presets); i++)
    if (g_str_equal (presets[i].option, option->name))
      {
        g_autofree char *action = g_strconcat ("preset.pick::", presets[i].value, NULL);

        g_menu_append (menu, presets[i].label != NULL ? _ (presets[i].label) : presets[i].value,
                       action);
      }

  return G_MENU_MODEL (menu);
}

GtkWidget *
lw_presets_button_new (const LwOption *option, GtkEditable *field)
{
  g_autoptr (GMenuModel) menu = make_menu (option);
  g_autoptr (GSimpleActionGroup) actions = NULL;
  g_autoptr (GSimpleAction) pick = NULL;
  GtkWidget *button;

  if (g_menu_model_get_n_items (menu) == 0)
    return NULL;

  actions = g_simple_action_group_new ();
  pick = g_simple_action_new ("pick", G_VARIANT_TYPE_STRING);
  g_signal_connect_object (pick, "activate", G_CALLBACK (on_picked), field, 0);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (pick));

  button = g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", menu, "valign", GTK_ALIGN_CENTER,
                         "tooltip-text", _ ("Presets"), NULL);
  gtk_widget_insert_action_group (button, "preset", G_ACTION_GROUP (actions));
  lw_control_set_name (button, _ ("Presets"));

  return button;
}
