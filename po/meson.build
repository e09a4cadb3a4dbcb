# po/update writes the template; these arguments make meson's own targets agree with it.
import('i18n').gettext('lipwright',
  preset: 'glib',
  args: ['--keyword=P_:1,2', '--add-location=file'],
)
