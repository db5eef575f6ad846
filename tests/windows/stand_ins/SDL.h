/* What the shared test code uses of SDL. context.c and jobs.c replace the files that call it. */
#ifndef TESTS_WINDOWS_SDL_H
#define TESTS_WINDOWS_SDL_H

typedef struct SDL_Window SDL_Window;
typedef void *SDL_GLContext;

#define SDL_min(a, b) ((a) < (b) ? (a) : (b))
#define SDL_max(a, b) ((a) > (b) ? (a) : (b))

#endif
