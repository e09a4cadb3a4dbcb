# Every compiler builds the source, so that it cannot rot. Only clang has libFuzzer to link it to.
fuzz_lib = static_library('lipwright-fuzz', 'fuzz-reader.c', dependencies: core_dep)

if cc.get_id() == 'clang'
  executable('fuzz-reader',
    build_by_default: false,
    dependencies: core_dep,
    link_args: '-fsanitize=fuzzer',
    link_whole: fuzz_lib,
  )
endif
