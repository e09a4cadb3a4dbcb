core_resources = gnome.compile_resources('lw-core-resources', 'core.gresource.xml',
  c_name: 'lw_core',
)
resources_include = include_directories('.')

install_man('man/lipwright-cli.1')

if get_option('gui')
  app_resources = gnome.compile_resources('lw-app-resources', 'app.gresource.xml',
    c_name: 'lw_app',
  )

  desktop_file = i18n.merge_file(
    type: 'desktop',
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / 'applications',
  )
  metainfo_file = i18n.merge_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml',
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / 'metainfo',
  )

  icondir = datadir / 'icons' / 'hicolor'
  install_data('icons' / app_id + '.svg', install_dir: icondir / 'scalable' / 'apps')
  install_data('icons' / app_id + '-symbolic.svg', install_dir: icondir / 'symbolic' / 'apps')
  install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime' / 'packages')
  install_man('man/lipwright.1')

  schema = files(app_id + '.gschema.xml')
  install_data(schema, install_dir: datadir / 'glib-2.0' / 'schemas')

  # A system that lacks one of these tools has no such cache to refresh.
  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
    update_mime_database: find_program('update-mime-database', required: false).found(),
  )

  # A program that is not installed finds the schema beside itself.
  local_schema = {
    'input': schema,
    'output': 'gschemas.compiled',
    'command': [
      find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@',
      meson.current_source_dir(),
    ],
  }
endif
