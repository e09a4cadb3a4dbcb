# Every compiler builds the sources, so that they cannot rot. Only clang has libFuzzer to link to.
foreach name : ['character', 'episode', 'makehuman', 'reader', 'sound']
  fuzz_lib = static_library('lipwright-fuzz-' + name, 'fuzz-' + name + '.c', dependencies: core_dep)

  if cc.get_id() == 'clang'
    executable('fuzz-' + name,
      build_by_default: false,
      dependencies: core_dep,
      link_args: '-fsanitize=fuzzer',
      link_whole: fuzz_lib,
    )
  endif
endforeach
