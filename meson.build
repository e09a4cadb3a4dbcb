project('lipwright', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.64',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.lipwright.Lipwright'
datadir = get_option('prefix') / get_option('datadir')

add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DGETTEXT_PACKAGE="lipwright"',
  '-DLW_VERSION="@0@"'.format(meson.project_version()),
  '-DG_LOG_DOMAIN="Lipwright"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    # Fused multiply-adds would make exported bytes depend on the processor.
    '-ffp-contract=off',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

subdir('po')
subdir('resources')
subdir('core')
subdir('app')
if get_option('tests')
  subdir('tests')
endif

install_data('LICENSE', 'README.md', install_dir: datadir / 'doc' / 'lipwright')
install_subdir('docs', install_dir: datadir / 'doc' / 'lipwright')
