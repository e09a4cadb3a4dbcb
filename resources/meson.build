core_resources = gnome.compile_resources('lw-core-resources', 'core.gresource.xml',
  c_name: 'lw_core',
)
resources_include = include_directories('.')
