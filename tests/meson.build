subdir('bench')
subdir('core')
subdir('cli')
subdir('fuzz')
if get_option('gui')
  subdir('gui')
endif
