core_resources = gnome.compile_resources('lw-core-resources', 'core.gresource.xml',
  c_name: 'lw_core',
)
resources_include = include_directories('.')

if get_option('gui')
  app_resources = gnome.compile_resources('lw-app-resources', 'app.gresource.xml',
    c_name: 'lw_app',
  )
endif
