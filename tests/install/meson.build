sanitizers = get_option('b_sanitize')

if cli_python.found()
  test('install', cli_python,
    args: [
      '-B', '-m', 'pytest', '--tap', '-p', 'no:terminal', '-p', 'no:cacheprovider', '-p', 'conftest',
      files('test_install.py'),
    ],
    env: {
      'CC': ' '.join(cc.cmd_array() + (sanitizers == 'none' ? [] : ['-fsanitize=' + sanitizers])),
      'LIPWRIGHT_BUILD': meson.project_build_root(),
      'PYTEST_DISABLE_PLUGIN_AUTOLOAD': '1',
      'PYTHONPATH': meson.project_source_root() / 'tests' / 'cli',
    },
    depends: [cli, api_lib] + (get_option('gui') ? [app, desktop_file, metainfo_file] : []),
    protocol: 'tap',
    suite: 'install',
    timeout: 300,
  )
endif
