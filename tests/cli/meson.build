cli_tests = [
  'animation',
  'bad_input',
  'bake_capture',
  'bake_gestures',
  'bake_speech',
  'batch',
  'blending',
  'bones',
  'captures',
  'engine_paths',
  'engine_property',
  'engines',
  'episode',
  'export_plan',
  'expressions',
  'file_kinds',
  'flatpak',
  'gltf',
  'labels',
  'live2d',
  'makehuman',
  'natural_mouth',
  'onto_character',
  'project',
  'rates',
  'real_files',
  'recognize',
  'reference',
  'render',
  'resaved',
  'safety',
  'same_bytes',
  'shape_names',
  'sides',
  'spine',
  'sprites_and_head',
  'sync',
  'timed_words',
  'translations',
  'unreal',
  'usage',
  'vmd',
  'voices',
  'writing',
]

# The distribution's interpreter is the one that has its pytest and PyYAML.
cli_python = find_program('/usr/bin/python3', 'python3', required: false)

library_export = executable('library-export', 'library-export.c', dependencies: core_dep)

foreach name : cli_python.found() ? cli_tests : []
  test(name, cli_python,
    args: [
      '-B', '-m', 'pytest', '--tap', '-p', 'no:terminal', '-p', 'no:cacheprovider',
      files('test_@0@.py'.format(name)),
    ],
    env: {
      'LIPWRIGHT_CLI': cli.full_path(),
      'LIPWRIGHT_LIBRARY_EXPORT': library_export.full_path(),
      'PYTEST_DISABLE_PLUGIN_AUTOLOAD': '1',
    },
    depends: [cli, library_export],
    protocol: 'tap',
    suite: 'cli',
    timeout: 300,
  )
endforeach
