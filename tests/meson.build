subdir('bench')
subdir('core')
subdir('cli')
subdir('fuzz')
subdir('install')
if get_option('gui')
  subdir('gui')
  subdir('workspace')
endif
