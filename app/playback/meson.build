playback_dep = dependency('portaudio-2.0')
