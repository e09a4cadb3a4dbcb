core_resources = gnome.compile_resources('lw-core-resources', 'core.gresource.xml',
  c_name: 'lw_core',
)
resources_include = include_directories('.')

if get_option('gui')
  app_resources = gnome.compile_resources('lw-app-resources', 'app.gresource.xml',
    c_name: 'lw_app',
  )

  schema = files('org.lipwright.Lipwright.gschema.xml')
  install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
  gnome.post_install(glib_compile_schemas: true)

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
