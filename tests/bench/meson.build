executable('bench-speech', 'bench-speech.c', dependencies: core_dep)
